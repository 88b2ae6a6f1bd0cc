/** What an undo has taken back, and what the next one would. */

import { stretch } from "../words.js";

/** @import { LiveParty } from "../live.js" */
/** @typedef {import("../../../js/src/index.js").Schemas["Event"]} Event */

/**
 * @param {Event[]} events Oldest first.
 * @returns {Set<Event>}
 */
export function undoneAmong(events) {
  const undone = new Set();
  let [afterSeq, afterHour] = [Infinity, Infinity];
  for (const event of events.toReversed()) {
    if (event.undoable && (event.seq > afterSeq || event.hour > afterHour)) undone.add(event);
    if (event.type !== "party.undone") continue;
    const after = event.data?.after_seq;
    // An undo from an earlier release has no `after_seq`, and shows only where it turned the clock back.
    if (typeof after === "number") afterSeq = Math.min(afterSeq, after);
    else afterHour = Math.min(afterHour, event.hour);
  }
  return undone;
}

/**
 * What an undo would take back, in words.
 * @param {LiveParty} live
 */
export function undoWords({ nextUndo, party, events }) {
  if (nextUndo === undefined) return "";
  if (!nextUndo) return "There is nothing to undo.";
  if (nextUndo.refusal) return nextUndo.refusal;
  if ((nextUndo.changes ?? 1) > 1) return `Undo takes back ${nextUndo.changes} changes by players, all at once.`;
  const hours = party.hour - nextUndo.hour;
  if (hours > 0) return `Undo takes back the last ${stretch(hours).replace(/^1 (\w+)$/, "$1")}.`;
  const undone = undoneAmong(events);
  const [first, ...rest] = events.filter(
    (event) => event.seq > (nextUndo.after_seq ?? Infinity) && !undone.has(event) && event.undoable,
  );
  // The screen may be shared with players, so it says no more than they were told.
  const text = (first?.public ?? first)?.text;
  if (!text) return "Undo takes back the latest change.";
  const alike = rest.filter(({ type }) => type === first.type).length;
  return alike > 0 ? `Undo takes back ${alike + 1} entries, from: ${text}` : `Undo takes back: ${text}`;
}
