/**
 * Exhaustion in dnd5e 5 and 6.
 *
 * The level in play is that of an effect. Writing the actor's stored level makes the system edit that effect a moment
 * later, in the same browser. Version 6 also edits the effect by itself, which leaves the stored level stale. So the
 * stored level is believed only while a write of the module's own is on its way to the effect.
 */

/** @import { Character, Tally } from "../types.js" */

import { clamp } from "./common.js";

export const EXHAUSTION = "system.attributes.exhaustion";
const WRITING = "flags.waterskin.exhausting";
const LEVELS = 6;

/**
 * @param {Character} actor
 * @returns {number}
 */
function inPlay(actor) {
  return actor.system.attributes?.exhaustion ?? 0;
}

/**
 * The level that the module wrote, if the effect hasn't followed yet.
 * @param {Character} actor
 */
function onItsWay(actor) {
  const write = actor.flags.waterskin?.exhausting;
  return write?.from === inPlay(actor) && write.to === actor._source.system.attributes?.exhaustion
    ? write.to
    : undefined;
}

/** @param {Character} actor */
export function exhaustion(actor) {
  return onItsWay(actor) ?? inPlay(actor);
}

/** @type {Tally} */
export const exhaustionTally = {
  owed: (actor, { status }) => Math.max(status.exhaustion - exhaustion(actor), 0),
  down: (actor) => Math.max(inPlay(actor), exhaustion(actor)) >= LEVELS,
  marksDead: true,
  apply(actor, levels) {
    // Version 6 moves the effect by the difference, so a second write now would count the first one's again.
    if (onItsWay(actor) !== undefined) return null;
    const from = inPlay(actor);
    const to = clamp(from + levels, 0, LEVELS);
    if (to === from) return { changes: actor.flags.waterskin?.exhausting ? { [WRITING]: null } : {}, held: 0 };
    // A stale stored level may equal the new one, and the system acts only on a level that the update holds.
    return { changes: { [EXHAUSTION]: to, [WRITING]: { from, to } }, held: 0, undiffed: true };
  },
  async mend(actor) {
    const level = onItsWay(actor);
    if (level !== undefined) await actor.update({ [EXHAUSTION]: level }, { diff: false });
  },
};
