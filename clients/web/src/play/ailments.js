/** Choices that only make sense for what a member is suffering from, such as the injury to treat. */

import { fill, h } from "../dom.js";
import { control, Fault, selectField } from "../forms/fields.js";
import { hinted, wordFor } from "../forms/schema.js";
import { note } from "../parts.js";

/** @import { Field, Group, Known } from "../forms/fields.js" */
/** @import { Schema } from "../forms/schema.js" */
/** @import { LiveParty } from "../live.js" */

/**
 * The effect `to_treat` lists what the action `treat` can be tried on, and the same goes for any action.
 * Each of the action's choices offers only what the member has there, and what goes with the choices before it.
 * @param {LiveParty} live
 * @param {import("./actions.js").ActionType} actionType
 * @param {import("./actions.js").Subject} [subject]
 * @returns {{ schema: Schema, known?: Known }}
 */
export function withAilments(live, { type, schema }, subject) {
  const list = `to_${type}`;
  if (!live.party.members.some(({ effects }) => list in effects)) return { schema };
  const columns = Object.keys(schema.properties).filter((name) => schema.properties[name].enum);
  /** @type {(id: string) => Record<string, string | null>[]} */
  const ailmentsOf = (id) =>
    /** @type {any} */ (live.party.members.find((each) => each.id === id))?.effects[list] ?? [];
  const sufferer = live.party.members.find(({ id, alive }) => alive && ailmentsOf(id).length > 0);
  /** @type {Record<string, Schema>} */
  const hints = { member: { default: sufferer?.id } };
  /** @type {Known} */
  const known = {};
  for (const [index, column] of columns.entries()) {
    const earlier = columns.slice(0, index);
    /** @param {Group} group */
    const choices = ({ controls }) => {
      let found = ailmentsOf(subject?.id ?? controls.get("member")?.read("member"));
      for (const name of earlier) found = found.filter((each) => each[name] === controls.get(name)?.read(name));
      return [...new Set(found.flatMap((each) => each[column] ?? []))];
    };
    hints[column] = { "x-ref": column };
    const required = schema.required.includes(column);
    known[column] = { control: (field, group) => ailmentField({ ...field, required }, group, () => choices(group)) };
  }
  return { schema: hinted(schema, (_, name) => hints[name]), known };
}

/**
 * @param {Field} field
 * @param {Group} group
 * @param {() => string[]} choices
 */
function ailmentField(field, group, choices) {
  const node = h("div", { class: "region" });
  let offered = choices();
  const draw = () => {
    const worded = offered.map((each) => /** @type {[string, string]} */ ([each, wordFor(field.schema, each)]));
    const drawn = offered.length > 0 ? selectField(field, worded) : noAilment(field);
    fill(node, drawn.node);
    return drawn;
  };
  let ailment = draw();
  for (const earlier of group.controls.values()) {
    earlier.node.addEventListener("change", () => {
      if (String(offered) === String(choices())) return;
      offered = choices();
      ailment = draw();
    });
  }
  return { node, read: (/** @type {string} */ at) => ailment.read(at) };
}

/** @param {Field} field */
function noAilment(field) {
  if (!field.required) return control(h("div", { hidden: true }), field, () => undefined);
  const none = note(`They have no ${field.label.toLowerCase()} that needs this.`);
  return control(h("div", { class: "field" }, none), field, (at) => {
    throw new Fault(at, "Choose somebody who has one.");
  });
}
