/** The encounter that has stopped the clock, and carrying on from it. */

import { clockAt, HOURS_IN_A_DAY } from "../../../js/src/game-time.js";
import { h } from "../dom.js";
import { button, note, row } from "../parts.js";
import { undoneAmong } from "../play/undo.js";
import { computed } from "../regions.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { LiveParty } from "../live.js" */

/** @param {LiveParty} live */
export function interruptionCard(live) {
  /** @type {number | undefined} */
  let shownHour;
  return live.region(() => {
    const { interrupted } = live.party;
    const isNew = interrupted?.hour !== shownHour;
    shownHour = interrupted?.hour;
    if (!interrupted) return null;
    const node = card(live, interrupted);
    // On a phone, the button that led to it may be a screen further down.
    if (isNew) queueMicrotask(() => node.scrollIntoView({ block: "nearest" }));
    return node;
  });
}

/**
 * @param {LiveParty} live
 * @param {Schemas["Interruption"]} interrupted
 */
function card(live, interrupted) {
  const { day, hour } = clockAt(interrupted.hour);
  const weather = live.party.weather?.today.text;
  const { tables, latest } = computed(() => rollsAt(live, interrupted.hour));
  const again = tables.map((table) =>
    button(tables.length > 1 ? `Roll again on ${table}` : "Roll again", () => rollOn(live, table)),
  );
  return h(
    "section",
    { class: "panel interruption", "aria-label": "The encounter" },
    h("h2", {}, `Day ${day}, hour ${hour}`),
    h("p", { class: "told" }, interrupted.text),
    latest && h("p", { class: "told second-try" }, latest),
    weather && note(weather),
    row(
      button("Carry on", () => carryOn(live, interrupted), { class: "primary" }),
      again,
    ),
  );
}

/**
 * The events of this hour that still stand.
 * @param {LiveParty} live
 * @param {number} hour
 * @param {string} type
 */
function eventsAt({ events }, hour, type) {
  const undone = undoneAmong(events);
  return events.filter((event) => event.type === type && event.hour === hour && !undone.has(event));
}

/**
 * The tables that this hour's checks led to, and what the latest second try gave.
 * @param {LiveParty} live
 * @param {number} hour
 */
function rollsAt(live, hour) {
  const rolled = eventsAt(live, hour, "encounter.rolled");
  const hit = rolled.filter(({ data }) => data?.checked).map(({ data }) => data?.table);
  const { table_names: names = [], checks = [] } = live.party.encounters ?? {};
  const still = names.filter((name) => hit.includes(name));
  return {
    // The table may have been renamed since, or pasted only now.
    tables: still.length > 0 ? still : names.filter((name) => checks.some(({ table }) => table === name)),
    latest: rolled.findLast(({ data }) => !data?.checked)?.text,
  };
}

/**
 * @param {LiveParty} live
 * @param {string} table
 */
export function rollOn(live, table) {
  return live.play(live.api.act({ type: "roll-table", table }));
}

/**
 * What an encounter cut short, and then any later steps of its batch.
 * @param {Schemas["Interruption"]["resume"]} resume
 * @returns {any[]}
 */
function stepsOf(resume) {
  return resume.type === "batch" ? resume.actions : [resume];
}

/**
 * A day, or the rest of one that an encounter cut short, so that days go on ending at the same hour.
 * @param {LiveParty["party"]} party
 */
export function aDay({ hour, interrupted }) {
  const { to_hour: end = hour } = interrupted ? stepsOf(interrupted.resume)[0] : {};
  const rest = (end - hour) % HOURS_IN_A_DAY;
  return rest > 0 ? { to_hour: hour + rest } : { days: 1 };
}

/**
 * @param {LiveParty} live
 * @param {Schemas["Interruption"]} interrupted
 */
async function carryOn(live, { hour, resume }) {
  const { schedule, party } = live;
  // The page's own switch says whether the table rolls the rest.
  const steps = stepsOf(resume).map(({ table_dice: _, ...step }) => step);
  const rest = steps.length > 1 ? { type: "batch", actions: steps } : steps[0];
  const scheduleFinishes = schedule?.paused && schedule.tick_ends_at_hour === rest.to_hour;
  // An encounter in a tick's last hour leaves none of the tick to finish, but has paused the schedule all the same.
  const pausedHere =
    schedule?.paused && eventsAt(live, hour, "schedule.paused").some(({ data }) => data?.cause === "halted");
  // Another screen may have carried on already, and a hex would then be crossed twice.
  if (!scheduleFinishes) await live.play(live.api.act(rest, { ifMatch: party.version }));
  if (scheduleFinishes || pausedHere) {
    const resumed = /** @type {Schemas["NewSchedule"]} */ ({ ...schedule, paused: false });
    live.showSchedule(await live.api.setSchedule(resumed));
  }
}
