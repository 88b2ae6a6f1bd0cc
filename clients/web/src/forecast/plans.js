/** Plans as the game master makes them, as they are kept in the browser, and as the server is asked them. */

import { HOURS_IN_A_DAY } from "../../../js/src/game-time.js";
import { conditionWords, dailyChoices } from "../play/conditions.js";
import { HOME } from "../session.js";
import { capital, counted, listed } from "../words.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { LiveParty } from "../live.js" */

/**
 * Some days under the same conditions. Only the last may have no `days`, and then it runs to the route's end.
 * @typedef {{ days?: number, conditions: Record<string, any> }} Stretch
 */

/**
 * What plan B changes. Its conditions lie over those of every stretch.
 * @typedef {object} Changes
 * @property {Record<string, any>} conditions
 * @property {string} [pace]
 * @property {Record<string, Schemas["Action"]>} actions By the part of the journey that each replaces.
 * @property {string} [from] The party's `positionOf` when another route was made, which is where its legs begin.
 */

/** @typedef {{ stretches: Stretch[], changes: Changes, trials?: number }} Plans */

// Every forecast rolls the same dice, so its figures move only when the party or the plan does.
export const SEED = 1;
export const MOST_DAYS = 366;
export const USUAL_DAYS = 7;
/** @type {Changes} */
export const NO_CHANGES = { conditions: {}, actions: {} };
/** @type {Record<string, string>} */
export const PART_WORDS = {
  route: "another route",
  calendar: "another date",
  routine: "another routine",
  camp: "another camp",
};

/** @param {LiveParty} live */
function storageKey(live) {
  return `waterskin plans ${HOME} ${live.party.id} ${live.canPlay ? "gm" : "player"}`;
}

/**
 * @param {LiveParty} live
 * @returns {Plans}
 */
export function keptPlans(live) {
  const first = { days: hasDestination(live.party) ? undefined : USUAL_DAYS, conditions: {} };
  return JSON.parse(localStorage.getItem(storageKey(live)) ?? "null") ?? { stretches: [first], changes: NO_CHANGES };
}

/**
 * @param {LiveParty} live
 * @param {Plans} plans
 */
export function keepPlans(live, plans) {
  localStorage.setItem(storageKey(live), JSON.stringify(plans));
}

/** @param {Schemas["PartyView"]} party */
export function hasDestination({ route }) {
  return Boolean(route && !route.arrived && route.miles_left !== null);
}

/**
 * It changes when the party gets further along its road. Players on a secret route can go only by the clock.
 * @param {Schemas["PartyView"]} party
 */
export function positionOf(party) {
  const { route } = party;
  if (!route) return "0 0";
  if (route.miles_done === null) return `hour ${party.hour}`;
  return `${route.miles_done} ${route.legs[route.leg].days ? route.leg_done : 0}`;
}

/** @param {Changes} changes */
export function changesAnything({ conditions, pace, actions }) {
  return Boolean(pace) || Object.keys({ ...conditions, ...actions }).length > 0;
}

/**
 * Supply dice are checked only along a route, unless the clock has been told to check them.
 * @param {Schemas["PartyView"]} party
 * @param {Changes} changes
 */
export function needsRouteForChecks({ supplies, route }, changes) {
  const unchecked = "auto_check" in supplies && !supplies.auto_check && !supplies.ignored;
  return unchecked && !route && !changes.actions.route;
}

/**
 * The actions that make plan B's changes, but for its conditions.
 * @param {Changes} changes
 * @returns {any[]}
 */
function stepsOf({ actions, pace }) {
  return [...Object.values(actions), ...(pace ? [{ type: "set-route", route: { pace } }] : [])];
}

/**
 * What the party does to take up plan B. It chooses its rations, but the weather is only supposed.
 * @param {LiveParty} live
 * @param {Changes} changes
 */
export function takingUp(live, changes) {
  const chosen = Object.entries(changes.conditions).filter(([name]) => name in dailyChoices(live));
  const conditions = Object.fromEntries(chosen);
  const steps = [...stepsOf(changes), ...(chosen.length > 0 ? [{ type: "set-conditions", conditions }] : [])];
  return { steps, words: changeWords(live, { ...changes, conditions }) };
}

/**
 * @param {Schemas["PartyView"]} party
 * @param {Stretch[]} stretches
 * @param {Changes} changes
 * @returns {{ steps: Schemas["Action"][], until?: "arrival", seed: number }}
 */
export function requestFor(party, stretches, changes) {
  const steps = stepsOf(changes);
  if (needsRouteForChecks(party, changes)) {
    const days = stretches.reduce((sum, stretch) => sum + (stretch.days ?? 0), 0);
    const legs = [{ days, conditions: { terrain: party.conditions.terrain } }];
    steps.push({ type: "set-route", route: { legs, halted: false } });
  } else if (party.route?.halted && !stretches.at(-1)?.days) {
    steps.push({ type: "set-route", route: { halted: false } });
  }
  for (const [index, { days, conditions }] of stretches.entries()) {
    // A stretch's conditions end with it, so that a river doesn't follow the party. The last's outlast the plan.
    const lasts = days && index < stretches.length - 1 ? days : MOST_DAYS;
    const all = { ...conditions, ...changes.conditions };
    steps.push({ type: "set-conditions", conditions: all, for_hours: lasts * HOURS_IN_A_DAY });
    if (days) steps.push({ type: "advance", days });
  }
  return stretches.at(-1)?.days ? { steps, seed: SEED } : { steps, until: "arrival", seed: SEED };
}

/**
 * @param {LiveParty} live
 * @param {Stretch[]} stretches
 */
export function stretchWords(live, stretches) {
  const each = stretches.map(({ days, conditions }) => {
    const words = listed(conditionWords(live.rules, conditions, [], live.party.units)) || "going on as now";
    return `${words} ${days ? `for ${counted(days, "day")}` : "to the end of the route"}`;
  });
  const resumes = live.party.route?.halted && !stretches.at(-1)?.days;
  return capital([...(resumes ? ["ending the halt"] : []), ...each].join(", then "));
}

/**
 * @param {LiveParty} live
 * @param {Changes} changes
 */
export function changeWords(live, { conditions, pace, actions }) {
  const parts = Object.keys(actions).map((part) => PART_WORDS[part]);
  const own = conditionWords(live.rules, conditions, [], live.party.units);
  return listed([...parts, ...(pace ? [`a ${pace} pace`] : []), ...own]);
}
