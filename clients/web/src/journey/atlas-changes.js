/** Adding to the atlas, and changing or removing one of its regions, places or ways. */

import { Fault } from "../forms/fields.js";
import { listed } from "../words.js";
import { isSameName } from "./ground.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { LiveParty } from "../live.js" */

/** @typedef {Schemas["WholeAtlas"]} Atlas */
/** @typedef {"region" | "place" | "way"} Kind */
/** @typedef {Record<"regions" | "places" | "ways", any[]>} Lists */

/**
 * It is read afresh for each change, so that one made on another screen meanwhile is kept.
 * @param {LiveParty} live
 * @returns {Promise<Lists>}
 */
export async function readAtlas(live) {
  return { regions: [], places: [], ways: [], ...(live.party.atlas && (await live.api.getAtlas())) };
}

/**
 * @param {Lists} atlas
 * @returns {any}
 */
function setting(atlas) {
  return { type: "set-atlas", atlas };
}

/**
 * @param {Lists} atlas
 * @param {Kind} kind
 * @param {any} entry
 */
function indexOf(atlas, kind, entry) {
  const index = atlas[`${kind}s`].findIndex((each) => JSON.stringify(each) === JSON.stringify(entry));
  if (index < 0) throw new Error(`This ${kind} has been changed or removed meanwhile. Close this, and open it again.`);
  return index;
}

/**
 * @param {LiveParty} live
 * @param {Kind} kind
 * @param {any} was Undefined for a new one.
 * @param {(at: string) => any} read
 */
export async function keepEntry(live, kind, was, read) {
  const [old, list] = [await readAtlas(live), /** @type {const} */ (`${kind}s`)];
  const index = was ? indexOf(old, kind, was) : old[list].length;
  const at = `atlas.${list}[${index}]`;
  const entry = read(at);
  // The server would lay the blame on the later of the two, which may not be the one in the form.
  const namesake = kind !== "way" && old[list].find(({ name }, each) => each !== index && isSameName(name, entry.name));
  if (namesake) throw new Fault(`${at}.name`, `There is a ${kind} called ${namesake.name} already.`);
  const isRenamed = was && kind !== "way" && entry.name !== was.name;
  const before = isRenamed ? renamed(old, kind, was.name, entry.name) : old;
  const atlas = { ...before, [list]: before[list].toSpliced(index, 1, entry) };
  if (kind === "way") atlas.places = [...atlas.places, ...newEnds(atlas.places, entry)];
  // The route follows a new name only if nothing else changes with it. A batch is still one Undo.
  await live.play(
    live.api.act(isRenamed ? { type: "batch", actions: [setting(before), setting(atlas)] } : setting(atlas)),
  );
}

/**
 * The towns to add for a way whose ends aren't in the atlas yet. A secret way's are secret too.
 * @param {{ name: string }[]} places
 * @param {{ from?: string, to?: string, secret?: boolean }} way
 */
export function newEnds(places, { from, to, secret }) {
  const names = isSameName(from, to) ? [from] : [from, to];
  const lacking = names.filter((name) => name && !places.some((place) => isSameName(place.name, name)));
  return lacking.map((name) => ({ name, land: "town", secret }));
}

/**
 * @param {Lists} atlas
 * @param {"region" | "place"} kind
 * @param {string} was
 * @param {string} now
 * @returns {Lists}
 */
function renamed({ regions, places, ways }, kind, was, now) {
  /** @param {string} field */
  const following = (field) => (/** @type {any} */ each) =>
    isSameName(each[field], was) ? { ...each, [field]: now } : each;
  if (kind === "place") {
    return { regions, places: places.map(following("name")), ways: ways.map(following("from")).map(following("to")) };
  }
  return {
    regions: regions.map(following("name")),
    places: places.map(following("region")),
    ways: ways.map((way) => ({ ...way, legs: way.legs.map(following("region")) })),
  };
}

/**
 * @param {Lists} atlas
 * @param {string} place
 */
export function waysOf({ ways }, place) {
  return ways.filter(({ from, to }) => isSameName(from, place) || isSameName(to, place));
}

/**
 * A place takes its ways with it. A region stays while anything else in the atlas takes its fields from it.
 * @param {LiveParty} live
 * @param {Kind} kind
 * @param {any} entry
 */
export async function removeEntry(live, kind, entry) {
  const [atlas, list] = [await readAtlas(live), /** @type {const} */ (`${kind}s`)];
  atlas[list].splice(indexOf(atlas, kind, entry), 1);
  if (kind === "place") {
    const gone = waysOf(atlas, entry.name);
    atlas.ways = atlas.ways.filter((way) => !gone.includes(way));
  } else if (kind === "region") {
    const isInIt = (/** @type {any} */ each) => isSameName(each.region, entry.name);
    const users = [
      ...atlas.places.filter(isInIt).map(({ name }) => name),
      ...atlas.ways.filter(({ legs }) => legs.some(isInIt)).map(({ from, to }) => `the way from ${from} to ${to}`),
    ];
    if (users.length > 0) throw new Error(`First choose another region or land for ${listed(users)}.`);
  }
  await live.play(live.api.act(setting(atlas)));
}
