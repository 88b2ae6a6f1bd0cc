/** A forecast's members as the page lists them, where a company is one row with the odds of its average member. */

import { SEVERITIES } from "../rules.js";

/** @import { Schemas } from "../../../js/src/index.js" */

/**
 * @typedef {object} Row
 * @property {string} name
 * @property {number} count How many members it stands for.
 * @property {Pick<Schemas["MemberOdds"], "alive" | "severity">[]} byDay
 * @property {number} dies
 * @property {Record<string, number>} deaths The chance of each cause, the likeliest first.
 */

/**
 * @param {Schemas["PartyView"]} party
 * @param {Schemas["Odds"]} odds
 * @returns {Row[]}
 */
export function rowsOf({ companies }, { days, at_risk = [] }) {
  const { members } = days[0];
  const risks = new Map(at_risk.map((risk) => [risk.id, risk]));
  // Those who are dead already would darken the odds of the living.
  const counts = (/** @type {Schemas["MemberOdds"]} */ { id, alive }) => alive > 0 || risks.has(id);
  return members.flatMap((member) => {
    const company = companies.find((each) => each.members.includes(member.id));
    const all = company ? members.filter(({ id }) => company.members.includes(id)) : [member];
    if (member !== all[0]) return [];
    const own = all.some(counts) ? all.filter(counts) : all;
    const places = own.map((each) => members.indexOf(each));
    /** @param {(place: number) => number | undefined} read */
    const mean = (read) => places.reduce((sum, place) => sum + (read(place) ?? 0), 0) / places.length;
    /**
     * @param {readonly string[]} names
     * @param {(place: number) => Record<string, number | undefined> | undefined} read
     */
    const means = (names, read) => names.map((name) => /** @type {const} */ ([name, mean((at) => read(at)?.[name])]));
    const byDay = days.map((day) => ({
      alive: mean((place) => day.members[place].alive),
      severity: Object.fromEntries(means(SEVERITIES, (place) => day.members[place].severity)),
    }));
    const riskAt = (/** @type {number} */ place) => risks.get(members[place].id);
    const causes = [...new Set(places.flatMap((place) => Object.keys(riskAt(place)?.deaths ?? {})))];
    const deaths = means(causes, (place) => riskAt(place)?.deaths).toSorted(([, one], [, other]) => other - one);
    return {
      name: company && own.length > 1 ? `${company.name} (${own.length})` : own[0].name,
      count: own.length,
      byDay,
      dies: mean((place) => riskAt(place)?.dies),
      deaths: Object.fromEntries(deaths),
    };
  });
}
