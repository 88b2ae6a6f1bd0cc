/** Choosing who leaves a party and what they take, as a split and a merge both do. */

import { fill, h } from "../dom.js";
import { build } from "../forms/build.js";
import { Fault } from "../forms/fields.js";
import { shape } from "../forms/schema.js";
import { linesOf } from "../rules.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { LiveParty } from "../live.js" */

export const FOR_GOOD = "Undo can't go back past this.";

/**
 * @param {LiveParty} live
 * @param {Schemas["PartyView"]} party The one that they leave.
 * @param {{ label: string, together?: boolean }} options With `together`, it starts with everybody, who take it all.
 */
export function leaversControl(live, party, { label, together = false }) {
  const known = live.knownOf(party);
  const { share } = live.rules.kind.shapes;
  const ids = party.members.map(({ id }) => id);
  const members = { type: "array", items: { "x-ref": "member" } };
  const who = build({ schema: members, label, value: together ? ids : [], known });
  const what = build({ schema: shape({ supplies: { ...share, "x-label": "What they take" } }), label: "", known });
  const sharing = h("div", { class: "region" });
  const warning = h("div", { class: "region", role: "status" });
  const takeAll = () => together && who.read("members").length === ids.length;
  const update = () => {
    if (takeAll()) fill(sharing);
    else if (!what.node.isConnected) fill(sharing, what.node);
    const theirs = linesOf(party)?.some(({ owner }) => who.read("members").includes(owner));
    const bare = !takeAll() && Object.keys(share.properties).length > 0 && !takesAnything(what);
    const words = theirs ? "They take only what they own." : "They take no supplies.";
    fill(warning, bare && h("p", { class: "warning" }, `${words} Add some under “What they take”.`));
  };
  const node = h("div", { class: "stack", oninput: update, onclick: update }, warning, who.node, sharing);
  update();
  return {
    node,
    /** @returns {{ members?: string[], supplies?: any }} Empty if everybody goes together. */
    read() {
      if (takeAll()) return {};
      const chosen = who.read("members");
      if (chosen.length === 0) throw new Fault("members", "Choose somebody.");
      return { members: chosen, ...what.read("") };
    },
  };
}

/** @param {import("../forms/fields.js").Control} share */
function takesAnything(share) {
  try {
    return Object.values(share.read("").supplies ?? {}).some((each) => each.length ?? each);
  } catch (error) {
    // Something is half typed, and the form will say what is wrong with it when it is sent.
    if (error instanceof Fault) return true;
    throw error;
  }
}
