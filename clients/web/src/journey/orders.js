/** What a standing order can do, the ready-made ones, and any order in words. */

import { inWords, labelOf, without } from "../forms/schema.js";
import { inUnits } from "../forms/units.js";
import { capital, counted, figure, listed, rainfall, temperature } from "../words.js";
import { called, chosenFields } from "./editing.js";

/** @import { Known } from "../forms/fields.js" */
/** @import { Schema } from "../forms/schema.js" */
/** @import { LiveParty } from "../live.js" */

// The server refuses the first four as orders. The others need more than a short form.
const NOT_OFFERED = ["advance", "add-member", "sync", "change-rules", "set-routine", "set-status", "edit-stock"];
const FORAGING = ["forage", "subsist", "forage-points"];
const LOW_DAYS = 3;
/** @type {("lush" | "ordinary" | "sparse" | "barren")[]} */
export const WILDS = ["lush", "ordinary", "sparse", "barren"];
/** @type {Record<string, string>} */
const WINDS = { calm: "still air", breeze: "a breeze", windy: "a strong wind", gale: "a gale", storm: "a storm" };

/**
 * The form for each action that an order can take, by its type.
 * @param {LiveParty} live
 * @returns {Record<string, Schema>}
 */
export function orderActions({ party, rules: { ruleset, kind, parts } }) {
  const { halt, "set-route": setRoute } = parts.route.actions;
  const pace = chosenFields(parts.route.shapes.setup, { pace: called("Pace", "", { default: undefined }) });
  const all = {
    ...ruleset.actions,
    ...kind.actions,
    halt,
    "set-route": {
      ...chosenFields(setRoute, { route: { ...pace, ways: undefined, ...called("") } }),
      "x-label": "Change the pace",
    },
  };
  const offered = Object.entries(all).filter(([type]) => !NOT_OFFERED.includes(type));
  return Object.fromEntries(offered.map(([type, schema]) => [type, inUnits(without(schema, "rolls"), party.units)]));
}

/**
 * Those that the party's rules and supplies allow. One that lacks something says what.
 * @param {LiveParty} live
 * @returns {{ order: any, lacks?: string }[]}
 */
export function readyMadeOrders(live) {
  const { party, rules } = live;
  const actions = orderActions(live);
  const made = [];
  const forage = FORAGING.find((type) => type in actions);
  if (forage) made.push({ order: { name: "Foraging", at: 16, if: { terrain: WILDS }, do: { type: forage } } });
  const spell = actions.cast?.properties.spell.enum.find((/** @type {string} */ each) => /berry|food/.test(each));
  if (spell) made.push({ order: { name: "A daily spell", do: { type: "cast", spell } } });
  const blizzard = { temperature_below_f: 39, wind_at_least: "gale", rain_above_in: 0 };
  made.push({
    order: { name: "A halt in a blizzard", at: party.route?.sets_out_at, if: blizzard, do: { type: "halt" } },
    lacks: party.route ? "" : "Give the party a route first.",
  });
  const rationed = rules.kind.shapes.view["x-rationed"] ? { food: "rations", water: "water" } : {};
  for (const [resource, what] of Object.entries(rationed)) {
    const half = { type: "set-conditions", conditions: { [`${resource}_ration`]: 0.5 }, for_hours: 24 };
    const name = `Half ${what} when ${resource === what ? "it" : resource} is low`;
    made.push({ order: { name, if: { [`${resource}_days_below`]: LOW_DAYS }, do: half } });
  }
  return made;
}

/**
 * "At hour 20, if it is below 40 °F: use some (Firewood)."
 * @param {LiveParty} live
 * @param {any} order
 */
export function orderInWords(live, order) {
  const days = order.every_days > 1 ? ` every ${order.every_days} days` : "";
  const tests = testsInWords(order.if ?? {}, live.party.units);
  const when = `At hour ${order.at ?? 0}${days}${tests.length > 0 ? `, if ${listed(tests)}` : ""}`;
  const otherwise = order.else ? ` Failing that, ${actionInWords(live, order.else)}.` : "";
  return `${when}: ${actionInWords(live, order.do)}.${otherwise}`;
}

/**
 * @param {LiveParty} live
 * @param {any} order
 */
export function orderName(live, order) {
  return order.name ?? capital(labelOf(orderActions(live)[order.do.type] ?? {}, order.do.type));
}

/**
 * @param {Record<string, any>} tests
 * @param {import("../words.js").Units} units
 */
function testsInWords(tests, units) {
  /** @type {Record<string, (value: any) => string>} */
  const phrases = {
    food_days_below: (days) => `there is food for under ${counted(days, "day")}`,
    water_days_below: (days) => `there is water for under ${counted(days, "day")}`,
    temperature_below_f: (degrees) => `it is below ${temperature(degrees, units)}`,
    temperature_above_f: (degrees) => `it is above ${temperature(degrees, units)}`,
    wind_at_least: (wind) => `there is at least ${WINDS[wind]}`,
    rain_above_in: (inches) => (inches ? `over ${rainfall(inches, units)} of rain falls` : "rain or snow falls"),
    terrain: (kinds) =>
      kinds.join() === WILDS.join() ? "the party is in the wilds" : `the terrain is ${kinds.join(" or ")}`,
    marching: (marching) => `the party ${marching ? "is" : "isn't"} under way`,
  };
  return Object.keys(phrases).flatMap((name) => ((tests[name] ?? null) === null ? [] : phrases[name](tests[name])));
}

/**
 * @param {LiveParty} live
 * @param {any} action
 * @param {Known} [known]
 */
export function actionInWords(live, { type, ...fields }, known = live.known) {
  const schema = orderActions(live)[type] ?? { properties: {} };
  const details = fieldsInWords(live, schema, fields, known);
  return labelOf(schema, type).toLowerCase() + (details.length > 0 ? ` (${details.join(", ")})` : "");
}

/**
 * Those that differ from their defaults.
 * @param {LiveParty} live
 * @param {Schema} schema
 * @param {Record<string, any>} values
 * @param {Known} known
 * @returns {string[]}
 */
function fieldsInWords(live, schema, values, known) {
  return Object.entries(schema.properties).flatMap(([name, field]) => {
    const value = values[name] ?? field.default ?? null;
    if (JSON.stringify(value) === JSON.stringify(field.default ?? null)) return [];
    if (field.properties) return fieldsInWords(live, field, value, known);
    const nameOf = known[(field.items ?? field)["x-ref"]]?.nameOf;
    if (nameOf) return listed([value].flat().map((id) => nameOf(id) ?? "no longer there"));
    if (field.items?.properties)
      return value.map((/** @type {any} */ each) => fieldsInWords(live, field.items, each, known).join(" "));
    if (name === "for_hours") return `for ${figure(value)} hours`;
    if (name === "temperature_f") return temperature(value, live.party.units);
    const label = labelOf(field, name).toLowerCase();
    if (typeof value === "boolean") return value ? label : `not ${label}`;
    if (field.enum && schema.required?.includes(name)) return inWords(field, value).toLowerCase();
    return field.type === "string" ? `“${value}”` : `${label} ${inWords(field, value).toLowerCase()}`;
  });
}
