/** The form for a whole house rule. */

import { h } from "../dom.js";
import { fieldset } from "../forms/fields.js";
import { note } from "../parts.js";
import { clauseRow } from "./clause.js";
import { byName, field, readEach, rows } from "./controls.js";
import { forageControl, needControl } from "./provisions.js";
import { statRow, trackRow } from "./track.js";

/** @import { Control } from "../forms/fields.js" */
/** @import { Units } from "../words.js" */
/** @import { HouseRule } from "./fitting.js" */

const NOTES = {
  tracks: "Numbers that start at 0 and measure harm, such as fatigue or damage.",
  stats: "Numbers that each member has, to use in rolls and targets.",
  rules:
    "They run in order. A roll, a target or a change is a sum, such as 1d20 + con save or 8 + 2 × count. " +
    "The count is how many times the rule has come up in a row.",
};

/**
 * @param {HouseRule} rule
 * @param {Units} units
 * @returns {Control}
 */
export function ruleForm(rule, units) {
  const labels = new Map(Object.entries(rule.labels ?? {}));
  const own = {
    name: field("Name of the rule", { type: "string", maxLength: 200 }, rule.name),
    need: needControl(rule.need ?? {}, units),
    forage: forageControl(rule.forage),
  };
  const stats = rows(Object.entries(rule.stats ?? {}), (each) => statRow(each, labels), "stat");
  const tracks = rows(Object.entries(rule.tracks ?? {}), (each) => trackRow(each, labels), "track");
  const clauses = rows(rule.rules ?? [], (each) => clauseRow(each, tracks.all, units), "rule", { ordered: true });
  const oninput = () => {
    for (const each of [...tracks.all(), ...clauses.all()]) each.refresh();
  };
  const node = h(
    "div",
    { class: "rule-form", oninput },
    own.name.node,
    rule.credit && note(rule.credit),
    fieldset({ label: "Tracks", note: NOTES.tracks }, tracks.node),
    fieldset({ label: "What happens", note: NOTES.rules }, clauses.node),
    fieldset({ label: "Stats", note: NOTES.stats }, stats.node),
    fieldset({ label: "What a member needs" }, own.need.node),
    fieldset({ label: "Foraging" }, own.forage.node),
  );
  /**
   * @param {typeof stats | typeof tracks} list
   * @param {string} at
   */
  const readNamed = (list, at) => {
    list.node.dataset.at = at;
    return byName(
      list.all().map((each) => [each.key(), each.read(at)]),
      at,
    );
  };
  return {
    node,
    read(at) {
      const labelled = [...stats.all(), ...tracks.all()].filter((each) => each.ownLabel());
      return {
        ...readEach(own, at),
        credit: rule.credit,
        stats: readNamed(stats, `${at}.stats`),
        tracks: readNamed(tracks, `${at}.tracks`),
        rules: clauses.all().map((each, index) => each.read(`${at}.rules[${index}]`)),
        labels: Object.fromEntries(labelled.map((each) => [each.key(), each.ownLabel()])),
      };
    },
  };
}
