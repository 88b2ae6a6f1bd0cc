/** A member's named afflictions: how long each has to run, and a way to cure it. */

import { HOURS_IN_A_DAY } from "../../../js/src/game-time.js";
import { h } from "../dom.js";
import { button } from "../parts.js";
import { counted } from "../words.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { LiveParty } from "../live.js" */

/**
 * @param {LiveParty} live
 * @param {Schemas["MemberView"]} member
 */
export function afflictions(live, member) {
  if (!member.alive || member.afflictions.length === 0) return null;
  const rows = member.afflictions.map(({ name, until_hour: until }) => {
    const cure = () => live.play(live.api.act({ type: "cure", member: member.id, name }));
    return h(
      "li",
      {},
      h("span", {}, name, " ", h("span", { class: "note" }, until ? timeLeft(until - live.party.hour) : "until cured")),
      live.canPlay && button("Cure", cure, { class: "small", "aria-label": `Cure ${member.name} of ${name}` }),
    );
  });
  return h("ul", { class: "afflictions" }, rows);
}

/** @param {number} hours */
function timeLeft(hours) {
  return `${hours < 2 * HOURS_IN_A_DAY ? counted(hours, "hour") : counted(Math.round(hours / HOURS_IN_A_DAY), "day")} left`;
}
