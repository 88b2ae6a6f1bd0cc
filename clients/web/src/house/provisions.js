/** The forms for what a member needs under a house rule, and for what foraging finds. */

import { converted } from "../../../js/src/measures.js";
import { h } from "../dom.js";
import { fold, note } from "../parts.js";
import { spoken } from "../words.js";
import { DEGREES } from "./clause.js";
import { byName, choice, field, formula, measure, readEach, rows, side } from "./controls.js";
import { LARGEST } from "./fitting.js";

/** @import { Control } from "../forms/fields.js" */
/** @import { Units } from "../words.js" */

const FACTOR = { type: "number", minimum: 0, maximum: 100, default: 1 };
const TERRAINS = ["lush", "ordinary", "settled", "sparse", "barren"];
/** @type {[string, string][]} */
const ACTIVITIES = ["hard", "extreme", "normal", "rest"].map((activity) => [activity, spoken(activity)]);

/**
 * @param {Record<string, any>} need
 * @param {Units} units
 * @returns {Control}
 */
export function needControl(need, units) {
  const [hundred, unit] = converted(100, "gallon", units);
  const water = {
    ...FACTOR,
    default: undefined,
    "x-empty": "As the rules imply",
    "x-units": [{ word: `${unit}s`, spelt: `${unit}s?`, factor: hundred / 100 }],
  };
  const weight = { minimum: 0.1, maximum: 100, "x-label": "Food in a ration, lb" };
  const own = {
    rations: field("Rations a day", FACTOR, need.rations),
    gallons: field(`${spoken(unit)}s a day`, water, need.gallons),
    ration_lb: measure("ration_lb", weight, need.ration_lb ?? 2, units),
  };
  /**
   * @param {Record<string, any>[]} values
   * @param {string} name
   * @param {(value: any) => Control} when
   * @param {string} noun
   */
  const factors = (values, name, when, noun) => {
    /** @param {Record<string, any>} [value] */
    const make = (value = {}) => {
      const parts = {
        [name]: when(value[name]),
        food: field("Times the food", FACTOR, value.food),
        water: field("Times the water", FACTOR, value.water),
      };
      return { node: side(...Object.values(parts)), read: (/** @type {string} */ at) => readEach(parts, at) };
    };
    const list = rows(values, make, noun);
    return { ...list, read: (/** @type {string} */ at) => list.all().map((each, n) => each.read(`${at}[${n}]`)) };
  };
  /** @param {string} name @param {string} label @param {number} usual */
  const degrees = (name, label, usual) => (/** @type {number | undefined} */ value) =>
    measure(name, { ...DEGREES, "x-label": label }, value ?? usual, units);
  const heat = factors(need.heat ?? [], "above_f", degrees("above_f", "Hotter than, °F", 90), "need in the heat");
  const cold = factors(need.cold ?? [], "below_f", degrees("below_f", "Colder than, °F", 32), "need in the cold");
  const efforts = Object.entries(need.activity ?? {}).map(([activity, each]) => ({ activity, ...each }));
  const effort = factors(efforts, "activity", (value) => choice("Activity", ACTIVITIES, value), "need by activity");
  const more = fold("Heat, cold and effort", side(own.ration_lb), heat.node, cold.node, effort.node);
  return {
    node: h("div", { class: "group" }, side(own.rations, own.gallons), more),
    read(at) {
      const place = `${at}.activity`;
      effort.node.dataset.at = place;
      const activity = byName(
        effort.read(place).map(({ activity, ...each }) => [activity, each]),
        place,
      );
      return { ...readEach({ ...own, heat, cold }, at), activity };
    },
  };
}

/**
 * @param {Record<string, any> | null | undefined} given
 * @returns {Control}
 */
export function forageControl(given) {
  const forage = given ?? {};
  const byTerrain = typeof forage.at_least === "object" ? forage.at_least : undefined;
  const on = field("Members can forage", { type: "boolean" }, Boolean(given));
  const whole = { type: "integer", minimum: 0, maximum: LARGEST };
  const own = {
    roll: formula("Foraging roll, if any", forage.roll, { example: "1d20" }),
    at_least: formula("Target anywhere", byTerrain ? undefined : forage.at_least),
    rations: formula("Rations found", forage.rations, { example: "1d4" }),
    gallons: formula("Gallons found", forage.gallons),
    least: field("At least", whole, forage.least),
    most: field("At most", whole, forage.most),
    keeps_days: field("Days that the food keeps", { ...whole, minimum: 1, maximum: 3660 }, forage.keeps_days),
    one_or_other: field("Food or water, not both", { type: "boolean" }, forage.one_or_other),
  };
  const targets = Object.fromEntries(TERRAINS.map((name) => [name, formula(`Where ${name}`, byTerrain?.[name])]));
  const details = fold(
    "How foraging works",
    side(own.roll, own.at_least),
    note("Or give a target for each kind of land. With no target at all, there is nothing to find there."),
    side(...Object.values(targets)),
    side(own.rations, own.gallons, own.least, own.most, own.keeps_days, own.one_or_other),
  );
  details.hidden = !given;
  on.node.addEventListener("input", () => {
    details.open = on.read("");
    details.hidden = !details.open;
  });
  return {
    node: h("div", { class: "group" }, on.node, details),
    read(at) {
      if (!on.read("")) return undefined;
      const [read, each] = [readEach(own, at), readEach(targets, `${at}.at_least`)];
      if (Object.keys(each).length === 0) return read;
      const elsewhere = "at_least" in read ? TERRAINS.map((name) => [name, read.at_least]) : [];
      return { ...read, at_least: { ...Object.fromEntries(elsewhere), ...each } };
    },
  };
}
