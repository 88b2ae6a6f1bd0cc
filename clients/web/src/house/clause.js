/** The form for one of a house rule's rules. */

import { fill, h } from "../dom.js";
import { control, ticksField } from "../forms/fields.js";
import { fold } from "../parts.js";
import { capital } from "../words.js";
import { choice, field, formula, measure, readEach, saveControl, side } from "./controls.js";

/** @import { Control } from "../forms/fields.js" */
/** @import { Units } from "../words.js" */
/** @import { TrackRow } from "./track.js" */

/** @type {[string, string][]} */
const STATES = [
  ["hungry", "Hungry"],
  ["thirsty", "Thirsty"],
  ["deprived", "Hungry or thirsty"],
  ["fed", "Fed"],
  ["watered", "Watered"],
  ["provided", "Fed and watered"],
  ["rested", "Fed, watered and rested"],
  ["sleepless", "Without sleep"],
  ["cold", "Out in the cold"],
  ["hot", "Out in the heat"],
  ["exposed", "Without shelter"],
  ["active", "Not resting"],
];
/** @type {[string, string][]} */
const WHENS = [...STATES, ["forced-march", "Marching past 8 hours"], ["always", "Alive"]];
/** @type {[string, string][]} */
const PERIODS = [
  ["days", "Days"],
  ["hours", "Hours"],
];
export const DEGREES = { minimum: -238, maximum: 302 };

/**
 * @param {Record<string, any> | undefined} given
 * @param {() => TrackRow[]} tracks As they now stand in the form.
 * @param {Units} units
 */
export function clauseRow(given, tracks, units) {
  const clause = given ?? { when: "hungry" };
  /** @param {string} label @param {string[]} value */
  const states = (label, value) => ticksField({ schema: {}, label, value, known: {} }, STATES);
  const own = {
    when: choice("When a member is", WHENS, clause.when),
    below_f: measure("below_f", { ...DEGREES, "x-label": "Colder than, °F" }, clause.below_f ?? 40, units),
    above_f: measure("above_f", { ...DEGREES, "x-label": "Hotter than, °F" }, clause.above_f ?? 90, units),
    after_days: formula("Free days at first", clause.after_days),
    after_hours: formula("Free hours at first", clause.after_hours),
    save: saveControl("Save, if any", clause.save),
    change: changesControl(clause.change ?? {}, tracks),
    blocks_healing: field("No healing meanwhile", { type: "boolean" }, clause.blocks_healing),
    or_when: states("Or when they are", clause.or_when),
    unless: states("Unless they are", clause.unless),
    only_if: formula("Only if", clause.only_if, { example: "fatigue >= 3" }),
    below: field("Short means under", { type: "number", minimum: 0, exclusiveMinimum: 0, maximum: 1 }, clause.below),
    times: field("Times over", { type: "integer", minimum: 1, maximum: 60, default: 1 }, clause.times),
    cause: field("The journal calls it", { type: "string", maxLength: 40 }, clause.cause),
  };
  own.only_if.node.classList.add("wide");
  const count = { type: "integer", minimum: 1, default: 1 };
  const every = field("Once in every", count, clause.every_hours ?? clause.every_days);
  const period = choice("Days or hours", PERIODS, clause.every_hours ? "hours" : "days");
  const title = h("summary");
  const more = fold("More conditions", side(own.or_when, own.unless, own.only_if, own.below, own.times, own.cause));
  const timing = [side(own.when, own.below_f, own.above_f, own.after_days, own.after_hours), side(every, period)];
  const node = h(
    "details",
    { open: !given },
    title,
    timing,
    own.save.node,
    own.change.node,
    own.blocks_healing.node,
    more,
  );

  const refresh = () => {
    const when = own.when.read("");
    const marching = when === "forced-march";
    const named = [when, ...(marching ? [] : own.or_when.read("")), ...own.unless.read("")];
    own.below_f.node.hidden = !named.includes("cold");
    own.above_f.node.hidden = !named.includes("hot");
    own.below.node.hidden = !["hungry", "thirsty", "deprived"].some((state) => named.includes(state));
    for (const each of [own.or_when, own.after_days, own.blocks_healing, every, period]) each.node.hidden = marching;
    own.after_hours.node.hidden = marching || period.read("") === "days";
    own.change.refresh();
    fill(title, `When ${new Map(WHENS).get(when)?.toLowerCase()}`);
  };
  refresh();
  /** @param {string} at */
  const read = (at) => {
    const { every_days, ...rest } = readEach({ ...own, [`every_${period.read("")}`]: every }, at);
    return every_days > 1 ? { ...rest, every_days } : rest;
  };
  return { node, refresh, read };
}

/**
 * A field for each track. A field stays with its track when that is renamed.
 * @param {Record<string, any>} change
 * @param {() => TrackRow[]} tracks
 */
function changesControl(change, tracks) {
  const given = new Map(Object.entries(change));
  /** @type {Map<TrackRow, Control>} */
  const fields = new Map();
  const list = side();
  const note = "Such as 1, −1, 1d6 or “clear”. Write “0 then 1” for a change that differs from one time to the next.";
  const node = h("div", { class: "group" }, list, h("p", { class: "note" }, note));
  const refresh = () => {
    const nodes = tracks().map((track) => {
      const own = fields.get(track) ?? formula("", given.get(track.firstKey), { list: true });
      fields.set(track, own);
      own.node.dataset.label = `${capital(track.label())} changes by`;
      fill(/** @type {HTMLElement} */ (own.node.querySelector("label")), own.node.dataset.label);
      return own.node;
    });
    // Putting the same fields back would take the focus from one that is being typed in.
    if (nodes.length !== list.children.length || nodes.some((each, index) => each !== list.children[index])) {
      fill(list, nodes);
    }
  };
  const read = (/** @type {string} */ at) =>
    readEach(
      Object.fromEntries(tracks().map((track) => [track.key(), /** @type {Control} */ (fields.get(track))])),
      at,
    );
  return { ...control(node, { label: "The change" }, read), refresh };
}
