/** Pasting tables, and seeing how they were read before they are kept. */

import { openDialog } from "../dialogs.js";
import { fill, h } from "../dom.js";
import { textField, tickField } from "../forms/fields.js";
import { form } from "../forms/form.js";
import { note } from "../parts.js";
import { counted } from "../words.js";
import { keepTables, rolledOnChoice } from "./keeping.js";
import { isSameName } from "./names.js";
import { tableControl } from "./table-fields.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { LiveParty } from "../live.js" */

export const PASTE_BUTTON = "paste-a-table";

/** @param {LiveParty} live */
export function askForTables(live) {
  const text = textField({
    schema: { "x-long": true },
    label: "One table or several",
    note: "From a book, a PDF, a web page or a spreadsheet, or a RollTable that Foundry exported.",
    required: true,
    known: {},
  });
  const box = /** @type {HTMLTextAreaElement} */ (text.node.querySelector("textarea"));
  Object.assign(box, { rows: 10, placeholder: "d6 Jungle\n1-3 2d4 raptors\n4-5 Monkeys\n6 A ruin" });
  // This stays open behind what was read, so that going back finds the text still there.
  openDialog("Paste a table", (close) => {
    const read = async () => {
      text.read("text");
      // It is sent untrimmed, because a spreadsheet's first cell may be empty.
      showReading(live, await live.session.server.calculate("encounters/read", { text: box.value }), close);
    };
    return form(text.node, "Read it", read, { cancel: close });
  });
}

/**
 * @param {LiveParty} live
 * @param {Schemas["TablesRead"]} reading
 * @param {() => void} done
 */
function showReading(live, { tables, warnings }, done) {
  const all = tables.map((table) => pastedTable(live, table, tables.length > 1));
  const rolledOn = rolledOnChoice(live, all);
  const dialog = openDialog("How it was read", (close) => {
    const keep = async () => {
      const kept = all.filter(({ isKept }) => isKept());
      if (kept.length === 0) throw new Error("Tick a table to keep.");
      await keepTables(live, kept, rolledOn.read());
      close();
      done();
    };
    const content = [
      warnings.length > 0 &&
        h(
          "ul",
          { class: "warning", "aria-label": "Warnings" },
          warnings.map((each) => h("li", {}, each)),
        ),
      note("Press a row to change it. A table that is named after a land or a region is the one for that place."),
      rolledOn.node,
      h(
        "div",
        { class: "stack", oninput: rolledOn.rename },
        all.map(({ node }) => node),
      ),
    ];
    const verb = tables.length > 1 ? "Keep them" : "Keep it";
    return form(content, verb, keep, { known: live.known, cancel: close, cancelWord: "Back" });
  });
  // Its first field may be far down, and would bring up a phone's keyboard over what there is to read.
  dialog.querySelector("button")?.focus();
}

/**
 * @param {LiveParty} live
 * @param {Schemas["EncounterTable"]} table
 * @param {boolean} isOneOfSeveral
 */
function pastedTable(live, table, isOneOfSeveral) {
  const fields = tableControl(live, table);
  const namesake = () => live.party.encounters?.table_names.find((name) => isSameName(name, fields.name()));
  const replace = tickField({ schema: {}, label: "Replace the table that has this name", known: {} });
  const keep = tickField({ schema: {}, label: "Keep this table", value: true, known: {} });
  const clash = h("div", {}, replace.node);
  const summary = h("summary");
  const describe = () => {
    clash.hidden = !namesake();
    const size = keep.read("") ? `${table.dice}, ${counted(table.rows.length, "row")}` : "Left out";
    fill(summary, h("strong", {}, fields.name()), " ", h("span", { class: "note" }, size));
  };
  describe();
  return {
    ...fields,
    node: isOneOfSeveral
      ? h("details", { oninput: describe }, summary, keep.node, clash, fields.node)
      : h("div", { class: "stack", oninput: describe }, clash, fields.node),
    was: table.name,
    isKept: () => Boolean(keep.read("")),
    replaces: () => (replace.read("") ? namesake() : undefined),
  };
}
