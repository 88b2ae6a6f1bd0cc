/** What the party carries, however it is counted. */

import { described, without } from "../forms/schema.js";
import { ownDice } from "../house/usage.js";
import { askToAdd } from "../packs/adding.js";
import { partyPacks } from "../packs/packs.js";
import { button, facts, panel, row } from "../parts.js";
import { linesOf } from "../rules.js";
import { actionButton, actionTypesOf, fieldFor } from "./actions.js";

/** @import { LiveParty } from "../live.js" */

/** @param {LiveParty} live */
export function suppliesPanel(live) {
  const { view } = live.rules.kind.shapes;
  const rare = Object.keys(view.properties).filter((name) => view.properties[name]["x-rare"]);
  const shown = without(view, "food_days", "water_days", "fodder_days", "items", ...rare);
  const settings = live.region(() => [facts(described(shown, live.party.supplies)), ownDice(live.party.supplies)]);
  const itemised = Boolean(linesOf(live.party));
  // What is done to one line is offered on that line, and adding has a form of its own.
  const actionTypes = actionTypesOf(live.rules.kind).filter(
    (each) => each.type !== "add-stock" && !fieldFor(each, "line"),
  );
  actionTypes.push(...actionTypesOf(live.rules.ruleset).filter(({ type }) => type === "lose"));
  const add = itemised && live.canPlay && button("Add supplies", () => askToAdd(live), { class: "small" });
  const actions = live.canPlay && row(actionTypes.map((actionType) => actionButton(live, actionType)));
  const node = panel("Supplies", add, itemised && partyPacks(live), settings, actions);
  node.classList.add("supplies");
  return node;
}
