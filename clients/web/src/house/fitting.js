/** A house rule names its own stats and tracks, so the published schemas have to be fitted to it. */

import { shape } from "../forms/schema.js";
import { capital } from "../words.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { Schema } from "../forms/schema.js" */
/** @import { Rules } from "../rules.js" */

/** @typedef {Record<string, any>} HouseRule */

export const LARGEST = 1_000_000;

/**
 * @param {Schemas["PartyView"]} party
 * @returns {HouseRule | undefined}
 */
export function houseRuleOf({ options }) {
  return "rule" in options ? options.rule : undefined;
}

/**
 * Differs whenever the party's screens must be made anew.
 * @param {Schemas["PartyView"]} party
 */
export function rulesKey(party) {
  return JSON.stringify([party.ruleset, houseRuleOf(party)]);
}

/**
 * @param {Rules} rules
 * @param {Schemas["PartyView"]} party
 * @returns {Rules}
 */
export function fitted(rules, party) {
  const rule = houseRuleOf(party);
  if (!rule) return rules;
  const { shapes, actions } = rules.ruleset;
  const tracks = fieldsFor(rule, rule.tracks, () => ({ type: "integer", minimum: 0, maximum: LARGEST, default: 0 }));
  const status = shape({ tracks: { ...tracks, "x-label": "Tracks" } });
  const offered = Object.entries(actions).filter(([type]) => type !== "forage" || rule.forage);
  const own = { shapes: { ...shapes, stats: statsSchema(rule), status }, actions: Object.fromEntries(offered) };
  return {
    ...rules,
    ruleset: { ...rules.ruleset, ...own, name: rule.name, credit: rule.credit || "Your table's own rule." },
  };
}

/** @param {HouseRule} rule */
export function statsSchema(rule) {
  return fieldsFor(rule, rule.stats, (usual) => ({
    type: "number",
    minimum: -LARGEST,
    maximum: LARGEST,
    default: usual,
  }));
}

/**
 * @param {HouseRule} rule
 * @param {Record<string, any>} named
 * @param {(value: any) => Schema} fieldOf
 */
function fieldsFor(rule, named, fieldOf) {
  const labels = new Map(Object.entries(rule.labels));
  const fields = Object.entries(named).map(([name, value]) => {
    return [name, { ...fieldOf(value), "x-label": capital(labels.get(name) ?? name.replaceAll("_", " ")) }];
  });
  return shape(Object.fromEntries(fields));
}
