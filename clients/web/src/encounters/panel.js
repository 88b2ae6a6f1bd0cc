/** A party's checks and tables, for the game master. A party without them has no panel. */

import { h } from "../dom.js";
import { button, fold, note, panel, row } from "../parts.js";
import { computed } from "../regions.js";
import { rollOn } from "./card.js";
import { editChecks } from "./checks.js";
import { askForTables, PASTE_BUTTON } from "./pasting.js";
import { editTable } from "./tables.js";

/** @import { LiveParty } from "../live.js" */

const MOST_ON_VIEW = 4;
const SMALL = { class: "small" };

/** @param {LiveParty} live */
export function encountersPanel(live) {
  const names = () => live.party.encounters?.table_names ?? [];
  const checks = live.region(() => {
    const sentences = live.party.encounters?.sentences ?? [];
    return sentences.length > 0 ? sentences.map((each) => h("p", {}, each)) : note("No checks are rolled.");
  });
  const listing = () => live.region(() => names().map((name) => tableRow(live, name)), h("ul", { class: "listing" }));
  const tables = live.region(() => {
    if (computed(() => names().length === 0))
      return note("With no table, you are only told that there is an encounter.");
    return computed(() => names().length > MOST_ON_VIEW) ? fold("The tables", listing()) : listing();
  });
  const made = panel(
    "Encounters",
    button("Change", () => editChecks(live), { ...SMALL, "aria-label": "Change the checks" }),
    checks,
    live.region(() => lacksTable(live.party) && note("A check has no table to roll on. Press Change to give it one.")),
    tables,
    row(
      button("Paste a table", () => askForTables(live), { ...SMALL, id: PASTE_BUTTON }),
      button("Write a table", () => editTable(live), SMALL),
    ),
  );
  return live.region(() => computed(() => Boolean(live.party.encounters)) && made);
}

/**
 * Without a route, there is no land to pick a table by.
 * @param {LiveParty["party"]} party
 */
function lacksTable({ encounters, route }) {
  return !route && Boolean(encounters?.table_names.length && encounters.checks.some(({ table }) => !table));
}

/**
 * @param {LiveParty} live
 * @param {string} name
 */
function tableRow(live, name) {
  const roll = button("Roll", () => rollOn(live, name), { ...SMALL, "aria-label": `Roll on ${name}` });
  const edit = button("Edit", () => editTable(live, name), { ...SMALL, "aria-label": `Edit ${name}` });
  return h("li", {}, h("div", {}, h("strong", {}, name)), row(roll, edit));
}
