/** What the ground is like. A leg, a region and a place all have these fields. */

import { LOCAL_ENCOUNTERS } from "../encounters/local.js";
import { build } from "../forms/build.js";
import { enumChoices } from "../forms/schema.js";
import { called, chosenFields } from "./editing.js";
import { goingBy, knownWithVehicles } from "./vehicles.js";

/** @import { Schema } from "../forms/schema.js" */
/** @import { LiveParty } from "../live.js" */

export const RARE = { "x-rare": true };

/**
 * @param {LiveParty} live
 * @param {Schema} schema Its rare fields are folded away.
 * @param {object} value
 */
export function groundFields(live, schema, value) {
  const folded = { ...schema, "x-more": "River, road, climate and more" };
  return build({ schema: folded, label: "", value, known: knownWithVehicles(live) });
}

/**
 * @param {LiveParty} live
 * @returns {Schema}
 */
export function wholeLegSchema(live) {
  return live.rules.parts.route.shapes.setup.properties.legs.items;
}

/**
 * The atlas's regions and then the lands, each as the fields of a leg that chooses it.
 * @param {LiveParty} live
 * @returns {[{ region?: string, land?: any }, string][]}
 */
export function groundChoices(live) {
  const lands = enumChoices(wholeLegSchema(live).properties.land);
  /** @param {string} name */
  const label = (name) => (lands.some(([, words]) => words === name) ? `${name} (region)` : name);
  return /** @type {any} */ ([
    ...(live.party.atlas?.region_names ?? []).map((region) => [{ region }, label(region)]),
    ...lands.map(([land, words]) => [{ land }, words]),
  ]);
}

/**
 * The one of those choices that a leg has made.
 * @param {ReturnType<typeof groundChoices>} choices
 * @param {{ region?: string | null, land?: string }} leg
 */
export function chosenGround(choices, { region, land = "plains" }) {
  const found = choices.find(([each]) => (region && isSameName(each.region, region)) || each.land === land);
  return (found ?? choices[0])[0];
}

/** @param {LiveParty} live */
export function groundLabel(live) {
  return live.party.atlas?.region_names.length ? "Region or land" : "Land";
}

/**
 * The atlas's names match whatever their case, accents, spacing or quotes.
 * @param {string | null | undefined} one
 * @param {string | null | undefined} other
 */
export function isSameName(one, other) {
  /** @param {string} name */
  const bare = (name) =>
    name
      .normalize("NFKD")
      .replace(/\p{Mn}/gu, "")
      .replace(/[‘’ʼ]/g, "'")
      .replace(/\s+/g, " ")
      .trim()
      .toLowerCase();
  return typeof one === "string" && typeof other === "string" && bare(one) === bare(other);
}

/**
 * The hints for the ground's rarer fields.
 * @param {LiveParty} live
 * @param {{ climate?: any }} ground
 * @param {boolean} inherits Whatever is left empty is then taken from a region.
 * @returns {Record<string, Schema>}
 */
export function groundDetails(live, ground, inherits) {
  const { properties } = wholeLegSchema(live);
  /** @param {string} otherwise */
  const ifEmpty = (otherwise) => ({ ...RARE, "x-empty": inherits ? "As the region" : otherwise });
  const conditions = chosenFields(properties.conditions, {
    water_at_hand: called("Water at hand"),
    food_at_hand: called("Food at hand"),
    exposed: called("Exposed to the weather"),
    snow: called("Snow on the ground"),
    terrain: called("Terrain"),
  });
  // An unticked box would overrule the region's road.
  const maybe = inherits && { nullable: true, default: undefined };
  return {
    by: { ...goingBy(""), ...ifEmpty("As the party usually goes") },
    road: called("On a road", properties.road.description, { ...ifEmpty(""), ...maybe }),
    climate: called("Climate", "", { ...ifEmpty("As elsewhere"), ...climateChoice(live, ground.climate) }),
    speed: called("Speed", "0.5 is half speed.", ifEmpty("As the land")),
    navigation_dc: called("Navigation DC", "", ifEmpty("As the land")),
    lost_chance: called("Or the chance of getting lost", "", RARE),
    forage_dc: called("Foraging DC", "", ifEmpty("As the land")),
    conditions: { ...conditions, ...called("All along it", "", RARE) },
    tainted: called("Foul water", "With a save here, it has water that isn't safe until a camp boils it.", RARE),
    encounters: LOCAL_ENCOUNTERS,
  };
}

/**
 * Water with no boat is crossed at a walk, so choosing it brings the boats out of their fold.
 * @param {Element} node The ground's fields.
 * @param {string | undefined} land
 */
export function showBoatsOn(node, land) {
  if (land === "water") node.querySelector("details")?.toggleAttribute("open", true);
}

/**
 * Figures that a program has set are one of the choices, and so are kept.
 * @param {LiveParty} live
 * @param {any} present
 */
function climateChoice(live, present) {
  const names = Object.fromEntries(live.rules.climates.map(({ id, name }) => [id, name]).sort());
  const own = present && typeof present !== "string" ? [present] : [];
  return { enum: [...Object.keys(names), ...own], "x-words": { ...names, [own[0]]: "Figures of its own" } };
}

/**
 * @param {{ climate?: any }[]} before
 * @param {{ climate?: any }[]} after
 */
export function newClimates(before, after) {
  const had = before.map(({ climate }) => JSON.stringify(climate));
  return after.flatMap(({ climate }) => climate ?? []).filter((climate) => !had.includes(JSON.stringify(climate)));
}
