/** The road as a strip with the party's place on it, and the controls for a day's march. */

import { KM_IN_A_MILE } from "../../../js/src/measures.js";
import { h } from "../dom.js";
import { dial } from "../forms/dial.js";
import { enumChoices } from "../forms/schema.js";
import { button, note } from "../parts.js";
import { capital } from "../words.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { LiveParty } from "../live.js" */

/** @typedef {Schemas["RouteView"]} Route */
/** @typedef {Schemas["Leg"]} Leg */

/**
 * @param {LiveParty} live
 * @param {Route} route
 */
export function road(live, route) {
  const { place, states, progress } = route.words;
  const badges = states.flatMap((state) => [" ", h("span", { class: "state" }, state)]);
  const beneath = [progress, route.secret && live.canPlay && "Secret from the players"].filter(Boolean).join(" · ");
  return [
    h("div", { class: "road" }, h("p", {}, h("strong", {}, place), badges), strip(route), note(beneath)),
    live.canPlay && !route.arrived && controls(live, route),
  ];
}

/**
 * Null for a leg that isn't measured in distance.
 * @param {Leg} leg
 * @param {Route} route
 */
function milesOf({ miles, km, hexes }, route) {
  if (typeof km === "number") return km / KM_IN_A_MILE;
  return typeof hexes === "number" ? hexes * route.hex_miles : (miles ?? null);
}

/** @param {Route} route */
function strip(route) {
  const lengths = route.legs.map((leg) => milesOf(leg, route));
  const whole = lengths.reduce((/** @type {number} */ sum, miles) => sum + (miles ?? 0), 0) || 1;
  const stretches = route.legs.map((leg, index) => {
    const endless = lengths[index] === null && typeof leg.days !== "number";
    const done = index < route.leg || route.arrived ? 1 : index > route.leg ? 0 : (route.leg_done ?? 0.5);
    const marker = index === route.leg && h("span", { class: "here" });
    const name = capital(leg.name ?? leg.land ?? "");
    const bar = h("span", { class: endless ? "stretch endless" : "stretch", "data-land": leg.land });
    const part = h("div", { title: name }, bar, marker, route.legs.length > 1 && h("span", { class: "note" }, name));
    // A stay has no distance, and a leg without an end has too much, so each gets a fixed share.
    part.style.flexGrow = String(100 * Math.max((lengths[index] ?? 0) / whole, endless ? 0.4 : 0.17));
    part.style.setProperty("--done", `${100 * done}%`);
    return part;
  });
  const label = route.arrived ? "The road, all travelled" : `The road, on leg ${route.leg + 1} of ${route.legs.length}`;
  return h("div", { class: "strip", role: "img", "aria-label": label }, stretches);
}

/**
 * @param {LiveParty} live
 * @param {Route} route
 */
function controls(live, route) {
  const { pace, legs } = live.rules.parts.route.shapes.setup.properties;
  /** @param {any} change */
  const set = (change) => live.play(live.api.act({ type: "set-route", route: change }));
  const halted = route.halted || route.halted_until !== null;
  const [leg, ...later] = route.ahead;
  const hexcrawl = route.leg_done === null;
  return h(
    "div",
    { class: "march" },
    dial({ label: "Pace", value: route.pace }, enumChoices(pace), (pace) => set({ pace })),
    hexcrawl &&
      dial({ label: "Land", value: leg.land }, enumChoices(legs.items.properties.land), (land) =>
        set({ legs: [{ ...leg, land }, ...later] }),
      ),
    button(halted ? "March on" : "Halt", () => set({ halted: !halted })),
  );
}
