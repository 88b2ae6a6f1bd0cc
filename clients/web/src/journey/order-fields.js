/** The tests and the action of a standing order, which encounters' checks and rows have too. */

import { fill, h } from "../dom.js";
import { build } from "../forms/build.js";
import { selectField } from "../forms/fields.js";
import { labelOf } from "../forms/schema.js";
import { inUnits } from "../forms/units.js";
import { called, chosenFields, keepingUnshown } from "./editing.js";
import { orderActions } from "./orders.js";

/** @import { Control, Known } from "../forms/fields.js" */
/** @import { Schema } from "../forms/schema.js" */
/** @import { LiveParty } from "../live.js" */

/**
 * It reads as undefined if no test is given.
 * @param {LiveParty} live
 * @param {object | null | undefined} given
 * @param {Known} known
 * @returns {Control}
 */
export function testsControl(live, given, known) {
  const order = live.rules.parts.routine.actions["set-routine"].properties.routine.items;
  const schema = inUnits(testsSchema(order.properties.if), live.party.units);
  const fields = build({ schema, label: "", value: given ?? undefined, known });
  /** @param {string} at */
  const read = (at) => {
    const tests = Object.entries(fields.read(at)).filter(([, test]) => !(Array.isArray(test) && test.length === 0));
    return tests.length > 0 ? Object.fromEntries(tests) : undefined;
  };
  return { node: fields.node, read };
}

/** @param {Schema} schema */
function testsSchema(schema) {
  const any = { "x-empty": "Any" };
  return chosenFields(schema, {
    food_days_below: any,
    water_days_below: any,
    temperature_below_f: called("It is colder than", "", any),
    temperature_above_f: called("It is hotter than", "", any),
    wind_at_least: any,
    rain_above_in: called("The rain is over", "", any),
    marching: { "x-note": "", "x-empty": "Either" },
    terrain: {},
  });
}

/**
 * A choice of action, with the fields of the one that is chosen.
 * @param {LiveParty} live
 * @param {string} label
 * @param {any} given
 * @param {Known} known
 * @param {boolean} required
 * @returns {Control}
 */
export function actionControl(live, label, given, known, required) {
  const actions = orderActions(live);
  // A program may have ordered an action that has no form here. It is kept as it is.
  if (given) actions[given.type] ??= { properties: {} };
  const choices = Object.entries(actions).map(
    ([type, schema]) => /** @type {[string, string]} */ ([type, labelOf(schema, type)]),
  );
  choices.sort(([, one], [, other]) => one.localeCompare(other));
  const schema = { nullable: true, "x-empty": "Nothing" };
  const choice = selectField({ schema, label, value: given?.type, required, known }, choices);
  const details = h("div", { class: "region" });
  /** @type {Control["read"]} */
  let readFields;
  const draw = () => {
    const type = choice.read("");
    const value = type === given?.type ? given : undefined;
    const fields = type && build({ schema: actions[type], label: "", value, required: true, known });
    readFields = (at) => fields && { type, ...keepingUnshown(actions[type], value, fields.read(at)) };
    fill(details, fields?.node);
  };
  choice.node.addEventListener("input", draw);
  draw();
  /** @param {string} at */
  const read = (at) => choice.read(at) && readFields(at);
  return { node: h("div", { class: "group" }, choice.node, details), read };
}
