/** What the party carries, however it is counted. */

import { h } from "../dom.js";
import { described, without } from "../forms/schema.js";
import { button, facts, note, openDialog, panel, row } from "../parts.js";
import { linesOf } from "../rules.js";
import { capital, counted, listed } from "../words.js";
import { actionButton, actionTypesOf, fieldFor } from "./actions.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { LiveParty } from "../live.js" */

/** @param {LiveParty} live */
export function suppliesPanel(live) {
  const { view } = live.rules.kind.shapes;
  const rare = Object.keys(view.properties).filter((name) => view.properties[name]["x-rare"]);
  const shown = without(view, "food_days", "water_days", "items", ...rare);
  const body = live.region(
    () => ({ supplies: live.party.supplies, names: live.party.members.map(({ name }) => name) }),
    ({ supplies }) => [stock(live), facts(described(shown, supplies))],
  );
  const actionTypes = actionTypesOf(live.rules.kind).filter((actionType) => !fieldFor(actionType, "line"));
  return panel(
    "Supplies",
    null,
    body,
    live.canPlay && row(actionTypes.map((actionType) => actionButton(live, actionType))),
  );
}

/** @param {LiveParty} live */
function stock(live) {
  const lines = linesOf(live.party);
  if (!lines) return null;
  if (lines.length === 0) return note("The packs are empty.");
  const entries = lines.map((line) => {
    const label = capital(line.label);
    const opener = { class: "opener", "aria-haspopup": "dialog" };
    const name = live.canPlay ? button(label, () => openLine(live, line), opener) : h("span", {}, label);
    const remarks = remarksOn(live, line);
    return h("li", {}, name, h("strong", {}, counted(line.quantity, line.unit)), remarks && note(remarks));
  });
  return h("ul", { class: "stock" }, entries);
}

/**
 * @param {LiveParty} live
 * @param {Schemas["LineView"]} line
 */
function remarksOn({ party }, line) {
  const nameOf = (/** @type {string} */ id) => party.members.find((member) => member.id === id)?.name ?? id;
  const remarks = [
    line.owner && `${nameOf(line.owner)}'s`,
    line.for && `only for ${listed(line.for.map(nameOf)) || "nobody"}`,
    line.reserved && "reserved",
    line.spoils_in_days && `spoils in ${counted(line.spoils_in_days, "day")}`,
  ];
  return capital(remarks.filter(Boolean).join(" · "));
}

/**
 * @param {LiveParty} live
 * @param {Schemas["LineView"]} line
 */
function openLine(live, line) {
  const name = capital(line.label);
  const actionTypes = actionTypesOf(live.rules.kind).filter((actionType) => fieldFor(actionType, "line"));
  const find = () => linesOf(live.party)?.find(({ id }) => id === line.id);
  openDialog(name, (close) =>
    live.region(find, (now) => {
      if (!now) return h("p", {}, "It is no longer in the packs.");
      return [
        h("p", {}, [counted(now.quantity, now.unit), remarksOn(live, now)].filter(Boolean).join(" · ")),
        row(
          actionTypes.map((actionType) =>
            actionButton(live, actionType, { ref: "line", id: now.id, name, now }, close),
          ),
        ),
      ];
    }),
  );
}
