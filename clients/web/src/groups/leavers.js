/** Choosing who leaves a party and what they take, as a split and a merge both do. */

import { fill, h } from "../dom.js";
import { build } from "../forms/build.js";
import { Fault, tickField } from "../forms/fields.js";
import { shape } from "../forms/schema.js";
import { scaleOfLine } from "../packs/amounts.js";
import { linesOf } from "../rules.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { LiveParty } from "../live.js" */

/** @typedef {{ items?: { id: string, quantity?: number }[] }} Share Supplies without lines have numbers instead. */

export const FOR_GOOD = "This can't be undone, and nor can anything before it.";
export const UNDOABLE = "Undo takes this back, until either group changes.";

/**
 * @param {LiveParty} live
 * @param {Schemas["PartyView"]} party The one that they leave.
 * @param {{ label: string, chosen?: { id: string }[], allTakeAll?: boolean }} options With `allTakeAll`, nothing is
 *   left behind if everybody goes.
 */
export function leaversControl(live, party, { label, chosen = [], allTakeAll = false }) {
  const members = { type: "array", items: { "x-ref": "member" } };
  const who = build({ schema: members, label, value: chosen.map(({ id }) => id), known: live.knownOf(party) });
  const fair = tickField({ schema: {}, label: "They take their share of the supplies", value: true, known: {} });
  const what = suppliesControl(live, party, "What they take");
  const choice = h("div", { class: "stack" }, fair.node);
  const sharing = h("div", { class: "region" });
  const takeAll = () => allTakeAll && who.read("members").length === party.members.length;
  const update = () => {
    if (takeAll() || !canHandOver(live)) fill(sharing);
    else if (!choice.isConnected) fill(sharing, choice);
    if (fair.read("supplies")) what.node.remove();
    else if (!what.node.parentNode) choice.append(what.node);
  };
  update();
  return {
    node: h("div", { class: "stack", oninput: update }, who.node, sharing),
    /** @returns {{ members?: string[], supplies?: any }} Empty if everybody goes, with everything. */
    read() {
      if (takeAll()) return {};
      const ids = who.read("members");
      if (ids.length === 0) throw new Fault("members", "Choose somebody.");
      return { members: ids, supplies: fair.read("supplies") ? "share" : what.read() };
    },
  };
}

/**
 * Some kinds of supplies, such as ration points, move only with members.
 * @param {LiveParty} live
 */
export function canHandOver(live) {
  return Object.keys(live.rules.kind.shapes.share.properties ?? {}).length > 0;
}

/**
 * @param {LiveParty} live
 * @param {Schemas["PartyView"]} party The one that they come from.
 * @param {string} label
 */
export function suppliesControl(live, party, label) {
  const schema = shape({ supplies: { ...live.rules.kind.shapes.share, "x-label": label } });
  const { node, read } = build({ schema, label: "", known: live.knownOf(party) });
  return { node, read: () => inLineUnits(read("").supplies, party) };
}

/**
 * Quantities are typed in the party's units, as the lines are shown, and sent in each line's own.
 * @param {Share | undefined} share
 * @param {Schemas["PartyView"]} party
 */
function inLineUnits(share, party) {
  const items = share?.items?.map(({ id, quantity }) => {
    const line = linesOf(party)?.find((each) => each.id === id);
    if (!line || quantity === undefined) return { id };
    const scale = scaleOfLine(line, party.units);
    // The figure on view is rounded, and stands for the exact one.
    return { id, quantity: quantity === scale.shown(line.quantity) ? line.quantity : scale.meant(quantity) };
  });
  return share && { ...share, items };
}
