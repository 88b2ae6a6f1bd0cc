/** The trip as a strip of coloured stretches with the party on it, and their names beneath. */

import { KM_IN_A_MILE } from "../../../js/src/measures.js";
import { h } from "../dom.js";
import { capital } from "../words.js";

/** @import { Schemas } from "../../../js/src/index.js" */

/** @typedef {Schemas["RouteView"]} Route */
/** @typedef {Schemas["Leg"]} Leg */

const NAMED_BEHIND = 2;
const NAMED_AHEAD = 4;

/**
 * Null for a leg that isn't measured in distance.
 * @param {Leg} leg
 * @param {number} hexMiles
 */
export function milesOf({ miles, km, hexes }, hexMiles) {
  if (typeof km === "number") return km / KM_IN_A_MILE;
  return typeof hexes === "number" ? hexes * hexMiles : (miles ?? null);
}

/** @param {Route} route */
export function strip(route) {
  const [legs, here] = [[...route.behind, ...route.legs], route.behind.length + route.leg];
  const lengths = legs.map((leg) => milesOf(leg, route.hex_miles));
  const whole = lengths.reduce((/** @type {number} */ sum, miles) => sum + (miles ?? 0), 0) || 1;
  // A party that is at a place, and has been nowhere, has no road to show.
  if (legs.length === 1 && legs[0].place) return [];
  const stretches = legs.map((leg, index) => {
    const miles = lengths[index];
    if (miles === 0 && !leg.place && index !== here) return null;
    const endless = miles === null && typeof leg.days !== "number" && !leg.place && index >= here;
    const done = index < here || route.arrived ? 1 : index > here ? 0 : (route.leg_done ?? 0.5);
    const bar = h("span", { class: endless ? "stretch endless" : "stretch", "data-land": leg.land });
    const marker = index === here && h("span", { class: "here" });
    const part = h("div", { title: nameOf(leg), class: miles === 0 && "stop" }, bar, marker);
    // A stay has no distance, and a leg without an end has too much, so each gets a fixed share.
    const share = miles === null ? (endless ? 0.4 : 0.17) : Math.max(miles / whole, 0.03);
    if (miles !== 0) part.style.flexGrow = String(100 * share);
    part.style.setProperty("--done", `${100 * done}%`);
    return part;
  });
  const label = route.arrived ? "The road, all travelled" : `The road, on leg ${here + 1} of ${legs.length}`;
  return [h("div", { class: "strip", role: "img", "aria-label": label }, stretches), stages(legs, here)];
}

/** @param {Leg} leg */
function nameOf(leg) {
  return capital(leg.name ?? leg.land ?? "");
}

/**
 * The names near the party, in full. Under its own stretch, a name would be cut short on a phone.
 * @param {Leg[]} legs
 * @param {number} here
 */
function stages(legs, here) {
  const starts = [...legs.keys()].filter((index) => index === 0 || nameOf(legs[index]) !== nameOf(legs[index - 1]));
  if (starts.length < 2) return null;
  const now = starts.findLastIndex((index) => index <= here);
  const items = starts.map((index, stage) => {
    const beyond = Math.max(now - stage - NAMED_BEHIND, stage - now - NAMED_AHEAD);
    if (beyond > 0 && stage > 0 && stage < starts.length - 1) return beyond === 1 && h("li", {}, "…");
    return h("li", { "data-land": legs[index].land, "aria-current": stage === now && "location" }, nameOf(legs[index]));
  });
  return h("ol", { class: "stages note" }, items);
}
