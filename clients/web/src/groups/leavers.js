/** Choosing who leaves a party and what they take, as a split and a merge both do. */

import { fill, h } from "../dom.js";
import { build } from "../forms/build.js";
import { Fault } from "../forms/fields.js";
import { shape } from "../forms/schema.js";
import { scaleOf } from "../packs/amounts.js";
import { linesOf } from "../rules.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { LiveParty } from "../live.js" */

/** @typedef {{ items?: { id: string, quantity?: number }[] }} Share Supplies without lines have numbers instead. */

const NEEDS = { food: "food", drink: "water" };
export const FOR_GOOD = "Undo can't go back past this.";

/**
 * @param {LiveParty} live
 * @param {Schemas["PartyView"]} party The one that they leave.
 * @param {{ label: string, chosen?: { id: string }[], allTakeAll?: boolean }} options With `allTakeAll`, nothing is
 *   left behind if everybody goes.
 */
export function leaversControl(live, party, { label, chosen = [], allTakeAll = false }) {
  const known = live.knownOf(party);
  const { share } = live.rules.kind.shapes;
  const members = { type: "array", items: { "x-ref": "member" } };
  const who = build({ schema: members, label, value: chosen.map(({ id }) => id), known });
  const what = build({ schema: shape({ supplies: { ...share, "x-label": "What they take" } }), label: "", known });
  const sharing = h("div", { class: "region" });
  const warning = h("div", { class: "region", role: "status" });
  const takeAll = () => allTakeAll && who.read("members").length === party.members.length;
  const update = () => {
    if (takeAll()) fill(sharing);
    else if (!what.node.isConnected) fill(sharing, what.node);
    try {
      const lacking = !takeAll() && lackedBy(who.read("members"), what.read("").supplies ?? {}, party);
      fill(
        warning,
        lacking && h("p", { class: "warning" }, `They take no ${lacking}. Add some under “What they take”.`),
      );
    } catch (error) {
      // Something is half typed, and the form will say what is wrong with it when it is sent.
      if (!(error instanceof Fault)) throw error;
    }
  };
  const node = h("div", { class: "stack", oninput: update }, warning, who.node, sharing);
  update();
  return {
    node,
    /** @returns {{ members?: string[], supplies?: any }} Empty if everybody goes, with everything. */
    read() {
      if (takeAll()) return {};
      const ids = who.read("members");
      if (ids.length === 0) throw new Fault("members", "Choose somebody.");
      return { members: ids, supplies: inLineUnits(what.read("").supplies, party) };
    },
  };
}

/**
 * What the party has and those who leave would take none of, in words.
 * @param {string[]} ids
 * @param {Share} share
 * @param {Schemas["PartyView"]} party
 */
function lackedBy(ids, share, party) {
  const lines = linesOf(party)?.filter(({ quantity }) => quantity > 0);
  if (!lines) return Object.values(share).some((count) => !count) && "supplies";
  const taken = lines.filter(({ id, owner }) => {
    const portion = share.items?.find((each) => each.id === id);
    return portion ? portion.quantity !== 0 : owner && ids.includes(owner);
  });
  const has = (/** @type {typeof lines} */ some, /** @type {string} */ kind) => some.some((line) => line.kind === kind);
  const lacking = Object.entries(NEEDS).filter(([kind]) => has(lines, kind) && !has(taken, kind));
  return lacking.map(([, word]) => word).join(" or ");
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
    const scale = scaleOf(line.unit, party.units);
    // The figure on view is rounded, and stands for the exact one.
    return { id, quantity: quantity === scale.shown(line.quantity) ? line.quantity : scale.meant(quantity) };
  });
  return share && { ...share, items };
}
