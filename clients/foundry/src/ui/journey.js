/** The journey's part of the party panel. */

/** @import { Keeper } from "../keeper.js" */
/** @import { Party, Route } from "../types.js" */
/** @import { World } from "../world.js" */

import { burden, journeyFacts } from "../facts.js";
import { html } from "../html.js";
import { button, facts, labelled, select } from "./fields.js";
import { LANDS, roads } from "./roads.js";

const PACES = { slow: "Slow", normal: "Normal", fast: "Fast" };

/** @param {Route} route */
export function isHalted(route) {
  return route.halted || route.halted_until !== null;
}

/** @param {Party} party */
export function journey(party) {
  const { route, load } = party;
  const known = [facts({ ...journeyFacts(party), Load: burden(load) }), roads(party)];
  if (!route || route.arrived) return html`${known}<div class="waterskin-row">${button("land", "Set out")}</div>`;
  const paces = Object.entries(route.words.pace ? PACES : {}).map(([value, label]) =>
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
  const leg = route?.ahead.find((each) => !each.place) ?? route?.legs[route.leg];
  const fields = await world.fillIn("What land is the party in?", [
    labelled("Land", select("Land", "land", LANDS, leg?.land)),
    html`<label><input type="checkbox" name="road" ${leg?.road && "checked"} /> On a road</label>`,
    html`<p>The party marches each day until you halt it. To plan a whole route, use the companion page.</p>`,
  ]);
  if (!fields) return;
  await keeper.command((remote) => {
    const { route } = remote.party;
    const ahead = route && !route.arrived ? route.ahead : [];
    const [present, ground] = [ahead.find((each) => !each.place), { land: fields.land, road: Boolean(fields.road) }];
    if (!present) return remote.act({ type: "set-route", route: { legs: [ground], halted: false } });
    // Another land keeps only the leg's length, or the desert would have the river's water.
    const { miles, km, hexes, days, way } = present;
    const changed = { ...(present.land === ground.land ? present : { miles, km, hexes, days, way }), ...ground };
    return remote.act({ type: "set-route", route: { legs: ahead.map((each) => (each === present ? changed : each)) } });
  });
}
