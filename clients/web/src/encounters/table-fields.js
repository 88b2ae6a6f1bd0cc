/** A table within a form: its name, its dice, and its rows, each of which unfolds to its fields. */

import { fill, h } from "../dom.js";
import { build } from "../forms/build.js";
import { control, Fault, memberReference } from "../forms/fields.js";
import { rowList } from "../forms/rows.js";
import { called, chosenFields } from "../journey/editing.js";
import { actionControl } from "../journey/order-fields.js";
import { actionInWords } from "../journey/orders.js";
import { button, row } from "../parts.js";
import { capital } from "../words.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { Control, Known } from "../forms/fields.js" */
/** @import { Schema } from "../forms/schema.js" */
/** @import { LiveParty } from "../live.js" */

/** @typedef {Schemas["EncounterRow"]} Row */

const AT_RANDOM = { id: "random", name: "Somebody at random" };

/**
 * @param {LiveParty} live
 * @returns {Schema}
 */
function tableSchema(live) {
  return live.rules.parts.encounters.shapes.setup.properties.tables.items;
}

/**
 * @param {LiveParty} live
 * @param {Schemas["EncounterTable"]} table
 */
export function tableControl(live, table) {
  const known = { ...live.known, member: memberReference([AT_RANDOM, ...live.party.members]) };
  const schema = chosenFields(tableSchema(live), {
    name: called("Name"),
    dice: called("Dice", "Left empty, they follow from the rows."),
  });
  const heading = build({ schema, label: "", value: table, known });
  heading.node.classList.add("table-heading");
  const list = rowList(
    table.rows.map((each) => rowControl(live, each, known)),
    { noun: "row" },
  );
  const addRow = () => {
    const last = Math.max(0, ...list.all().map((each) => each.last()));
    list.add(rowControl(live, { from: last + 1 }, known, true));
  };
  const another = row(button("Add a row", addRow, { class: "small" }));
  const rows = control(h("div", { class: "stack table-rows" }, list.node, another), { label: "Rows" }, (at) => {
    if (list.all().length === 0) throw new Fault(at, "A table needs at least one row.");
    return list.all().map((each, index) => each.read(`${at}[${index}]`));
  });
  return {
    node: h("div", { class: "stack" }, heading.node, rows.node),
    /** The name as it is typed just now. */
    name: () => /** @type {HTMLInputElement} */ (heading.node.querySelector("input")).value.trim(),
    /** @type {(at: string) => Schemas["EncounterTable"]} */
    read: (at) => ({ ...heading.read(at), rows: rows.read(`${at}.rows`) }),
  };
}

/**
 * Its fields are made only when it is unfolded, because a table may have thousands of rows.
 * @param {LiveParty} live
 * @param {Row} given
 * @param {Known} known
 * @param {boolean} [isNew]
 */
function rowControl(live, given, known, isNew = false) {
  let now = given;
  /** @type {Control | undefined} */
  let fields;
  const summary = h("summary", {}, rowInWords(live, given, known));
  // The dialog asks before it closes if this has changed, and not if a row has only been looked at.
  const edited = h("input", { type: "hidden", value: isNew ? "yes" : "" });
  const unfold = () => {
    if (fields) return;
    fields = rowFields(live, given, known);
    for (const input of fields.node.querySelectorAll("input, select, textarea")) input.setAttribute("data-saved", "");
    summary.after(fields.node);
  };
  const oninput = () => {
    edited.value = "yes";
    try {
      now = fields?.read("");
    } catch (error) {
      // The words stay as they were until the fields make sense.
      if (!(error instanceof Fault)) throw error;
    }
    fill(summary, rowInWords(live, now, known));
  };
  const node = h("details", { class: "table-row", open: isNew, ontoggle: unfold, oninput }, summary, edited);
  if (isNew) unfold();
  /** @param {string} at */
  const read = (at) => {
    // A row that was left alone can be refused only for a table that its text names.
    node.dataset.at = `${at}.text`;
    return edited.value && fields ? fields.read(at) : given;
  };
  return { node, read, last: () => now.to ?? now.from };
}

/**
 * @param {LiveParty} live
 * @param {Row} given
 * @param {Known} known
 * @returns {Control}
 */
function rowFields(live, given, known) {
  const schema = chosenFields(tableSchema(live).properties.rows.items, {
    from: called("From"),
    to: called("To", "", { "x-empty": "The same" }),
    text: { "x-label": "What happens", "x-long": true },
    stops: { "x-note": "" },
  });
  const value = { ...given, to: given.to === given.from ? undefined : given.to };
  const fields = build({ schema, label: "", value, known });
  const action = actionControl(live, "It also does this", given.do, known, false);
  return {
    node: h("div", { class: "stack" }, fields.node, action.node),
    read: (at) => ({ ...fields.read(at), do: action.read(`${at}.do`) }),
  };
}

/**
 * @param {LiveParty} live
 * @param {Row} row
 * @param {Known} known
 */
function rowInWords(live, { from, to, text, do: action, stops }, known) {
  const remarks = [action && `${capital(actionInWords(live, action, known))}.`, stops === false && "The day goes on."];
  const remark = remarks.some(Boolean) && h("span", { class: "note" }, remarks.filter(Boolean).join(" "));
  return [h("strong", {}, (to ?? from) === from ? from : `${from}–${to}`), " ", h("span", {}, text, " ", remark)];
}
