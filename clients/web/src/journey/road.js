/** Where the party is on its road, and the controls for a day's march. */

import { h } from "../dom.js";
import { dial } from "../forms/dial.js";
import { enumChoices } from "../forms/schema.js";
import { button, note } from "../parts.js";
import { chosenGround, groundChoices, groundLabel } from "./ground.js";
import { strip } from "./strip.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { LiveParty } from "../live.js" */

/** @typedef {Schemas["RouteView"]} Route */

/**
 * @param {LiveParty} live
 * @param {Route} route
 */
export function road(live, route) {
  const { place, states, progress } = route.words;
  const badges = states.flatMap((state) => [" ", h("span", { class: "state" }, state)]);
  // After a hex there is no badge to say that + Day will take the party no further.
  const waits = route.arrived && states.length === 0 && "Stays here until you choose the way";
  const beneath = [progress, ...(live.canPlay ? [waits, route.secret && "Secret from the players"] : [])];
  return [
    h(
      "div",
      { class: "road" },
      h("p", {}, h("strong", {}, place), badges),
      strip(route),
      note(beneath.filter(Boolean).join(" · ")),
    ),
    live.canPlay && (!route.arrived || live.party.atlas) && controls(live, route),
  ];
}

/**
 * @param {LiveParty} live
 * @param {Route} route
 */
export function paceDial(live, route) {
  if (!route.words.pace) return null;
  const choices = enumChoices(live.rules.parts.route.shapes.setup.properties.pace);
  return dial({ label: "Pace", value: route.pace }, choices, (pace) =>
    live.play(live.api.act({ type: "set-route", route: { pace } })),
  );
}

/**
 * @param {LiveParty} live
 * @param {Route} route
 */
function controls(live, route) {
  /** @param {any} change */
  const set = (change) => live.play(live.api.act({ type: "set-route", route: change }));
  const halted = route.halted || route.halted_until !== null;
  const [[leg, ...later], grounds] = [route.ahead, groundChoices(live)];
  const endless = !route.arrived && route.leg_done === null;
  return h(
    "div",
    { class: "march" },
    paceDial(live, route),
    // The new leg has nothing of the old one, so the desert doesn't keep the river's water.
    endless &&
      dial({ label: groundLabel(live), value: chosenGround(grounds, leg) }, grounds, (ground) =>
        set({ legs: [ground, ...later] }),
      ),
    !route.arrived && button(halted ? "March on" : "Halt", () => set({ halted: !halted })),
  );
}
