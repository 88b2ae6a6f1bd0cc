/** The journey's part of the party panel. */

/** @import { Keeper } from "../keeper.js" */
/** @import { Party, Route } from "../types.js" */
/** @import { World } from "../world.js" */

import { burden, journeyFacts } from "../facts.js";
import { html } from "../html.js";
import { button, facts, labelled, select } from "./fields.js";

const PACES = { slow: "Slow", normal: "Normal", fast: "Fast" };
const LANDS = {
  plains: "Plains",
  hills: "Hills",
  forest: "Forest",
  jungle: "Jungle",
  swamp: "Swamp",
  mountains: "Mountains",
  desert: "Desert",
  tundra: "Tundra",
  coast: "Coast",
  water: "Water",
  underground: "Underground",
  town: "Town",
};

/** @param {Route} route */
export function isHalted(route) {
  return route.halted || route.halted_until !== null;
}

/** @param {Party} party */
export function journey(party) {
  const { route, load } = party;
  const known = facts({ ...journeyFacts(party), Load: burden(load) });
  if (!route || route.arrived) return html`${known}<div class="waterskin-row">${button("land", "Set out")}</div>`;
  const paces = Object.entries(PACES).map(([value, label]) =>
    button("pace", label, { value, pressed: value === route.pace }),
  );
  return html`${known}
    <div class="waterskin-row">
      ${button("halt", isHalted(route) ? "March on" : "Halt")} ${paces} ${button("land", "Change the land")}
    </div>`;
}

/**
 * Changes the land that the party is in, and keeps the road ahead. With no road, it begins one that has no end.
 * @param {World} world
 * @param {Keeper} keeper
 */
export async function askLand(world, keeper) {
  const { route } = keeper.party ?? {};
  const leg = route?.legs[route.leg];
  const fields = await world.fillIn("What land is the party in?", [
    labelled("Land", select("Land", "land", LANDS, leg?.land)),
    html`<label><input type="checkbox" name="road" ${leg?.road && "checked"} /> On a road</label>`,
    html`<p>The party marches each day until you halt it. To plan a whole route, use the companion page.</p>`,
  ]);
  if (!fields) return;
  await keeper.command((remote) => {
    const { route } = remote.party;
    const [present, ...rest] = route && !route.arrived ? route.ahead : [];
    const legs = [{ ...present, land: fields.land, road: Boolean(fields.road) }, ...rest];
    return remote.act({ type: "set-route", route: present ? { legs } : { legs, halted: false } });
  });
}
