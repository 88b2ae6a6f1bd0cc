/** Writing, editing, renaming and removing one table. */

import { openDialog } from "../dialogs.js";
import { form, sayNothingChanged, unchangedTest } from "../forms/form.js";
import { button, note } from "../parts.js";
import { listed } from "../words.js";
import { keepTables, rolledOnChoice } from "./keeping.js";
import { isSameName, rollsOn } from "./names.js";
import { tableControl } from "./table-fields.js";

/** @import { LiveParty } from "../live.js" */

/**
 * @param {LiveParty} live
 * @param {string} [name] Without one, it is a new table.
 */
export async function editTable(live, name) {
  const table = name
    ? (await live.api.getEncounters()).tables.find((each) => each.name === name)
    : { name: "", rows: [] };
  if (!table) throw new Error(`${name} has been removed or renamed meanwhile.`);
  const fields = tableControl(live, table);
  const draft = { ...fields, was: table.name, replaces: () => name };
  const rolledOn = name ? undefined : rolledOnChoice(live, [draft]);
  fields.node.addEventListener("input", () => rolledOn?.rename());
  const isAsItWas = unchangedTest(() => fields.read(""));
  openDialog(name ? "Edit the table" : "Write a table", (close) => {
    const save = async () => {
      if (isAsItWas()) sayNothingChanged();
      else await keepTables(live, [draft], rolledOn?.read());
      close();
    };
    const content = [name && namedOnTheRoad(live, name), fields.node, rolledOn?.node];
    const node = form(content, "Save", save, { known: live.known, cancel: close });
    node.classList.add("journey-editor");
    if (name)
      node.lastElementChild?.append(button("Remove", () => removeTable(live, name).then(close), { class: "quiet" }));
    return node;
  });
}

/**
 * Checks and rows follow a new name. Legs can't, since changing them would start the road afresh.
 * @param {LiveParty} live
 * @param {string} name
 */
function namedOnTheRoad({ party: { route } }, name) {
  const isNamed = route?.ahead.some((leg) => isSameName(leg.encounters?.table, name));
  return isNamed && note("The road ahead names this table. If you rename or remove it, choose its table again there.");
}

/**
 * @param {LiveParty} live
 * @param {string} name
 */
async function removeTable(live, name) {
  const whole = await live.api.getEncounters();
  const tables = whole.tables.filter((table) => table.name !== name);
  const needing = tables.filter((table) => rollsOn(table, name)).map((table) => table.name);
  if (needing.length > 0) throw new Error(`Rows of ${listed(needing)} roll on this table. Change those first.`);
  const checks = whole.checks.map((check) => (check.table === name ? { ...check, table: null } : check));
  await live.play(live.api.act({ type: "set-encounters", encounters: { checks, tables } }));
}
