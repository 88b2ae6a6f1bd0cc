/** Asking who is dressed for the weather. A ruleset marks the stats that protect, and says from what temperature. */

import { alikeRows } from "../forms/alike.js";
import { ask } from "../forms/form.js";
import { labelOf, noteOf, shape } from "../forms/schema.js";
import { listed, temperature } from "../words.js";
import { called } from "./editing.js";
import { extremesOf, sampleYears } from "./year.js";

/** @import { Schema } from "../forms/schema.js" */
/** @import { LiveParty } from "../live.js" */

// One year could well miss a cold snap that most years have.
const YEARS = 3;

/**
 * @param {LiveParty} live
 * @returns {[string, Schema][]}
 */
export function protectingStats(live) {
  const options = /** @type {Record<string, any>} */ (live.party.options);
  return Object.entries(live.rules.ruleset.shapes.stats.properties).filter(([, stat]) => {
    const option = stat["x-protects"]?.option;
    return "x-protects" in stat && (!(option in options) || options[option]);
  });
}

/**
 * Asks if any climate of the weather or the route is harsh enough.
 * @param {LiveParty} live
 * @param {any[]} [climates] Only these, in place of them all.
 */
export async function askIfHarsh(live, climates) {
  const { weather, route } = live.party;
  if (!weather || protectingStats(live).length === 0) return;
  const all = climates ?? [weather.climate, ...(route?.legs ?? []).flatMap((leg) => leg.climate ?? [])];
  const days = [];
  for (const climate of new Set(all)) days.push(...(await sampleYears(live, { ...weather, climate }, YEARS)));
  askIfReached(live, extremesOf(days));
}

/**
 * @param {LiveParty} live
 * @param {{ coldest: number, hottest: number }} extremes
 */
export function askIfReached(live, { coldest, hottest }) {
  const stats = protectingStats(live).filter(([name, { "x-protects": from }]) => {
    const reached = coldest <= from.up_to_f || hottest >= from.from_f;
    const inNeed = living(live).filter((member) => !("up_to_f" in from && member.in_winter_clothes));
    return reached && inNeed.some((member) => member.stats[name] !== true);
  });
  if (stats.length === 0) return;
  const { units } = live.party;
  const harsh = [
    stats.some(([, stat]) => "up_to_f" in stat["x-protects"]) ? [`fall to ${temperature(coldest, units)}`] : [],
    stats.some(([, stat]) => "from_f" in stat["x-protects"]) ? [`reach ${temperature(hottest, units)}`] : [],
  ].flat();
  const warning = `It can ${listed(harsh)}. Under these rules that can harm or kill whoever is out in it unprotected.`;
  askWhoIsDressed(live, stats, warning);
}

/**
 * @param {LiveParty} live
 * @param {[string, Schema][]} [stats]
 * @param {string} [intro]
 */
export function askWhoIsDressed(live, stats = protectingStats(live), intro = "") {
  const members = living(live);
  const rows = alikeRows(members, (member) => stats.map(([name]) => member.stats[name]));
  const fields = stats.map(([name, stat]) => {
    const label = labelOf(stat, name);
    const each = rows.map((row) => [row.members[0].id, { ...stat, ...called(row.label), "x-rare": false }]);
    return [name, { ...shape(Object.fromEntries(each)), ...called(label, noteOf(stat, label)) }];
  });
  const values = stats.map(([name]) => [name, Object.fromEntries(members.map(({ id, stats }) => [id, stats[name]]))]);
  const dressed = alikeRows(members, (member) => member.in_winter_clothes)
    .filter((row) => row.members[0].in_winter_clothes)
    .map(({ label }) => label);
  const fromPacks = dressed.length > 0 ? `Winter clothes from the packs already protect ${listed(dressed)}.` : "";
  ask({
    title: "Who is dressed for the weather?",
    intro: `${intro} ${fromPacks}`.trim(),
    schema: shape(Object.fromEntries(fields)),
    value: Object.fromEntries(values),
    verb: "Save",
    async send(answers) {
      for (const { members: alike, wholeCompany } of rows) {
        const [{ id, stats: now }] = alike;
        const given = stats.map(([name]) => [name, answers[name][id] ?? null]);
        const changed = given.filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(now[name] ?? null));
        if (changed.length === 0) continue;
        const changes = { stats: Object.fromEntries(changed), whole_company: wholeCompany };
        for (const each of wholeCompany ? [alike[0]] : alike) await live.play(live.api.updateMember(each.id, changes));
      }
    },
  });
}

/**
 * @param {LiveParty} live
 * @returns {{ id: string, name: string, company?: string | null, in_winter_clothes: boolean, stats: Record<string, any> }[]}
 */
function living(live) {
  return live.party.members.filter((member) => member.alive);
}
