/** Which events matter most, and what to say of a change. */

import { h } from "./dom.js";
import { ask, sayNothingChanged } from "./forms/form.js";
import { notify } from "./parts.js";
import { SEVERITIES } from "./rules.js";
import { plain } from "./words.js";

/** @import { Schemas } from "../../js/src/index.js" */
/** @import { LiveParty } from "./live.js" */
/** @typedef {Schemas["Event"]} Event */

const MOST_NOTICED = 3;
const JOURNAL_ON_VIEW_PX = 160;

/**
 * Lower is graver: a death, another alarm, what the rules did to a member, and then all else.
 * @param {Event} event
 */
export function gravity({ importance }) {
  return { death: 0, alarm: 1, health: 2 }[/** @type {string} */ (importance)] ?? 3;
}

/** @param {Event} event */
export function isAlarm(event) {
  return gravity(event) < 2;
}

/**
 * A few sentences on a change, with the harm first. No death is left out, nor the day's report.
 * @param {Schemas["PartyView"]} before
 * @param {Schemas["Change"]} change
 */
export function gist(before, { party, events }) {
  const loud = events.filter((event) => event.text && !event.quiet);
  const told = loud.length > 0 ? loud : events.filter((event) => event.text);
  // Of a long stretch, only the last word of each kind still holds, on each member, each line, and food and water.
  const kindOf = (/** @type {Event} */ event) =>
    JSON.stringify([
      (isAlarm(event) && event.data?.resource) || [event.type, event.data?.resource],
      event.member,
      event.data?.id,
    ]);
  const latest = told.length > MOST_NOTICED ? [...new Map(told.map((each) => [kindOf(each), each])).values()] : told;
  /**
   * @param {Schemas["PartyView"]} party
   * @param {Event} event
   */
  const severity = ({ members }, event) =>
    SEVERITIES.indexOf(members.find(({ id }) => id === event.member)?.severity ?? "fine");
  const harm = (/** @type {Event} */ event) => severity(party, event) - severity(before, event);
  const ranked = latest.toSorted(
    (one, other) => gravity(one) - gravity(other) || harm(other) - harm(one) || one.seq - other.seq,
  );
  const deaths = ranked.filter((event) => event.importance === "death").length;
  const shown = ranked
    .filter(
      (event, index) =>
        index < Math.max(MOST_NOTICED, deaths) || event.importance === "milestone" || event.type === "day.ended",
    )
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
  if (events.length === 0) return party.version > before.party.version ? notify([]) : sayNothingChanged();
  // Events that were here already are the answer to an earlier press, whose reply was lost.
  if (events[0].seq <= before.lastSeq) return notify(["That had gone through already, so it wasn't done twice."]);
  tell(before.party, change);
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
 * Where the journal is on view, it has said all this already, and only an alarm is worth covering the page for.
 * @param {Schemas["PartyView"]} before
 * @param {Schemas["Change"]} change
 */
function tell(before, change) {
  if (!isJournalOnView()) return notify(gist(before, change));
  const alarms = change.events.filter(isAlarm);
  if (alarms.length > 0) notify(gist(before, { ...change, events: alarms }));
  else notify(gist(before, change), "unseen");
}

/** Whether a good part of its latest entries can be seen. */
function isJournalOnView() {
  const entries = document.querySelector(".journal .scroll");
  if (!entries || entries.scrollTop > 0) return false;
  const { top } = entries.getBoundingClientRect();
  return top >= 0 && top + JOURNAL_ON_VIEW_PX <= innerHeight;
}

/**
 * What the server suspects was misread, such as a score typed for a modifier.
 * @param {Event} event
 * @returns {string[]}
 */
export function warningsOf({ data }) {
  return Array.isArray(data?.warnings) ? data.warnings : [];
}
