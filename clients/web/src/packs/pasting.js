/** Adding a whole list from a character sheet, after seeing how each line of it was read. */

import { openDialog } from "../dialogs.js";
import { fill, h } from "../dom.js";
import { selectField, textField } from "../forms/fields.js";
import { form } from "../forms/form.js";
import { note } from "../parts.js";
import { capital } from "../words.js";
import { packChoices } from "./questions.js";
import { reader } from "./reading.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { LiveParty } from "../live.js" */
/** @import { Reading } from "./reading.js" */

/** @type {Record<string, object | null>} What a thing that isn't known can be added as. The first is offered. */
const UNKNOWN = {
  Gear: {},
  "A day's food": { item: "ration", unit: "ration" },
  "A pint to drink": { item: null, pints: 1 },
  "Leave out": null,
};
// The most that one action can add to like lines.
const MOST_AT_ONCE = 50;

/** @param {LiveParty} live */
export function askForList(live) {
  const list = textField({ schema: { "x-long": true }, label: "One thing to a line", required: true, known: {} });
  const input = /** @type {HTMLTextAreaElement} */ (list.node.querySelector("textarea"));
  input.placeholder = "Rations (1 week)\n10 torches\nWaterskin\nTent";
  const owner = selectField({ schema: {}, label: "Carried in", required: true, known: {} }, packChoices(live.party));
  const rows = h("ul", { class: "readings", "aria-label": "How each was read" });
  /** @type {Map<string, string>} By what was typed, so that a choice outlasts changes to the other lines. */
  const choices = new Map();
  /** @type {Reading[]} */
  let readings = [];
  const read = reader(live, input, (now) => {
    readings = now;
    fill(
      rows,
      now.map((reading) => readingRow(reading, choices)),
    );
  });

  openDialog("Paste a list", (close) => {
    const send = async () => {
      list.read("names");
      await read();
      const items = readings.flatMap(({ typed, known, line }) => {
        const chosen = known ? {} : UNKNOWN[choices.get(typed) ?? "Gear"];
        return chosen ? [{ quantity: line.quantity, ...line, ...chosen, owner: owner.read("owner") }] : [];
      });
      /** @type {Schemas["Action"][]} */
      const actions = [];
      while (items.length > 0) actions.push({ type: "add-stock", top_up: true, items: items.splice(0, MOST_AT_ONCE) });
      if (actions.length === 0) throw new Error("There is nothing in the list to add.");
      await live.play(live.api.act(actions.length === 1 ? actions[0] : { type: "batch", actions }));
      close();
    };
    return form([list.node, rows, owner.node], "Add them", send, { known: live.known, cancel: close });
  });
}

/**
 * @param {Reading} reading
 * @param {Map<string, string>} choices
 */
function readingRow({ typed, known, text }, choices) {
  const words = h("div", {}, h("strong", {}, capital(text)), note(known ? typed : "Not known"));
  if (known) return h("li", {}, words);
  const options = Object.keys(UNKNOWN).map((each) => h("option", { selected: each === choices.get(typed) }, each));
  const select = h("select", { "aria-label": typed, onchange: () => choices.set(typed, select.value) }, options);
  return h("li", {}, words, select);
}
