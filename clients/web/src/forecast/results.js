/** The answers of a forecast, side by side: first what each comes to, and then day by day. */

import { fill, h, newId } from "../dom.js";
import { facts, fold, note, panel, table } from "../parts.js";
import { SEVERITIES } from "../rules.js";
import { capital, counted, distance, figure, percent, spoken } from "../words.js";
import { legend, oddsChart, severityChart } from "./charts.js";
import { rowsOf } from "./companies.js";
import { comparisonOf } from "./comparison.js";
import { dayName, dayOf } from "./days.js";
import { verdictOf } from "./verdict.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { LiveParty } from "../live.js" */

/**
 * @typedef {object} Result
 * @property {string} name "Plan A".
 * @property {string} words What the plan is.
 * @property {Schemas["Odds"]} odds
 * @property {boolean} travels Whether it follows a route that the game master made.
 * @property {boolean} rough It is a first look, from a few journeys.
 * @property {HTMLElement} advice It is filled in later, since the odds are known first.
 */

/**
 * @param {LiveParty} live
 * @param {Result[]} results
 */
export function resultsOf(live, results) {
  const verdicts = results.map((result) => {
    const { name, words, odds, rough, advice } = result;
    const from = note(`${rough ? "A first look, from only" : "From"} ${counted(odds.trials, "journey")}.`);
    return panel(name, null, h("p", {}, `${words}.`), ...verdictOf(live, result), advice, from);
  });
  const longest = results
    .map(({ odds }) => odds.days)
    .reduce((one, other) => (other.length > one.length ? other : one));
  const details = results.map((result) => detailsOf(live, result));
  const showDay = () => {
    const day = longest[slider.valueAsNumber - 1];
    fill(
      reading,
      h("span", { class: "note" }, "Show the end of "),
      day.date ? `${day.date}, day ${dayOf(day)}` : dayName(day),
    );
    slider.ariaValueText = dayName(day);
    for (const each of details) each.showDay(slider.valueAsNumber);
  };
  const last = longest.length;
  const slider = h("input", { id: newId(), type: "range", min: 1, max: last, value: last, oninput: showDay });
  const reading = h("label", { for: slider.id });
  showDay();
  return [
    results.length > 1 && h("p", { class: "panel comparison" }, comparisonOf(results)),
    h("div", { class: "pair" }, verdicts),
    h("div", { class: "slider" }, reading, slider),
    h(
      "div",
      { class: "pair" },
      details.map(({ node }) => node),
    ),
  ];
}

/**
 * @param {LiveParty} live
 * @param {Result} result
 */
function detailsOf(live, { name, odds, travels }) {
  const { days } = odds;
  /** @type {[string, string, number[]][]} */
  const lines = [
    ["alive", "Nobody has died", [1, ...days.map((day) => day.all_alive)]],
    ["fed", "The supplies have held out", [1, ...days.map((day) => day.nobody_short)]],
  ];
  const arrives = travels && days.some((day) => day.arrived);
  if (arrives) lines.push(["arrived", "The party has arrived", [0, ...days.map((day) => day.arrived ?? 0)]]);
  const series = Object.fromEntries(lines.map(([line, , chances]) => [line, chances]));
  const chart = oddsChart("The chances for each day. The table below has the figures.", series, days.map(dayOf));
  const fates = rowsOf(live.party, odds);
  const verdicts = fates.map(() => h("span", { class: "note" }));
  const members = fates.map((member, index) => {
    const strip = severityChart(
      `How ${member.name} may fare, by day`,
      member.byDay.map(({ severity }) => severity),
    );
    return h("li", {}, h("div", { class: "heading" }, h("strong", {}, member.name), verdicts[index]), strip);
  });
  const columns = columnsOf(live, days, travels);
  const left = h("div");
  const rows = days.map((day) => [capital(dayName(day)), ...columns.map(([, read]) => read(day))]);
  const whole = table(["Day", ...columns.map(([heading]) => heading)], rows);
  const node = panel(
    `Day by day, ${name.replace("Plan", "plan")}`,
    null,
    chart,
    legend(lines.map(([line, words]) => [line, words])),
    h("ul", { class: "fates" }, members),
    legend(SEVERITIES.map((severity) => [severity, spoken(severity)])),
    left,
    fold("As a table", h("div", { class: "wide-table", tabindex: 0 }, whole)),
    note("Days left are for the journeys that have survivors, and a range holds eight journeys in ten."),
  );
  /** @param {number} asked The other plan may be longer. */
  const showDay = (asked) => {
    const number = Math.min(asked, days.length);
    node.style.setProperty("--marker", `${(100 * number) / days.length}%`);
    const day = days[number - 1];
    for (const [index, { byDay }] of fates.entries()) fill(verdicts[index], fate(byDay[number - 1]));
    fill(left, facts(columns.map(([heading, read]) => [heading, read(day)])));
  };
  return { node, showDay };
}

/**
 * The figures that are worth showing for each day.
 * @param {LiveParty} live
 * @param {Schemas["ForecastDay"][]} days
 * @param {boolean} travels
 */
function columnsOf(live, days, travels) {
  /** @type {[string, (day: Schemas["ForecastDay"]) => string][]} */
  const columns = [
    ["Nobody dead", (day) => percent(day.all_alive)],
    ["Nobody short", (day) => percent(day.nobody_short)],
  ];
  if (travels && days.some((day) => day.miles_left && day.miles_left.p10 !== null)) {
    columns.push(["To go", (day) => spread(day.miles_left, (miles) => distance(miles, live.party.units))]);
  }
  for (const name of Object.keys(days[0].supplies)) {
    const inDays = name.endsWith("_days");
    if (days.every((day) => day.supplies[name].p10 === null)) continue;
    columns.push([
      `${spoken(name.replace(/(.*)_days$/, "days of $1"))} left`,
      (day) => (inDays ? daysLeft(days.slice(0, days.indexOf(day) + 1), name) : spread(day.supplies[name], figure)),
    ]);
  }
  return columns;
}

/**
 * On the last of these days. A day in town uses nothing up, and so would hide what the road had left.
 * @param {Schemas["ForecastDay"][]} days
 * @param {string} name
 */
function daysLeft(days, name) {
  const day = days[days.length - 1];
  if (!day.anybody_alive) return "no survivors";
  const lastUsed = days.findLast(({ supplies }) => supplies[name].p10 !== null) ?? day;
  const left = spread(lastUsed.supplies[name], (left) => figure(Math.floor(left)));
  return lastUsed === day ? left : `${left} when last needed`;
}

/** @param {import("./companies.js").Row["byDay"][number]} member */
function fate({ alive, severity }) {
  if (alive === 0) return "Dead";
  const possible = SEVERITIES.filter((each) => each !== "dead" && severity[each]);
  const [likeliest] = possible.toSorted((one, other) => (severity[other] ?? 0) - (severity[one] ?? 0));
  return `${percent(alive)} alive, ${alive < 1 ? "and if so " : ""}${possible.length > 1 ? "most likely " : ""}${likeliest}`;
}

/**
 * @param {Schemas["Percentiles"] | null | undefined} amounts
 * @param {(amount: number) => string} inWords
 */
function spread(amounts, inWords) {
  if (!amounts) return "";
  const [low, middle, high] = [amounts.p10, amounts.p50, amounts.p90].map((each) => each !== null && inWords(each));
  if (!low) return "not being used up";
  if (!middle || !high) return `${low} or more`;
  return low === high ? middle : `${middle} (${low.replace(/ [a-z]+$/, "")} to ${high})`;
}
