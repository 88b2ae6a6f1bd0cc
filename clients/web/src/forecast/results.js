/** The answers of a forecast, side by side. */

import { fill, h, newId } from "../dom.js";
import { button, facts, fold, note, panel, table } from "../parts.js";
import { SEVERITIES } from "../play/members.js";
import { counted, daysLeft, figure, listed, percent, spoken } from "../words.js";
import { legend, oddsChart, severityChart } from "./charts.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { LiveParty } from "../live.js" */

/**
 * @param {LiveParty} live
 * @param {{ title: string, odds: Schemas["Forecast"] }[]} plans
 * @param {number} version Of the party that they are about.
 */
export function resultsOf(live, plans, version) {
  const last = Math.max(...plans.map(({ odds }) => odds.days.length));
  const shown = plans.map(({ title, odds }) => resultOf(live, title, odds, version));
  const pair = h(
    "div",
    { class: "pair" },
    shown.map(({ node }) => node),
  );
  const reading = h("span");
  const showDay = () => {
    const day = slider.valueAsNumber;
    fill(reading, counted(day, "day"));
    for (const each of shown) each.showDay(day);
  };
  const slider = h("input", { id: newId(), type: "range", min: 1, max: last, value: last, oninput: showDay });
  showDay();
  return [h("div", { class: "slider" }, h("label", { for: slider.id }, "After ", reading), slider), pair];
}

/**
 * @param {LiveParty} live
 * @param {string} title
 * @param {Schemas["Forecast"]} odds
 * @param {number} version
 */
function resultOf(live, title, odds, version) {
  const { days } = odds;
  const [headline, left] = [h("p", { class: "headline" }), h("div")];
  const chart = oddsChart("The chances that all live and that nobody goes short. The table below has the figures.", {
    fed: [1, ...days.map((day) => day.nobody_short)],
    alive: [1, ...days.map((day) => day.all_alive)],
  });
  const verdicts = days[0].members.map(() => h("span", { class: "note" }));
  const members = days[0].members.map(({ name }, index) => {
    const strip = severityChart(
      `How ${name} may fare, by day`,
      days.map((day) => day.members[index].severity),
    );
    return h("li", {}, h("div", { class: "heading" }, h("strong", {}, name), verdicts[index]), strip);
  });
  const node = panel(
    title,
    null,
    headline,
    chart,
    legend([
      ["alive", "Everybody is alive"],
      ["fed", "The supplies have held out"],
    ]),
    h("ul", { class: "fates" }, members),
    legend(SEVERITIES.map((severity) => [severity, spoken(severity)])),
    left,
    shortfall(live, odds, version),
    fold("Day by day", dayByDay(odds)),
    note(
      `From ${counted(odds.trials, "journey")}. Days left are for whoever survives, and a range holds eight journeys in ten.`,
    ),
  );
  /** @param {number} asked The other plan may be longer. */
  const showDay = (asked) => {
    const number = Math.min(asked, days.length);
    node.style.setProperty("--marker", `${(100 * number) / days.length}%`);
    const day = days[number - 1];
    const words = ` chance that everybody is alive after ${counted(number, "day")}`;
    fill(headline, h("strong", {}, percent(day.all_alive)), words);
    for (const [index, member] of day.members.entries()) fill(verdicts[index], verdict(member));
    const known = Object.entries(day.supplies).filter(([, amounts]) => amounts.p10 !== null);
    fill(left, facts(known.map(([name, amounts]) => [`${supplyName(name)} left`, spread(name, amounts)])));
  };
  return { node, showDay };
}

/** @param {Schemas["MemberOdds"]} member */
function verdict({ alive, severity }) {
  if (alive === 0) return "Dead";
  const possible = SEVERITIES.filter((each) => each !== "dead" && severity[each]);
  const [likeliest] = possible.toSorted((one, other) => (severity[other] ?? 0) - (severity[one] ?? 0));
  return `${percent(alive)} alive, ${alive < 1 ? "and if so " : ""}${possible.length > 1 ? "most likely " : ""}${likeliest}`;
}

/** @param {string} name */
function supplyName(name) {
  return spoken(name.replace(/_days$/, ""));
}

/**
 * @param {string} name
 * @param {Schemas["Percentiles"]} amounts
 */
function spread(name, { p10, p50, p90 }) {
  /** @param {number | null} amount */
  const say = (amount) => (amount === null ? "plenty" : (name.endsWith("_days") ? daysLeft : figure)(amount));
  return p10 === p90 ? say(p50) : `${say(p50)} (${say(p10).replace(/ days?$/, "")} to ${say(p90)})`;
}

/**
 * @param {LiveParty} live
 * @param {Schemas["Forecast"]} odds
 * @param {number} version
 */
function shortfall(live, { shortfall: { food, water, water_unit, action } }, version) {
  const lacking = [food && `${counted(food, "ration")} of food`, water && `${counted(water, water_unit)} of water`];
  const more = listed(lacking.flatMap((words) => words || []));
  if (!more)
    return h(
      "div",
      { class: "advice" },
      h("p", {}, "The supplies last on this plan, so carrying more changes nothing."),
    );
  const words = action
    ? `To go the whole way with nobody short, carry another ${more}.`
    : `With the worst luck they lack ${more}, and no load is sure to be enough.`;
  // A second press, or a press after a day has passed, would add the wrong amount.
  const add = live.region(
    () => live.canPlay && live.party.version === version,
    (current) =>
      current &&
      action &&
      button("Add it to the supplies", () => live.play(live.api.act(action, { ifMatch: version })), { class: "small" }),
  );
  return h("div", { class: "advice" }, h("p", {}, words), add);
}

/** @param {Schemas["Forecast"]} odds */
function dayByDay({ days }) {
  const counts = Object.keys(days[0].supplies).filter((name) => days.some((day) => day.supplies[name].p50 !== null));
  const columns = ["Day", "All alive", "Held out", ...counts.map(supplyName)];
  const rows = days.map((day, index) => {
    const left = counts.map((name) => spread(name, day.supplies[name]));
    return [String(index + 1), percent(day.all_alive), percent(day.nobody_short), ...left];
  });
  return table(columns, rows);
}
