/** What a player who leads may choose for their whole group: the way, the pace and the rations. */

import { h } from "../dom.js";
import { hasRoadBehind, placeChoice } from "../journey/going.js";
import { paceDial, road } from "../journey/road.js";
import { button, note, panel, row } from "../parts.js";
import { groupRationDials } from "../play/conditions.js";
import { computed } from "../regions.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { LiveParty } from "../live.js" */

/** The actions that this panel offers. */
export const LEADING = ["go", "turn-back", "halt", "set-route"];

/**
 * @param {LiveParty} live
 * @param {() => boolean} isAlive
 */
export function leadingPanel(live, isAlive) {
  const made = panel(
    "You lead",
    null,
    live.region(
      () => live.party.route && [h("div", {}, road(live, live.party.route)), marching(live, live.party.route)],
    ),
    live.region(() => computed(() => Boolean(live.party.route)) && h("div", {}, placeChoice(live))),
    live.region(() => groupRationDials(live)),
    note("These are for the whole group. They take effect as time passes."),
  );
  return live.region(() => computed(() => "go" in live.ownActions && isAlive()) && made);
}

/**
 * @param {LiveParty} live
 * @param {Schemas["RouteView"]} route
 */
function marching(live, route) {
  /** @param {Schemas["Action"]} action */
  const taking = (action) => () => live.play(live.api.act(action));
  const halted = route.halted || route.halted_until !== null;
  const goal = route.ahead.at(-1)?.place;
  // Of a secret route players aren't told how far they have come.
  const canTurn = route.miles_done === null || hasRoadBehind(route);
  return [
    h("div", { class: "dials" }, paceDial(live, route)),
    row(
      !(route.arrived || halted) && button("Halt for today", taking({ type: "halt" })),
      !(route.arrived || route.held) && halted && goal && button(`Go on to ${goal}`, taking({ type: "go", to: goal })),
      canTurn && button("Turn back", taking({ type: "turn-back" })),
    ),
  ];
}
