/** A member's named afflictions: how long each has to run, and a way to cure it. */

import { h } from "../dom.js";
import { button } from "../parts.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { LiveParty } from "../live.js" */

/**
 * @param {LiveParty} live
 * @param {Schemas["MemberView"]} member
 */
export function afflictions(live, member) {
  if (!member.alive || member.afflictions.length === 0) return null;
  const rows = member.afflictions.map(({ name, lasts }) => {
    const cure = () => live.play(live.api.act({ type: "cure", member: member.id, name }));
    return h(
      "li",
      {},
      h("span", {}, name, " ", h("span", { class: "note" }, lasts)),
      live.canPlay && button("Cure", cure, { class: "small", "aria-label": `Cure ${member.name} of ${name}` }),
    );
  });
  return h("ul", { class: "afflictions" }, rows);
}
