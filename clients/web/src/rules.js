/** What the server publishes about a party's rules, ready for forms. */

import { expand } from "./forms/schema.js";

/** @import { Schemas, Waterskin } from "../../js/src/index.js" */
/** @import { Schema } from "./forms/schema.js" */

export const SEVERITIES = /** @type {const} */ (["fine", "mild", "serious", "critical", "dead"]);

/**
 * A ruleset, a kind of supplies, or a rule of the whole party.
 * @typedef {object} RulesInfo
 * @property {string} id
 * @property {string} name
 * @property {string} description
 * @property {string} credit
 * @property {Record<string, any>} tables
 * @property {Record<string, string>} events
 * @property {Record<string, Schema>} shapes
 * @property {Record<string, Schema>} actions
 */

/**
 * @typedef {object} Rules
 * @property {RulesInfo} ruleset
 * @property {RulesInfo} kind
 * @property {Record<string, RulesInfo>} parts The calendar, weather, route, camp, routine and load, by id.
 * @property {Schemas["ItemView"][]} items
 * @property {Schemas["ClimateView"][]} climates
 */

/**
 * @param {Schemas["RulesetView"] | Schemas["SuppliesKindView"] | Schemas["PartyRuleView"]} published
 * @returns {RulesInfo}
 */
export function rulesInfo({ schemas: { actions, calculators: _, ...shapes }, ...heading }) {
  return { ...heading, shapes: expandEach(shapes), actions: expandEach(actions) };
}

/** @param {Record<string, Schema>} schemas */
function expandEach(schemas) {
  // An order holds any action, and one of those holds orders, so following that reference would never end.
  const expanded = Object.entries(schemas).map(([name, each]) => [name, expand(each, { ...each.$defs, Action: {} })]);
  return Object.fromEntries(expanded);
}

/**
 * @param {Waterskin} server
 * @param {Schemas["PartyView"]} party
 * @returns {Promise<Rules>}
 */
export async function rulesOf(server, party) {
  const [ruleset, kinds, parts, items, climates] = await Promise.all([
    server.getRuleset(party.ruleset),
    server.listSupplies(),
    server.listPartyRules(),
    server.listItems({ limit: 1000 }),
    server.listClimates(),
  ]);
  const [kind] = kinds.data.filter(({ id }) => id === party.supplies.kind);
  return {
    ruleset: rulesInfo(ruleset),
    kind: rulesInfo(kind),
    parts: Object.fromEntries(parts.data.map((part) => [part.id, rulesInfo(part)])),
    items: items.data,
    climates: climates.data,
  };
}

/**
 * @param {Schemas["PartyView"]} party
 * @returns {Schemas["LineView"][] | undefined} Only itemised supplies have them.
 */
export function linesOf({ supplies }) {
  return "items" in supplies ? supplies.items : undefined;
}

/**
 * @param {Rules} rules
 * @returns {Schema}
 */
export function conditionsSchema(rules) {
  return rules.ruleset.actions["set-conditions"].properties.conditions;
}

/**
 * A choice among the events that can befall this party.
 * @param {Rules} rules
 * @returns {Schema}
 */
export function eventChoice({ ruleset, kind, parts }) {
  const meanings = [ruleset, kind, ...Object.values(parts)].flatMap(({ events }) => Object.entries(events));
  const words = Object.fromEntries(meanings.map(([type, meaning]) => [type, meaning.split(/[.:](?: |$)/)[0]]));
  return { enum: Object.keys(words), "x-words": words };
}

/**
 * A choice among the events that a game master would stop the clock for.
 * @param {Rules} rules
 * @param {string[]} [chosen] Any others that have been chosen already.
 * @returns {Schema}
 */
export function alarmChoice(rules, chosen = []) {
  const alarms = {
    "member.died": "Somebody dies",
    "supplies.out": "Food or water runs out",
    "supplies.low": "Food or water runs low",
  };
  const words = {
    ...eventChoice(rules)["x-words"],
    ...alarms,
    "route.arrived": "The party arrives",
    "route.leg-ended": "A leg ends",
  };
  return { enum: [...new Set([...Object.keys(alarms), ...chosen])], "x-words": words };
}
