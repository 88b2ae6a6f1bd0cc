/** Putting new or changed tables among a party's others, and choosing which one its checks roll on. */

import { fill, h } from "../dom.js";
import { selectField } from "../forms/fields.js";
import { isSameName, withNewNames } from "./names.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { LiveParty } from "../live.js" */

/**
 * A table in a form.
 * @typedef {object} Draft
 * @property {string} was Its name when the form was made, by which rows may know it.
 * @property {() => string} name
 * @property {(at: string) => Schemas["EncounterTable"]} read
 * @property {() => string | undefined} replaces The name of the party's table whose place it takes.
 */

/**
 * The tables are read afresh, so that a change made on another screen meanwhile is kept.
 * @param {LiveParty} live
 * @param {Draft[]} drafts
 * @param {string | null} [rolledOn] The table for every check from now on. Null is the land's.
 */
export async function keepTables(live, drafts, rolledOn) {
  const { checks, tables: old } = await live.api.getEncounters();
  /** @type {[string, string][]} */
  const replaced = drafts.flatMap(({ replaces, name }) => {
    const was = replaces();
    return was ? [[was, name()]] : [];
  });
  /** @type {[string, string][]} */
  const renamed = drafts.map(({ was, name }) => [was, name()]);
  const tables = old.map((table) => withNewNames(table, replaced));
  for (const draft of drafts) {
    const found = old.findIndex(({ name }) => isSameName(draft.replaces(), name));
    const index = found < 0 ? tables.length : found;
    tables[index] = withNewNames(draft.read(`encounters.tables[${index}]`), renamed);
  }
  /** @param {string | null | undefined} name */
  const tableFor = (name) =>
    rolledOn === undefined ? (replaced.find(([was]) => isSameName(name, was))?.[1] ?? name) : rolledOn;
  const encounters = { checks: checks.map((check) => ({ ...check, table: tableFor(check.table) })), tables };
  await live.play(live.api.act({ type: "set-encounters", encounters }));
}

/**
 * The choice of what the checks roll on, once there are these new tables. Nothing is shown if there are no checks.
 * @param {LiveParty} live
 * @param {Draft[]} drafts
 */
export function rolledOnChoice(live, drafts) {
  const checks = live.party.encounters?.checks ?? [];
  const named = [...new Set(checks.map(({ table }) => table))];
  const byLand = "The table named after the land";
  const asNow = named.length > 1 ? "Each its own table, as now" : (named[0] ?? byLand);
  /** @type {[Draft | null | undefined, string][]} */
  const choices = [[undefined, asNow]];
  if (asNow !== byLand) choices.push([null, byLand]);
  for (const draft of drafts) choices.push([draft, draft.name() || "This table"]);
  const value = wouldGoUnused(live, drafts) ? drafts[0] : undefined;
  const field = selectField(
    { schema: { nullable: false }, label: "The checks roll on", value, required: true, known: {} },
    choices,
  );
  const select = /** @type {HTMLSelectElement} */ (field.node.querySelector("select"));
  return {
    node: h("div", { hidden: checks.length === 0 }, field.node),
    /** Shows the tables' names as they are now typed. */
    rename() {
      for (const [index, [draft]] of choices.entries()) {
        if (draft) fill(select.options[index], draft.name() || "This table");
      }
    },
    read() {
      const [chosen] = choices[select.selectedIndex];
      return chosen ? chosen.name() : chosen;
    },
  };
}

/**
 * A party's first tables are meant to be rolled on, but the server picks one only if it is named after where the party is.
 * @param {LiveParty} live
 * @param {Draft[]} drafts
 */
function wouldGoUnused({ party: { encounters, route }, rules }, drafts) {
  if (encounters?.table_names.length) return false;
  if (!route) return true;
  /** @type {string[]} */
  const lands = rules.parts.route.shapes.setup.properties.legs.items.properties.land.enum;
  const isLocal = (/** @type {string} */ name) =>
    name
      .toLowerCase()
      .split(/\W+/)
      .some((word) => lands.includes(word)) || route.legs.some((leg) => isSameName(leg.region, name));
  return !drafts.some(({ was }) => isLocal(was));
}
