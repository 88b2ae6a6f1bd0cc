/** What a forecast comes to: when the party arrives, and who is at risk and from what. */

import { h } from "../dom.js";
import { capital, counted, listed, percent, plain } from "../words.js";
import { rowsOf } from "./companies.js";
import { dayName, dayOf } from "./days.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { Content } from "../dom.js" */
/** @import { LiveParty } from "../live.js" */
/** @import { Result } from "./results.js" */

// Hardship that is less likely than this is left to the charts.
const WORTH_TELLING = 0.05;
export const LIKELY = 0.5;
const MOST_NAMED = 8;

/**
 * @param {LiveParty} live
 * @param {Result} result
 */
export function verdictOf(live, { odds, travels }) {
  const cautions = [
    ...(odds.warnings ?? []),
    ...odds.skipped.map(({ chance, reason }) => `A part of the plan failed in ${journeys(chance)}. ${plain(reason)}`),
  ];
  return [
    cautions.map((words) => h("p", { class: "warning" }, words)),
    travels && arrival(odds),
    survival(live.party, odds),
    odds.encounters && h("p", {}, odds.encounters.text),
  ];
}

/** @param {number} share */
export function journeys(share) {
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

/** @param {Schemas["Odds"]} odds */
function arrival({ arrival, arrival_days, days }) {
  const last = days[days.length - 1];
  if (!arrival || !arrival_days || last.miles_left?.p10 === null) return null;
  const { p10, p50, p90 } = arrival;
  const chance = last.arrived ?? 0;
  if (!chance && !last.anybody_alive) {
    return finding("arrival", "Doesn't arrive", "", h("p", {}, "Nobody lives to get there."));
  }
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
  const takes = arrival_days.p50 ?? 0;
  const away = `, ${p50.date && dayOf(p50) !== takes ? `day ${dayOf(p50)}, ` : ""}after ${counted(takes, "day")}`;
  const more = [spread, chance < 1 && odds].filter(Boolean).join(" ");
  return finding("arrival", `Arrives on ${dayName(p50)}`, away, more && h("p", {}, more));
}

/**
 * @param {Schemas["PartyView"]} party
 * @param {Schemas["Odds"]} odds
 */
function survival(party, odds) {
  const { days, at_risk = [] } = odds;
  const last = days[days.length - 1];
  const someAreDead = last.members.some(({ id, alive }) => alive === 0 && !at_risk.some((risk) => risk.id === id));
  const rows = rowsOf(party, odds).toSorted((one, other) => other.dies - one.dies);
  const dying = rows.flatMap(({ name, count, dies, deaths }) => {
    const causes = Object.entries(deaths);
    const each = causes.map(([cause, chance]) => (causes.length > 1 ? `${cause} (${percent(chance)})` : cause));
    const fate = `in ${journeys(dies)}, of ${each.join(" or ")}`;
    return dies > 0 ? { name, count, verbs: ["dies", "each die"], fate } : [];
  });
  const suffering = rows.flatMap(({ name, count, dies, byDay }) => {
    const chances = byDay.map(({ severity: { serious = 0, critical = 0 } }) => serious + critical);
    const worst = Math.max(...chances);
    if (dies > 0 || worst < WORTH_TELLING) return [];
    const fate = `in a bad way by ${dayName(days[chances.indexOf(worst)])} in ${journeys(worst)}`;
    return { name, count, verbs: ["is", "are each"], fate };
  });
  const all = [...dying, ...suffering];
  const items = [...new Set(all.map(({ fate }) => fate))].map((fate) => {
    const alike = all.filter((each) => each.fate === fate);
    const names = alike.map(({ name }) => name);
    if (names.length > MOST_NAMED) names.splice(MOST_NAMED - 1, names.length, `${names.length - MOST_NAMED + 1} more`);
    const verb = alike[0].verbs[Number(alike.length > 1 || alike[0].count > 1)];
    return h("li", {}, h("strong", {}, listed(names)), ` ${verb} ${fate}.`);
  });
  if (items.length > MOST_NAMED) items.splice(MOST_NAMED, items.length, h("li", {}, "Others are at risk too."));
  const words = ` chance that ${someAreDead ? "nobody else dies" : "everybody lives"}`;
  const risks = items.length > 0 && h("ul", { class: "risks" }, items);
  return finding("survival", capital(percent(last.all_alive)), words, risks);
}
