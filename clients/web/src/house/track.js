/** The forms for a house rule's tracks and stats. */

import { fill, h } from "../dom.js";
import { Fault } from "../forms/fields.js";
import { fold } from "../parts.js";
import { capital } from "../words.js";
import { byName, field, formula, keyOf, readEach, rows, saveControl, side } from "./controls.js";
import { LARGEST } from "./fitting.js";

/** @typedef {ReturnType<typeof trackRow>} TrackRow */

/**
 * What formulas call a stat or a track, and what everything else does.
 * @param {string} noun
 * @param {string} name
 * @param {string | undefined} label
 */
function naming(noun, name, label) {
  const text = { type: "string", maxLength: 40 };
  const fields = [field(noun, text, name.replaceAll("_", " "), { required: true }), field("Shown as", text, label)];
  const [typedName, typedLabel] = fields.map(
    ({ node }) => /** @type {HTMLInputElement} */ (node.querySelector("input")),
  );
  const key = () => keyOf(typedName.value);
  return {
    fields,
    key,
    ownLabel: () => typedLabel.value.trim(),
    label: () => typedLabel.value.trim() || typedName.value.trim() || `the new ${noun.toLowerCase()}`,
    /** Its place in the request. @param {string} within */
    place(within) {
      // A refusal that suggests this name is shown with the label of the field that stands in its place.
      fields[0].node.dataset.label = capital(typedName.value.trim()) || noun;
      fields[0].read(`${within}.${key()}`);
      return `${within}.${key()}`;
    },
  };
}

/**
 * @param {[string, number] | undefined} given
 * @param {Map<string, string>} labels
 */
export function statRow([name, usual] = ["", 0], labels) {
  const named = naming("Stat", name, labels.get(name));
  const value = field("Usually", { type: "number", minimum: -LARGEST, maximum: LARGEST, default: 0 }, usual);
  const read = (/** @type {string} */ within) => value.read(`${named.place(within)}.usually`);
  return { ...named, node: side(...named.fields, value), read };
}

/**
 * @param {[string, Record<string, any>] | undefined} given
 * @param {Map<string, string>} labels
 */
export function trackRow([name, track] = ["", {}], labels) {
  const named = naming("Track", name, labels.get(name));
  const own = {
    fatal_at: formula("Fatal at", track.fatal_at, { example: "5" }),
    most: formula("Never above", track.most),
    fatal_after_hours: formula("Hours until death", track.fatal_after_hours, { example: "3d6" }),
    fatal_save: saveControl("Save against death", track.fatal_save),
  };
  const starts = [...new Set([...Object.keys(track.effects ?? {}), ...Object.keys(track.speed ?? {})])];
  const levels = rows(starts, (start) => levelRow(start, track), "level");
  const title = h("summary");
  const more = fold("More about death", side(own.most, own.fatal_after_hours), own.fatal_save.node);
  const node = h("details", { open: !name }, title, side(...named.fields, own.fatal_at), levels.node, more);
  const refresh = () => fill(title, capital(named.label()));
  refresh();
  /** @param {string} within */
  const read = (within) => {
    const at = named.place(within);
    levels.node.dataset.at = `${at}.levels`;
    const read = levels.all().map((each, index) => each.read(`${at}.levels[${index}]`));
    const given = (/** @type {string} */ part) =>
      byName(
        read.flatMap((level) => (part in level ? [[String(level.from), level[part]]] : [])),
        `${at}.levels`,
      );
    return { ...readEach(own, at), effects: given("effect"), speed: given("speed") };
  };
  return { ...named, node, firstKey: name, refresh, read };
}

/**
 * @param {string | undefined} start
 * @param {Record<string, any>} track
 */
function levelRow(start, { effects = {}, speed = {} }) {
  const own = {
    from: formula("From level", start, { required: true }),
    effect: field("Effect", { type: "string", maxLength: 200 }, start && effects[start]),
    speed: field("Speed", { type: "number", minimum: 0, maximum: 1 }, start && speed[start]),
  };
  own.effect.node.classList.add("twice");
  /** @param {string} at */
  const read = (at) => {
    const level = readEach(own, at);
    if (!("effect" in level || "speed" in level)) throw new Fault(`${at}.effect`, "Give an effect or a speed.");
    return level;
  };
  return { node: side(own.from, own.speed, own.effect), read };
}
