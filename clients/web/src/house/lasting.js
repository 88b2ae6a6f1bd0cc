/** How long a typical member lasts under a house rule, from two forecasts. */

import { oddsAlone } from "../forecast/odds-alone.js";
import { SEED } from "../forecast/plans.js";
import { counted } from "../words.js";

/** @import { Waterskin } from "../../../js/src/index.js" */
/** @import { HouseRule } from "./fitting.js" */

const DAYS = 90;
const TRIALS = 200;
const LACKS = { "Without food": { water_at_hand: true }, "Without water": { food_at_hand: true } };

/**
 * @param {Waterskin} server
 * @param {HouseRule} rule
 * @param {AbortSignal} signal
 * @returns {Promise<[string, string][]>} Each lack, and how long a member with the rule's usual stats lasts.
 */
export async function howLong(server, rule, signal) {
  /** @type {[string, string][]} */
  const found = [];
  for (const [lack, conditions] of Object.entries(LACKS)) {
    const party = { name: "A trial", ruleset: "custom", options: { rule }, conditions, members: [{ name: "Anybody" }] };
    const plan = /** @type {any} */ ({ party, days: DAYS, trials: TRIALS, seed: SEED });
    const { days } = await oddsAlone(server, plan, signal);
    found.push([lack, inWords(days.map((day) => day.all_alive))]);
  }
  return found;
}

/** @param {number[]} alive The chance after each day. */
function inWords(alive) {
  const [unlucky, usual, lucky] = [0.9, 0.5, 0.1].map((share) => alive.findIndex((chance) => chance <= share) + 1);
  if (!usual) return alive.at(-1) === 1 ? `Still alive after ${DAYS} days` : `Usually over ${DAYS} days`;
  if (unlucky === lucky) return `Dies on day ${usual}`;
  return `About ${counted(usual, "day")} (${unlucky} to ${lucky || `over ${DAYS}`})`;
}
