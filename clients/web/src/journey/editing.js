/** What the journey's editors share. Each ends in one action, which is played unless the caller takes it instead. */

import { openDialog } from "../dialogs.js";
import { form, sayNothingChanged, unchangedTest } from "../forms/form.js";
import { button, note } from "../parts.js";

/** @import { Schema } from "../forms/schema.js" */
/** @import { LiveParty } from "../live.js" */

/**
 * @typedef {object} Editing
 * @property {any} [value] The value of an earlier action for this part, to go on editing.
 * @property {(action: any) => unknown} [send] Takes the action, which then isn't played. A forecast's plan does this.
 */

/**
 * @typedef {object} Editor
 * @property {"calendar" | "weather" | "route" | "routine" | "camp" | "encounters"} part
 * @property {string} title
 * @property {string} intro
 * @property {Node[]} content
 * @property {() => any} read The value for the part's `set-` action.
 * @property {() => unknown} [after] Runs once the party has been changed.
 */

/**
 * @param {LiveParty} live
 * @param {Editing} editing
 * @param {Editor} editor
 */
export function openEditor(live, { send, value: given }, { part, title, intro, content, read, after }) {
  const isAsItWas = live.party[part] && !given ? unchangedTest(read) : undefined;
  openDialog(title, (close) => {
    /** @param {any} value */
    const finish = async (value) => {
      const action = /** @type {any} */ ({ type: `set-${part}`, [part]: value });
      await (send ? send(action) : live.play(live.api.act(action)));
      // It closes last, or a question could pop up over whatever the game master had gone on to.
      if (value && !send) await after?.();
      close();
    };
    const save = () => {
      if (!isAsItWas?.()) return finish(read());
      sayNothingChanged();
      close();
    };
    const node = form([note(intro), content], "Save", save, { known: live.known, cancel: close });
    node.classList.add("journey-editor");
    if (live.party[part] && !send)
      node.lastElementChild?.append(button("Turn off", () => finish(null), { class: "quiet" }));
    return node;
  });
}

/**
 * Some of a schema's fields, in this order, each with more keywords.
 * @param {Schema} schema
 * @param {Record<string, Schema>} hints
 * @returns {Schema}
 */
export function chosenFields(schema, hints) {
  const fields = Object.entries(hints).map(([name, more]) => [name, { ...schema.properties[name], ...more }]);
  const required = (schema.required ?? []).filter((/** @type {string} */ name) => name in hints);
  return { type: "object", properties: Object.fromEntries(fields), required };
}

/**
 * @param {string} label
 * @param {string} [note]
 * @param {Schema} [more]
 * @returns {Schema}
 */
export function called(label, note = "", more = {}) {
  return { "x-label": label, "x-note": note, ...more };
}

/**
 * What a form read, with the fields of `original` that it had no place for. A program may have set those.
 * @param {Schema} schema
 * @param {any} original
 * @param {any} read
 * @returns {any}
 */
export function keepingUnshown({ properties }, original, read) {
  if (!properties || !original || !read) return read;
  const unshown = Object.entries(original).filter(([name]) => !(name in properties));
  const shown = Object.keys(read).map((name) => [
    name,
    keepingUnshown(properties[name] ?? {}, original[name], read[name]),
  ]);
  return Object.fromEntries([...unshown, ...shown]);
}
