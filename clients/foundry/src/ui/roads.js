/** The panel's ways of choosing a road: to a place, back again, or one hex on. */

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { Keeper } from "../keeper.js" */
/** @import { Party } from "../types.js" */
/** @import { World } from "../world.js" */

import { leadClock } from "../clock.js";
import { followGroup } from "../group.js";
import { html } from "../html.js";
import { Trouble } from "../remote.js";
import { button, labelled, select } from "./fields.js";

export const LANDS = {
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

/** @param {Party} party */
export function roads({ atlas, route, interrupted }) {
  const trips = [
    Boolean(atlas?.place_names.length) && button("goTo", "Go to"),
    Boolean(route?.miles_done || route?.behind.length) && button("turnBack", "Turn back"),
  ];
  const regions = (atlas?.region_names ?? []).map((name) => button("hex", name, { value: name }));
  const hexes = [route?.in_hexes && button("hex", "Another hex"), button("hexOf", "Travel a hex")];
  return html`<div class="waterskin-row">${trips} ${!interrupted && hexes}</div>
    ${!interrupted && regions.length > 0 && html`<div class="waterskin-row"><strong>One hex of:</strong> ${regions}</div>`}`;
}

/**
 * @param {World} world
 * @param {Keeper} keeper
 * @param {{region?: string, land?: string}} ground With neither, it stays the same.
 */
export function travelHex(world, keeper, ground) {
  return keeper.command(async (remote, table) => {
    // Presses wait their turn, so the one before may have met an encounter.
    if (remote.party.interrupted) throw new Trouble("The party is waiting at an encounter. Press Carry on first.");
    // Only a route can take the group's pace and vehicle, and the first hex needs them too.
    if (!remote.party.route && world.groupOf(table.actors)) {
      await remote.act({ type: "set-route", route: { legs: [ground] } });
      await followGroup(world, remote, table);
    }
    await leadClock(world, remote, { type: "travel", hexes: 1, ...ground });
  });
}

/**
 * @param {World} world
 * @param {Keeper} keeper
 */
export async function askHex(world, keeper) {
  const { route } = keeper.party ?? {};
  const fields = await world.fillIn("Travel a hex", [
    labelled("Land", select("Land", "land", LANDS, route?.legs.findLast((leg) => leg.land !== "town")?.land)),
    html`<p>Time passes until the party has crossed it. It replaces the road ahead.</p>`,
  ]);
  if (fields) await travelHex(world, keeper, { land: fields.land });
}

/**
 * A party that has never been on the atlas is first put on it. With several ways there, the game master chooses.
 * @param {World} world
 * @param {Keeper} keeper
 */
export async function askWhereTo(world, keeper) {
  const { atlas, route } = keeper.party ?? {};
  const places = (atlas?.place_names ?? []).map((name) => [name, name]);
  const onAtlas = route && [...route.behind, ...route.legs].some((leg) => leg.place);
  const others = Object.fromEntries(places.filter(([name]) => name !== route?.place));
  const { from, to } =
    (await world.fillIn("Go to", [
      !onAtlas && labelled("From", select("From", "from", Object.fromEntries(places), undefined)),
      labelled("To", select("To", "to", others, undefined)),
    ])) ?? {};
  if (!to) return;

  /** @type {Schemas["WayChoice"][]} */
  let ways = [];
  await keeper.command(async (remote) => {
    if (from) await remote.act({ type: "set-route", route: { at: from } });
    ways = await remote.ways(to);
    // With no way there, the server's refusal says why.
    if (ways.length < 2) await remote.act({ type: "go", to });
  });
  if (ways.length < 2) return;
  const choices = Object.fromEntries(ways.map(({ text }, index) => [index, text]));
  const chosen = await world.fillIn("Which way?", labelled("Way", select("Way", "way", choices, undefined)));
  if (chosen) await keeper.command((remote) => remote.act({ type: "batch", actions: ways[Number(chosen.way)]?.steps }));
}
