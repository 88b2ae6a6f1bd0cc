/** A form for any action that the server publishes. */

import { memberReference } from "../forms/fields.js";
import { ask, untouched } from "../forms/form.js";
import { changes, labelOf, noteOf, shape, without } from "../forms/schema.js";
import { inUnits } from "../forms/units.js";
import { button } from "../parts.js";
import { withAilments } from "./ailments.js";
import { diceSwitch } from "./dice.js";

/** @import { Schema } from "../forms/schema.js" */
/** @import { LiveParty } from "../live.js" */

/**
 * @typedef {object} ActionType
 * @property {string} type
 * @property {Schema} schema
 */

/**
 * Whom or what an action is about, when that is settled before its form opens.
 * @typedef {object} Subject
 * @property {"member" | "line"} ref
 * @property {string} id
 * @property {string} name
 * @property {Record<string, any>} [now] Present values, for the fields that change them.
 */

// These have screens of their own, or are for tabletops.
const ELSEWHERE = ["advance", "add-member", "change-rules", "set-conditions", "set-status", "note", "sync"];

/**
 * @param {import("../rules.js").RulesInfo[]} infos
 * @returns {ActionType[]}
 */
export function actionTypesOf(...infos) {
  const all = infos.flatMap(({ actions }) => Object.entries(actions));
  return all.filter(([type]) => !ELSEWHERE.includes(type)).map(([type, schema]) => ({ type, schema }));
}

/**
 * The first of its fields that names such a thing.
 * @param {ActionType} actionType
 * @param {Subject["ref"]} ref
 */
export function fieldFor({ schema }, ref) {
  return Object.keys(schema.properties).find((name) => schema.properties[name]["x-ref"] === ref);
}

/**
 * @param {LiveParty} live
 * @param {ActionType} actionType
 * @param {Subject} [subject]
 * @param {() => void} [first]
 */
export function actionButton(live, actionType, subject, first) {
  const press = () => {
    first?.();
    askFor(live, actionType, subject);
  };
  return button(labelOf(actionType.schema, actionType.type), press, { class: "small" });
}

/**
 * @param {LiveParty} live
 * @param {ActionType} actionType
 * @param {Subject} [subject]
 */
function askFor(live, actionType, subject) {
  const { type } = actionType;
  const settled = subject && fieldFor(actionType, subject.ref);
  const ailing = withAilments(live, { type, schema: inUnits(actionType.schema, live.party.units) }, subject);
  const schema = settled ? without(ailing.schema, settled) : ailing.schema;
  const supplies = /** @type {Record<string, any>} */ (live.party.supplies);
  const ofSupplies = type in live.rules.kind.actions && !subject;
  // A setting that is named after its action holds all of that action's fields.
  const setting = ofSupplies ? supplies[type.replace(/-/g, "_")] : undefined;
  const edited = editedFields(schema, subject?.now ?? (ofSupplies ? supplies : {}));
  const living = live.party.members.filter((member) => member.alive);
  const known = { ...live.known, member: memberReference(living), ...ailing.known };
  const before = untouched(edited.schema, edited.value, known);
  const label = labelOf(actionType.schema, type);
  const kept = Object.keys(edited.value).filter((name) => !schema.properties[name].nullable);
  ask({
    title: subject ? `${label}: ${subject.name}` : label,
    intro: noteOf(actionType.schema, label, actionType.schema.properties),
    schema: { ...schema, required: [...schema.required, ...kept] },
    value: setting ?? edited.value,
    known,
    after: schema["x-rolls"] && live.canPlay && diceSwitch(live),
    verb: Object.keys(edited.value).length > 0 ? "Save" : "Do it",
    edits: Boolean(setting) || Object.keys(edited.value).length > 0,
    send(action) {
      // Only what was edited is sent, so that a day passing meanwhile isn't written over.
      for (const name of Object.keys(edited.value)) {
        if (!schema.required.includes(name)) action[name] = changes(before[name], action[name]);
      }
      return live.play(live.api.act({ ...action, ...(settled && { [settled]: subject.id }), type }));
    },
  });
}

/**
 * The fields that change a present value, and so start from it. An amount to add or take doesn't.
 * @param {Schema} schema
 * @param {Record<string, any>} now
 */
function editedFields(schema, now) {
  const fields = Object.entries(schema.properties).filter(
    ([name, field]) => name in now && !("default" in field) && (field.enum || !schema.required.includes(name)),
  );
  const value = Object.fromEntries(fields.map(([name]) => [name, now[name]]));
  return { schema: shape(Object.fromEntries(fields)), value };
}
