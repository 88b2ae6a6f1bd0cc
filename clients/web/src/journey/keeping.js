/** Keeping legs that were typed for one trip in the atlas, so that they are never typed again. */

import { h } from "../dom.js";
import { wordFor } from "../forms/schema.js";
import { button, row } from "../parts.js";
import { keepEntry, readAtlas } from "./atlas-changes.js";
import { editEntry } from "./atlas-forms.js";
import { isSameName, wholeLegSchema } from "./ground.js";
import { LENGTHS } from "./legs.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { LiveParty } from "../live.js" */

/** @typedef {Schemas["Leg"]} Leg */

const MOST_OFFERED = 4;
const OFFER = { class: "small wraps" };

/** @param {LiveParty} live */
export function keepingOffers(live) {
  const { route } = live.party;
  if (!route) return null;
  const trip = [...route.behind, ...route.legs];
  // Whatever is kept from a secret route stays secret.
  const { secret } = route;
  const regions = typedRegions(live, trip).map((region) =>
    button(
      `Keep ${region.name} as a region`,
      () => keepEntry(live, "region", undefined, () => ({ ...region, secret })),
      OFFER,
    ),
  );
  const ways = typedWays(trip).map((way) => {
    const label =
      way.from && way.to
        ? `Keep ${way.from} to ${way.to} as a way`
        : `Keep ${way.legs[0].name ?? "this road"} as a way`;
    return button(label, () => keepWay(live, { ...way, secret }), OFFER);
  });
  const offers = [...regions.slice(0, MOST_OFFERED), ...ways.slice(0, MOST_OFFERED)];
  return offers.length > 0 && h("li", { class: "offers" }, row(offers));
}

/**
 * @param {Leg} leg
 * @param {string[]} names
 */
function leaving(leg, ...names) {
  return Object.fromEntries(Object.entries(leg).filter(([name, value]) => value !== null && !names.includes(name)));
}

/**
 * The grounds of the trip that the atlas has no region for.
 * @param {LiveParty} live
 * @param {Leg[]} trip
 */
function typedRegions(live, trip) {
  const taken = [...(live.party.atlas?.region_names ?? [])];
  return trip.flatMap((leg) => {
    const name = leg.name ?? wordFor(wholeLegSchema(live).properties.land, leg.land ?? "");
    if (leg.region || leg.place || leg.way || leg.land === "town" || taken.some((each) => isSameName(each, name)))
      return [];
    taken.push(name);
    return [{ ...leaving(leg, ...Object.keys(LENGTHS), "way"), name }];
  });
}

/**
 * The trip cut at its places and named towns, without the stretches that have no end or lie on a way already.
 * @param {Leg[]} trip
 */
function typedWays(trip) {
  /** @type {{ from?: string, to?: string, legs: Leg[] }[]} */
  const stretches = [{ legs: [] }];
  for (const leg of trip) {
    const [stop, last] = [leg.place ?? (leg.land === "town" && leg.name), stretches[stretches.length - 1]];
    if (stop) {
      last.to = stop;
      stretches.push({ from: stop, legs: [] });
    } else if (lengthOf(leg) !== 0) last.legs.push(leg);
  }
  return stretches
    .filter(({ legs }) => legs.length > 0 && legs.every((leg) => lengthOf(leg) && !leg.way))
    .filter(({ from, to, legs }) => from || to || legs.some((leg) => !leg.region))
    .map((way) => ({ ...way, legs: way.legs.map((leg) => leaving(leg)) }));
}

/** @param {Leg} leg */
function lengthOf({ miles, km, hexes, days }) {
  return miles ?? km ?? hexes ?? days;
}

/**
 * A way whose ends the route doesn't name needs them typed. One that the atlas may have already is shown first too.
 * @param {LiveParty} live
 * @param {{ from?: string, to?: string, legs: unknown[], secret: boolean }} way
 */
async function keepWay(live, way) {
  const { ways } = await readAtlas(live);
  const isJoined = ways.some(({ from, to }) =>
    [way.from, way.to].every((end) => isSameName(end, from) || isSameName(end, to)),
  );
  if (way.from && way.to && !isJoined) await keepEntry(live, "way", undefined, () => way);
  else editEntry(live, "way", undefined, way);
}
