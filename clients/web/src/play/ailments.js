/** Choices that only make sense for what a member is suffering from, such as the injury to treat. */

import { fill, h } from "../dom.js";
import { control, Fault, selectField } from "../forms/fields.js";
import { hinted, wordFor } from "../forms/schema.js";
import { note } from "../parts.js";

/** @import { Field, Group, Known } from "../forms/fields.js" */
/** @import { Schema } from "../forms/schema.js" */
/** @import { LiveParty } from "../live.js" */

/**
 * If an action needs a choice that is also a column in a table of the members' effects, it offers only what stands
 * in that column for the member in question.
 * @param {LiveParty} live
 * @param {Schema} schema
 * @param {import("./actions.js").Subject} [subject]
 * @returns {{ schema: Schema, known?: Known }}
 */
export function withAilments(live, schema, subject) {
  const tables = Object.entries(live.rules.ruleset.shapes.effects.properties);
  const tableWith = (/** @type {string} */ name) => tables.find(([, { items }]) => items?.properties?.[name])?.[0];
  const column = schema.required.find((/** @type {string} */ name) => schema.properties[name]?.enum && tableWith(name));
  const table = column && tableWith(column);
  if (!table || !schema.properties.member) return { schema };
  /** @param {string} id */
  const ailmentsOf = (id) => {
    const effects = /** @type {Record<string, any>} */ (live.party.members.find((each) => each.id === id)?.effects);
    const had = (effects?.[table] ?? []).map((/** @type {Record<string, any>} */ record) => record[column]);
    /** @type {string[]} */
    const all = schema.properties[column].enum;
    // One that the game master named may go by any of the choices.
    return had.every((/** @type {string} */ each) => all.includes(each))
      ? all.filter((each) => had.includes(each))
      : all;
  };
  const sufferer = live.party.members.find(({ id, alive }) => alive && ailmentsOf(id).length > 0);
  /** @type {Record<string, Schema>} */
  const hints = { [column]: { "x-ref": "ailment" }, member: { default: sufferer?.id } };
  return {
    schema: hinted(schema, (_, name) => hints[name]),
    known: { ailment: { control: (field, group) => ailmentField(field, group, ailmentsOf, subject?.id) } },
  };
}

/**
 * @param {Field} field
 * @param {Group} group
 * @param {(id: string) => string[]} ailmentsOf
 * @param {string} [settled] The member's id, if the form doesn't ask for one.
 */
function ailmentField(field, group, ailmentsOf, settled) {
  const member = group.controls.get("member");
  const node = h("div", { class: "region" });
  const draw = () => {
    const had = ailmentsOf(settled ?? member?.read("member"));
    const choices = had.map((each) => /** @type {[string, string]} */ ([each, wordFor(field.schema, each)]));
    const drawn = had.length > 0 ? selectField({ ...field, required: true }, choices) : noAilment(field);
    fill(node, drawn.node);
    return drawn;
  };
  let ailment = draw();
  member?.node.addEventListener("change", () => {
    ailment = draw();
  });
  return { node, read: (/** @type {string} */ at) => ailment.read(at) };
}

/** @param {Field} field */
function noAilment(field) {
  return control(h("div", { class: "field" }, note(`They have no ${field.label.toLowerCase()}.`)), field, (at) => {
    throw new Fault(at, "Choose somebody who has one.");
  });
}
