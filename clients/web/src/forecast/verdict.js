/** What a forecast comes to: when the party arrives, who is at risk and from what, and what more to carry. */

import { h } from "../dom.js";
import { button, note } from "../parts.js";
import { counted, listed, percent, plain, weight } from "../words.js";
import { dayName, dayOf } from "./days.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { Content } from "../dom.js" */
/** @import { LiveParty } from "../live.js" */
/** @import { Result } from "./results.js" */

// Hardship that is less likely than this is left to the charts.
const WORTH_TELLING = 0.05;
const LIKELY = 0.5;
const MOST_NAMED = 8;

/**
 * @param {LiveParty} live
 * @param {Result} result
 * @param {() => boolean} isCurrent Whether the result is final, and still of the party as it stands.
 */
export function verdictOf(live, result, isCurrent) {
  const { odds, travels } = result;
  const cautions = [
    ...(odds.warnings ?? []),
    ...odds.skipped.map(({ chance, reason }) => `A part of the plan failed in ${journeys(chance)}. ${plain(reason)}`),
  ];
  return [
    cautions.map((words) => h("p", { class: "warning" }, words)),
    travels && arrival(odds),
    survival(odds),
    odds.encounters && h("p", {}, odds.encounters.text),
    advice(live, result, isCurrent),
  ];
}

/** @param {number} share */
function journeys(share) {
  return share === 1 ? "every journey" : `${percent(share)} of journeys`;
}

/**
 * @param {string} kind
 * @param {string} large
 * @param {string} words
 * @param {Content} more
 */
function finding(kind, large, words, more) {
  return h("div", { class: `finding ${kind}` }, h("p", { class: "headline" }, h("strong", {}, large), words), more);
}

/** @param {Schemas["Forecast"]} odds */
function arrival({ arrival, arrival_days, days }) {
  const last = days[days.length - 1];
  if (!arrival || !arrival_days || last.miles_left?.p10 === null) return null;
  const { p10, p50, p90 } = arrival;
  const chance = last.arrived ?? 0;
  const odds = chance
    ? `The party has arrived by ${dayName(last)} in ${journeys(chance)}.`
    : `No journey gets there by ${dayName(last)}.`;
  if (!p10 || !p50 || chance < LIKELY) {
    const usually = chance > 0 && (p50 ?? days.find((day) => (day.arrived ?? 0) >= chance / 2));
    const words = usually ? `${odds} When it does, that is around ${dayName(usually)}.` : odds;
    return finding("arrival", chance ? "Unlikely to arrive" : "Doesn't arrive", "", h("p", {}, words));
  }
  const most = last.anybody_alive === 1 ? "Eight journeys in ten" : "Of the journeys with survivors, eight in ten";
  const spread = p90
    ? dayOf(p10) < dayOf(p90) && `${most} arrive between ${dayName(p10)} and ${dayName(p90)}.`
    : `With luck it arrives on ${dayName(p10)}.`;
  const away = `, ${p50.date ? `day ${dayOf(p50)}, ` : ""}after ${counted(arrival_days.p50 ?? 0, "day")}`;
  const more = [spread, chance < 1 && odds].filter(Boolean).join(" ");
  return finding("arrival", `Arrives on ${dayName(p50)}`, away, more && h("p", {}, more));
}

/** @param {Schemas["Forecast"]} odds */
function survival({ days, at_risk = [] }) {
  const last = days[days.length - 1];
  /** @param {string} id */
  const risked = (id) => at_risk.some((risk) => risk.id === id);
  const someAreDead = last.members.some(({ id, alive }) => alive === 0 && !risked(id));
  const dying = at_risk.map(({ name, dies, deaths }) => {
    const causes = Object.entries(deaths);
    const each = causes.map(([cause, chance]) => (causes.length > 1 ? `${cause} (${percent(chance)})` : cause));
    return { name, verbs: ["dies", "each die"], fate: `in ${journeys(dies)}, of ${each.join(" or ")}` };
  });
  const suffering = last.members.flatMap(({ id, name }, index) => {
    const chances = days.map(({ members }) => {
      const { serious = 0, critical = 0 } = members[index].severity;
      return serious + critical;
    });
    const worst = Math.max(...chances);
    if (risked(id) || worst < WORTH_TELLING) return [];
    const fate = `in a bad way by ${dayName(days[chances.indexOf(worst)])} in ${journeys(worst)}`;
    return [{ name, verbs: ["is", "are each"], fate }];
  });
  const all = [...dying, ...suffering];
  const items = [...new Set(all.map(({ fate }) => fate))].map((fate) => {
    const alike = all.filter((each) => each.fate === fate);
    const names = alike.map(({ name }) => name);
    if (names.length > MOST_NAMED) names.splice(MOST_NAMED - 1, names.length, `${names.length - MOST_NAMED + 1} more`);
    return h("li", {}, h("strong", {}, listed(names)), ` ${alike[0].verbs[Number(alike.length > 1)]} ${fate}.`);
  });
  if (items.length > MOST_NAMED) items.splice(MOST_NAMED, items.length, h("li", {}, "Others are at risk too."));
  const words = ` chance that ${someAreDead ? "nobody else dies" : "everybody lives"}`;
  return finding("survival", percent(last.all_alive), words, items.length > 0 && h("ul", { class: "risks" }, items));
}

/**
 * @param {LiveParty} live
 * @param {Result} result
 * @param {() => boolean} isCurrent
 */
function advice(live, { odds, version, travels }, isCurrent) {
  const { action, text, pounds, fits, all_alive } = odds.shortfall;
  const last = odds.days[odds.days.length - 1];
  const firstShort = odds.days.find((day) => day.nobody_short < 1);
  if (!firstShort) {
    const causes = listed(Object.keys(odds.deaths ?? {}));
    const endsEarly = travels && last.miles_left && last.miles_left.p90 !== 0;
    const until = endsEarly ? ` as far as this forecast goes, which is ${dayName(last)}` : "";
    const lasting = odds.none_left ? `Nobody goes short by ${dayName(last)}.` : `The supplies last${until}.`;
    const words = causes
      ? `More supplies won't help. Nobody lacks what the plan allows them, and they still die of ${causes}.`
      : lasting;
    return h("div", { class: "advice" }, h("p", {}, words));
  }
  const when = `The supplies run out in ${journeys(1 - last.nobody_short)}, on ${dayName(firstShort)} at the earliest.`;
  if (!action) return h("div", { class: "advice" }, h("p", {}, `${when} No load is sure to be enough.`));
  const heavy = pounds ? ` (${weight(pounds, live.party.units)})` : "";
  const alive = all_alive ?? 1;
  // A second press, or a press after a day has passed, would add the wrong amount.
  const add = live.region(
    () =>
      live.canPlay &&
      isCurrent() &&
      button("Add it to the supplies", () => live.play(live.api.act(action, { ifMatch: version })), { class: "small" }),
  );
  return h(
    "div",
    { class: "advice" },
    h("p", {}, h("strong", {}, `Carry another ${text}`), `${heavy}, and nobody goes short.`),
    alive < 1 &&
      h(
        "p",
        { class: "alarm" },
        `That isn't enough to save them: even with it, somebody dies in ${journeys(1 - alive)}. Change the plan.`,
      ),
    fits === false && h("p", { class: "alarm" }, "That is more than the party can carry, or its containers can hold."),
    note(when),
    add,
  );
}
