/** What has happened, latest first, with every roll. What changed nothing is folded away. */

import { clockAt, HOURS_IN_A_DAY } from "../../../js/src/game-time.js";
import { h } from "../dom.js";
import { host } from "../host.js";
import { gravity, isAlarm, warningsOf } from "../news.js";
import { button, fold, note, panel } from "../parts.js";
import { capital, counted, figure, plain, signed } from "../words.js";
import { actionButton } from "./actions.js";
import { undoneAmong } from "./undo.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { Content } from "../dom.js" */
/** @import { LiveParty } from "../live.js" */

/** @typedef {{ event: Schemas["Event"], hour: number, undone: boolean }} Entry */
/** @typedef {{ day: number, entries: Entry[] }} Day Its entries are latest first. */
/** @typedef {(key: string, summary: string, content: Content) => HTMLElement} Folder */

const FEWEST_DAYS_FOLDED = 3;

/** @param {LiveParty} live */
export function journalPanel(live) {
  const folded = rememberingFolds();
  const draw = () => [
    live.events.length === 0 && note("Nothing has happened yet."),
    foldableRuns(byDay(live.events)).flatMap((days) => {
      const drawn = days.map((day) => daySection(live, day, folded));
      const numbers = [...new Set(days.map(({ day }) => day))];
      if (numbers.length < FEWEST_DAYS_FOLDED) return drawn;
      const fate = isTakenBack(days[0]) ? "were taken back" : "passed quietly";
      const summary = `Days ${Math.min(...numbers)} to ${Math.max(...numbers)} ${fate}`;
      return folded(`days ${days[days.length - 1].entries[0].event.seq}`, summary, drawn);
    }),
    live.hasEarlier && button("Show earlier", () => live.showEarlier(), { class: "small" }),
  ];
  const scroll = h("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": "Entries, latest first" });
  const made = panel(
    "Journal",
    live.canPlay && actionButton(live, { type: "note", schema: live.rules.ruleset.actions.note }),
    live.region(draw, scroll),
  );
  made.classList.add("journal");
  return made;
}

/**
 * Makes folds that stay open when the journal is drawn again.
 * @returns {Folder}
 */
function rememberingFolds() {
  /** @type {Map<string, HTMLDetailsElement>} */
  const made = new Map();
  return (key, summary, content) => {
    const details = fold(summary, content);
    details.open = made.get(key)?.open ?? false;
    made.set(key, details);
    return details;
  };
}

/** @param {Schemas["Event"][]} events */
function byDay(events) {
  const undone = undoneAmong(events);
  /** @type {Day[]} */
  const days = [];
  for (const event of events.toReversed()) {
    // To players, a secret event has no text.
    if (!event.text) continue;
    const { day } = event;
    const hour = event.hour - (day - 1) * HOURS_IN_A_DAY;
    if (days.at(-1)?.day !== day) days.push({ day, entries: [] });
    days.at(-1)?.entries.push({ event, hour, undone: undone.has(event) });
  }
  return days;
}

/** @param {Day} day */
function isTakenBack({ entries }) {
  return entries.every(({ event, undone }) => undone || event.type === "party.undone");
}

/**
 * Each day alone, but for runs of days that were taken back, or on which nothing of note happened. The latest day to
 * have ended is in no quiet run.
 * @param {Day[]} days
 */
function foldableRuns(days) {
  const lastEnded = days.findIndex(({ entries }) => entries.some(({ event }) => event.type === "day.ended"));
  const quiet = days.map(
    ({ entries }, index) =>
      index > lastEnded &&
      entries.every(({ event, undone }) => !undone && (event.quiet || event.importance === "routine")),
  );
  const kinds = days.map((day, index) => (isTakenBack(day) ? "taken back" : quiet[index] && "quiet"));
  return runsOf(days, (index) => kinds[index] !== false && kinds[index] === kinds[index - 1]);
}

/**
 * @template Item
 * @param {Item[]} items
 * @param {(index: number) => boolean} joins Whether an item belongs with the one before it.
 */
function runsOf(items, joins) {
  /** @type {Item[][]} */
  const runs = [];
  for (const [index, item] of items.entries()) {
    if (index > 0 && joins(index)) runs[runs.length - 1].push(item);
    else runs.push([item]);
  }
  return runs;
}

/**
 * @param {LiveParty} live
 * @param {Day} day
 * @param {Folder} folded
 */
function daySection(live, { day, entries }, folded) {
  const ended = entries.find(({ event }) => event.type === "day.ended");
  const date = ended?.event.data?.date ?? (day === clockAt(live.party.hour).day && live.party.date?.text);
  const loud = entries.filter(({ event }) => !event.quiet);
  const quiet = entries.filter(({ event }) => event.quiet);
  const small = quiet.every(({ event }) => event.rolls?.length && !event.data?.company)
    ? `${counted(quiet.length, "check")} changed nothing`
    : counted(quiet.length, "small thing");
  return h(
    "div",
    {},
    h("h3", {}, `Day ${day}${date ? ` · ${date}` : ""}`),
    loud.length > 0 && list(live, harmFirst(loud)),
    quiet.length > 0 && folded(`rolls ${quiet.at(-1)?.event.seq}`, small, list(live, quiet)),
  );
}

/**
 * Sorts what the rules did within one hour. An edit keeps its place, or a death would stand above its revival.
 * @param {Entry[]} entries
 */
function harmFirst(entries) {
  const grave = (/** @type {Entry} */ { event }) => gravity(event);
  const byRules = (/** @type {Entry} */ entry) => grave(entry) < 3 || entry.event.type === "day.ended";
  /** @param {number} index */
  const joins = (index) => {
    const [above, entry] = [entries[index - 1], entries[index]];
    return above.hour === entry.hour && byRules(above) && byRules(entry);
  };
  return runsOf(entries, joins).flatMap((run) => run.toSorted((one, other) => grave(one) - grave(other)));
}

/**
 * @param {LiveParty} live
 * @param {Entry[]} entries
 */
function list(live, entries) {
  const items = entries.map(({ event, hour, undone }, index) => {
    const above = entries[index - 1];
    const { text } = event;
    const words = undone ? [h("s", {}, text), " (undone)"] : isAlarm(event) ? h("strong", {}, text) : text;
    const written = event.type === "note.added";
    const about = written && live.party.members.find(({ id }) => id === event.member)?.name;
    const signs = written || above?.hour !== hour || above.event.by !== event.by;
    // Nearly every day has a hidden roll, which is worth a remark only where players can look.
    const secrecy = event.public?.text === text ? host.isServer && "Partly secret from players" : "Secret from players";
    const remarks = [about, event.public && !event.public.known && secrecy, signs && event.by && `By ${event.by}`];
    return h(
      "li",
      { class: undone && "undone" },
      h("span", { class: "hour" }, above?.hour !== hour && `${hour}h`),
      h(
        "div",
        {},
        h("p", { class: written && "written" }, words),
        !undone &&
          warningsOf(event)
            .filter((warning) => warning !== text)
            .map((warning) => h("p", { class: "warning" }, plain(warning))),
        event.rolls?.map(roll),
        remarks.some(Boolean) && h("p", { class: "remarks" }, remarks.filter(Boolean).join(" · ")),
      ),
    );
  });
  return h("ol", {}, items);
}

/** @param {Schemas["Roll"]} roll */
function roll({ purpose, dice, faces, bonus, total, target, each }) {
  return h(
    "p",
    { class: "roll" },
    `${capital(purpose.replace(/[_-]/g, " "))}, ${dice}: `,
    faces.flatMap((face) => [h("span", { class: "die" }, face), " "]),
    bonus !== 0 && `${signed(bonus)} `,
    !each && (bonus !== 0 || faces.length > 1) && `= ${figure(total)} `,
    target !== null && `${each ? "each " : ""}against ${figure(target)}`,
  );
}
