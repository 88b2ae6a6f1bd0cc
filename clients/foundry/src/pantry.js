/** Which items are supplies. */

/** @import { Character, Gear, Inventory, Link, Mapping } from "./types.js" */
/** @import { World } from "./world.js" */

import { GEAR, SOURCES } from "./kinds.js";
import { mappingOf } from "./names.js";
import { Stack } from "./stack.js";
import { WATERSKIN_PINTS } from "./systems/common.js";
import { systemFor } from "./systems/index.js";

const RATION = { rations: 1, pints: 0 };
const PINT = { rations: 0, pints: 1 };
const gear = (/** @type {string} */ kind) => ({ rations: 0, pints: 0, kind });

/** The systems' own items, by their identifiers. Names are for the server to read. @type {Map<string, Mapping>} */
const KNOWN = new Map([
  ["rations", RATION],
  ["rations-1-day", RATION],
  ["rations-trail", RATION],
  ["water-pint", PINT],
  ["water-fresh-pint", PINT],
  ["water-salt-pint", { rations: 0, pints: 0 }],
  ["feed", gear("fodder")],
  ["feed-per-day", gear("fodder")],
  ["torch", gear("torch")],
  ["candle", gear("candle")],
  ["oil", gear("lamp-oil")],
  ["oil-flask", gear("lamp-oil")],
  ["oil-1-pint", gear("lamp-oil")],
]);

// An identifier is believed only while the name still has the same one of these words in it.
const PLAIN_WORDS = ["ration", "water", "feed", "torch", "candle", "oil"];
// What a system may not file under food, but could feed or water a party.
const NOURISHING = /\bration|(?<!holy )water\b|sustenance|sustaining|alchemy jug|cornucopia|everfull|everflowing/i;
const STASH = /\b(stash|cache)/i;

/**
 * Items are mapped by name, so that one mapping covers every sheet.
 * @param {string} name
 */
export function mappingKey(name) {
  return name
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim()
    .replaceAll(" ", "-");
}

export class Pantry {
  #inventory;
  #mappings;
  #readings;

  /**
   * @param {Inventory} inventory
   * @param {World} world
   */
  constructor(inventory, world) {
    this.#inventory = inventory;
    this.#mappings = new Map(world.read("mappings"));
    this.#readings = new Map(world.read("readings"));
  }

  /**
   * The game master's own mappings come first, and then a name that gives a count.
   * @param {Gear} item
   * @returns {Mapping | undefined}
   */
  mapping(item) {
    const name = mappingKey(item.name);
    // Babele, which translates compendiums, keeps the English name.
    const english = mappingKey(item.flags.babele?.originalName ?? "");
    const identifier = this.#inventory.identifier?.(item) ?? "";
    const believed = PLAIN_WORDS.some((word) => identifier.includes(word) && `${name} ${english}`.includes(word));
    const known = this.#known(name, item) ?? (believed ? this.#known(identifier, item) : undefined);
    const reading = this.#readings.get(item.name);
    const read = reading ? mappingOf(reading, this.#inventory.counters(item)?.uses ?? 0) : undefined;
    return this.#mappings.get(name) ?? (reading?.quantity === 1 ? (known ?? read) : (read ?? known));
  }

  /**
   * @param {string} key
   * @param {Gear} item
   * @returns {Mapping | undefined}
   */
  #known(key, item) {
    const uses = this.#inventory.counters(item)?.uses || 1;
    return key === "waterskin" ? { rations: 0, pints: WATERSKIN_PINTS / uses, vessel: true } : KNOWN.get(key);
  }

  /** @param {Gear} item */
  #mayBeFood(item) {
    const known = this.#known(this.#inventory.identifier?.(item) ?? "", item);
    return this.#inventory.mayBeFood(item) || NOURISHING.test(item.name) || !!(known?.rations || known?.pints);
  }

  /**
   * Whether the item is in a stash, or was dropped by itself or with its container.
   * @param {Gear} item
   */
  isSetAside(item) {
    const around = this.containersOf(item);
    return (
      around.some(({ name }) => STASH.test(name)) || [item, ...around].some((each) => this.#inventory.dropped?.(each))
    );
  }

  /**
   * From the innermost out.
   * @param {Gear} item
   */
  containersOf(item) {
    /** @type {Gear[]} */
    const around = [];
    const outer = (/** @type {Gear} */ inner) => inner.actor?.items.get(this.#inventory.container?.(inner) ?? "");
    for (let next = outer(item); next && !around.includes(next); next = outer(next)) around.push(next);
    return around;
  }

  /**
   * What the actor carries that gives food or water without end.
   * @param {Character} actor
   */
  sources(actor) {
    return [...actor.items].flatMap((item) => {
      const source = this.#inventory.counters(item)?.quantity && SOURCES[this.mapping(item)?.kind ?? ""];
      return source && !this.isSetAside(item) ? [{ ...source, name: item.name }] : [];
    });
  }

  /** @param {Gear} item */
  stack(item) {
    const counters = this.#inventory.counters(item);
    const mapping = counters && this.mapping(item);
    const counted = mapping && (mapping.rations || mapping.pints || GEAR[mapping.kind ?? ""]);
    return counted ? new Stack(item, counters, mapping, this.#inventory) : null;
  }

  /** @param {Character} actor */
  stacks(actor) {
    return [...actor.items].flatMap((item) => this.stack(item) ?? []);
  }

  /**
   * One item of each name that could be mapped, the likely ones first.
   * @param {Character[]} actors
   */
  gear(actors) {
    const items = actors.flatMap((actor) => [...actor.items]).filter((item) => this.#inventory.counters(item));
    const likely = (/** @type {Gear} */ item) => Number(this.#mayBeFood(item) || !!this.mapping(item));
    return [...new Map(items.map((item) => [mappingKey(item.name), item])).values()].sort(
      (one, other) => likely(other) - likely(one) || one.name.localeCompare(other.name),
    );
  }

  /**
   * The names of what may be food or drink, and isn't counted.
   * @param {Character[]} actors
   */
  unmapped(actors) {
    const items = this.gear(actors).filter((item) => this.#mayBeFood(item) && !this.mapping(item));
    return items.map((item) => item.name);
  }
}

/**
 * @param {World} world
 * @param {Link} link
 */
export function pantryFor(world, link) {
  return new Pantry(systemFor(world.systemId, link.paths).inventory, world);
}
