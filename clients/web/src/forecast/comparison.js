/** How two plans compare, in one sentence that claims nothing which the dice alone could have caused. */

import { capital, counted } from "../words.js";
import { LIKELY } from "./verdict.js";

/** @import { Schemas } from "../../../js/src/index.js" */

/** @typedef {{ name: string, odds: Schemas["Odds"], travels: boolean }} Played */
/** @typedef {{ share: number, trials: number }} Sample */
/** @typedef {{ name: string, words: string }} Merit */

// Equal plans differ by this many standard errors about once in 400 times, and less often with the same dice.
const BEYOND_NOISE = 3;

/** @param {Played[]} plans */
export function comparisonOf([a, b]) {
  const timed = [a, b].every(({ travels, odds }) => travels && odds.arrival_days);
  const safety = safer(a, b) ?? safer(b, a) ?? betterSupplied(a, b) ?? betterSupplied(b, a);
  const speed = timed ? (sooner(a, b) ?? sooner(b, a)) : undefined;
  if (safety && speed) {
    const both = safety.name === speed.name ? " and" : `, but ${speed.name}`;
    return capital(`${safety.name} ${safety.words}${both} ${speed.words}.`);
  }
  if (safety) return capital(`${safety.name} ${safety.words}${timed ? ", and neither is clearly sooner" : ""}.`);
  if (speed) return capital(`${speed.name} ${speed.words}, and neither is clearly safer.`);
  return `Neither plan is clearly safer${timed ? " or sooner" : ""}.`;
}

/**
 * @param {Played} one
 * @param {Played} other
 */
function safer(one, other) {
  return isClearlyMore(atEnd(one, "all_alive"), atEnd(other, "all_alive")) ? merit(one, "is safer") : undefined;
}

/**
 * It is no merit to die with supplies to spare.
 * @param {Played} one
 * @param {Played} other
 */
function betterSupplied(one, other) {
  const lasts = isClearlyMore(atEnd(one, "nobody_short"), atEnd(other, "nobody_short"));
  return lasts && atEnd(one, "all_alive").share >= LIKELY ? merit(one, "is less likely to run short") : undefined;
}

/**
 * Usual days of arrival can be one apart by luck, so it must also have arrived clearly more often by its own.
 * @param {Played} one
 * @param {Played} other
 */
function sooner(one, other) {
  const [arrives, otherArrives] = [atEnd(one, "arrived"), atEnd(other, "arrived")];
  const [days, otherDays] = [one, other].map(({ odds }) => odds.arrival_days?.p50);
  if (!days || arrives.share < LIKELY) return undefined;
  if (!otherDays || otherArrives.share < LIKELY) {
    return isClearlyMore(arrives, otherArrives) ? merit(one, "is more likely to arrive") : undefined;
  }
  if (days >= otherDays || !isClearlyMore(arrivedAfter(days, one), arrivedAfter(days, other))) return undefined;
  return merit(one, `arrives about ${counted(otherDays - days, "day")} sooner`);
}

/**
 * @param {Played} plan
 * @param {string} words
 * @returns {Merit}
 */
function merit({ name }, words) {
  return { name: name.replace("Plan", "plan"), words };
}

/**
 * @param {Played} plan
 * @param {"all_alive" | "nobody_short" | "arrived" | "anybody_alive"} chance
 * @returns {Sample}
 */
function atEnd({ odds: { days, trials } }, chance) {
  return { share: days[days.length - 1][chance] ?? 0, trials };
}

/**
 * It leaves out journeys in which all die on the road, or a deadly plan would pass for a slow one.
 * @param {number} days
 * @param {Played} plan
 * @returns {Sample}
 */
function arrivedAfter(days, plan) {
  const survived = Math.max(atEnd(plan, "arrived").share, atEnd(plan, "anybody_alive").share);
  return { share: (plan.odds.days[days - 1].arrived ?? 0) / survived, trials: plan.odds.trials * survived };
}

/**
 * The two-proportion z-test.
 * @param {Sample} one
 * @param {Sample} other
 */
function isClearlyMore(one, other) {
  const pooled = (one.share * one.trials + other.share * other.trials) / (one.trials + other.trials);
  const standardError = Math.sqrt(pooled * (1 - pooled) * (1 / one.trials + 1 / other.trials));
  return one.share - other.share > BEYOND_NOISE * standardError;
}
