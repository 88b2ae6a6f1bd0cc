/** Which events matter most, which were taken back, and what to say of a change. */

import { h } from "./dom.js";
import { ask } from "./forms/form.js";
import { notify } from "./parts.js";
import { counted, HOURS_IN_A_DAY, listed, plain } from "./words.js";

/** @import { Schemas } from "../../js/src/index.js" */
/** @import { LiveParty } from "./live.js" */
/** @typedef {Schemas["Event"]} Event */

export const SEVERITIES = /** @type {const} */ (["fine", "mild", "serious", "critical", "dead"]);
export const ALARMS = ["member.died", "supplies.out", "supplies.low", "schedule.paused"];
const MILESTONES = ["route.arrived", "day.ended"];
// These change nothing in the party, so an undo passes over them.
const NEVER_UNDONE = ["party.undone", "schedule.paused", "note.added"];
const MOST_NOTICED = 3;

/**
 * Lower is graver: a death, another alarm, what the rules did to a member, and then all else.
 * @param {LiveParty} live
 * @param {Event} event
 */
export function gravity(live, { type, member }) {
  if (ALARMS.includes(type)) return type === "member.died" ? 0 : 1;
  return member && type in live.rules.ruleset.events ? 2 : 3;
}

/**
 * @param {Event[]} events Oldest first.
 * @returns {Set<Event>}
 */
export function undoneAmong(events) {
  const undone = new Set();
  let [afterSeq, afterHour] = [Infinity, Infinity];
  for (const event of events.toReversed()) {
    if (!NEVER_UNDONE.includes(event.type) && (event.seq > afterSeq || event.hour > afterHour)) undone.add(event);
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
  if (!nextUndo) return "There is nothing to undo.";
  const hours = party.hour - nextUndo.hour;
  if (hours > 0) return `Undo takes back the last ${stretch(hours).replace(/^1 (\w+)$/, "$1")}.`;
  const undone = undoneAmong(events);
  const first = events.find(
    (event) => event.seq > (nextUndo.after_seq ?? Infinity) && !undone.has(event) && !NEVER_UNDONE.includes(event.type),
  );
  // The screen may be shared with players.
  if (first?.public) return "Undo takes back something secret.";
  return first ? `Undo takes back: ${first.text}` : "Undo takes back the latest change.";
}

/**
 * "2 days and 4 hours".
 * @param {number} hours
 */
export function stretch(hours) {
  const [days, rest] = [Math.floor(hours / HOURS_IN_A_DAY), hours % HOURS_IN_A_DAY];
  return listed([...(days ? [counted(days, "day")] : []), ...(rest ? [counted(rest, "hour")] : [])]);
}

/**
 * A few sentences on a change, with the harm first. No death is left out, nor the day's report.
 * @param {LiveParty} live
 * @param {Schemas["PartyView"]} before
 * @param {Schemas["Change"]} change
 */
export function gist(live, before, { party, events }) {
  const loud = events.filter((event) => event.text && !event.quiet);
  const told = loud.length > 0 ? loud : events.filter((event) => event.text);
  // Of a long stretch, only the last word of each kind still holds, on each member and on food and water.
  const kindOf = (/** @type {Event} */ { type, member, data }) =>
    JSON.stringify([type.replace("supplies.low", "supplies.out"), member, data?.resource]);
  const latest = told.length > MOST_NOTICED ? [...new Map(told.map((each) => [kindOf(each), each])).values()] : told;
  /**
   * @param {Schemas["PartyView"]} party
   * @param {Event} event
   */
  const severity = ({ members }, event) =>
    SEVERITIES.indexOf(members.find(({ id }) => id === event.member)?.severity ?? "fine");
  const harm = (/** @type {Event} */ event) => severity(party, event) - severity(before, event);
  const ranked = latest.toSorted((one, other) => gravity(live, one) - gravity(live, other) || harm(other) - harm(one));
  const deaths = ranked.filter((event) => event.type === "member.died").length;
  const shown = ranked
    .filter((event, index) => index < Math.max(MOST_NOTICED, deaths) || MILESTONES.includes(event.type))
    .map((event) => event.text);
  return shown.length < ranked.length ? [...shown, "There is more in the journal."] : shown;
}

/**
 * @param {LiveParty} live
 * @param {{ party: Schemas["PartyView"], lastSeq: number }} before As they were when the change was asked for.
 * @param {Schemas["Change"]} change
 */
export async function announce(live, before, change) {
  const { party, events } = change;
  if (events.length === 0) return notify(party.version > before.party.version ? [] : ["That changed nothing."]);
  // Events that were here already are the answer to an earlier press, whose reply was lost.
  if (events[0].seq <= before.lastSeq) return notify(["That had gone through already, so it wasn't done twice."]);
  notify(gist(live, before.party, change));
  const warnings = events.flatMap(warningsOf);
  if (warnings.length === 0 || !live.canPlay) return;
  // If this changed nothing, an undo would take back some other change. The journal shows the warnings in any case.
  await live.refresh();
  if (live.nextUndo?.after_seq !== events[0].seq - 1) return;
  ask({
    title: "Is that what you meant?",
    after: warnings.map((warning) => h("p", { class: "warning" }, plain(warning))),
    verb: "No, take it back",
    cancelWord: "Yes, keep it",
    send: () => live.play(live.api.undo({}, { ifMatch: party.version })),
  });
}

/**
 * What the server suspects was misread, such as a score typed for a modifier.
 * @param {Event} event
 * @returns {string[]}
 */
export function warningsOf({ data }) {
  return Array.isArray(data?.warnings) ? data.warnings : [];
}
