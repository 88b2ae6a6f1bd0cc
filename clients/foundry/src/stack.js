/** How many portions an item holds, and how to write another number to it. */

/** @import { Changes, Counters, Gear, Goods, Inventory, Mapping } from "./types.js" */

import { crossedEdit } from "./ledger.js";
import { clamp } from "./systems/common.js";

const POURED = "flags.waterskin.poured";

/**
 * As the server reads amounts.
 * @param {number} amount
 */
function sixDecimals(amount) {
  return Math.round(amount * 1e6) / 1e6;
}

/** An item that is food, drink or gear. A portion is a use, an item that has no uses, a pint in a vessel, or one of a bundle. */
export class Stack {
  #inventory;
  #counters;
  #each;

  /**
   * @param {Gear} item
   * @param {Counters} counters
   * @param {Mapping} mapping
   * @param {Inventory} inventory
   */
  constructor(item, counters, mapping, inventory) {
    const inPints = mapping.vessel && !counters.uses && mapping.pints > 0;
    this.item = item;
    this.mapping = inPints ? { ...mapping, rations: mapping.rations / mapping.pints, pints: 1 } : mapping;
    this.#inventory = inventory;
    this.#counters = counters;
    this.#each = inPints ? mapping.pints : mapping.bundle || counters.uses || 1;
  }

  get portions() {
    return crossedEdit(this.item)?.portions ?? this.shown;
  }

  /** The portions that its counters show. */
  get shown() {
    const { quantity, uses, left } = this.#counters;
    if (quantity <= 0) return 0;
    // For a bundle, the flag says how many have gone from the one that is open.
    if (this.mapping.bundle) return Math.max(quantity * this.#each - (this.item.flags.waterskin?.poured ?? 0), 0);
    if (!this.mapping.vessel) return uses ? Math.max(quantity - 1, 0) * uses + left : quantity;
    // A flag says what each skin has lost, so it stays true when a stack is split. The system's counter shows one skin,
    // and has moved from that by what a player drank or refilled.
    const level = this.#each - (this.item.flags.waterskin?.poured ?? 0);
    const held = quantity * level + (uses ? left - Math.ceil(sixDecimals(level)) : 0);
    return clamp(sixDecimals(held), 0, this.capacity);
  }

  /** The most portions that it can show. */
  get capacity() {
    return this.mapping.vessel ? this.#counters.quantity * this.#each : Infinity;
  }

  /** The portions that it would hold after a visit to a well. */
  get filled() {
    if (this.mapping.rations || !this.mapping.pints) return this.portions;
    return this.mapping.vessel ? this.capacity : Math.max(this.#inventory.room?.(this.item) ?? 0, this.portions);
  }

  /** Whether the server may fill it, and so must know what it holds. */
  get isContainer() {
    return this.goods.item === "water" && (this.mapping.vessel || this.#inventory.room?.(this.item) !== undefined);
  }

  /**
   * @param {number} pounds What one whole item weighs.
   */
  portionOf(pounds) {
    return sixDecimals(pounds / this.#each);
  }

  /** @returns {Goods} */
  get goods() {
    const { rations, pints, keepsDays, kind } = this.mapping;
    const keeps = { keeps_days: keepsDays ?? null };
    if (kind) return { item: kind, ...keeps };
    if (rations === 1 && !pints) return { item: "ration", unit: "ration", ...keeps };
    if (pints === 1 && !rations) return { item: "water", unit: "pint", ...keeps };
    return { unit: "each", food_days: rations, pints, ...keeps };
  }

  /**
   * An item that is used up stays on the sheet, so that undo has somewhere to put it back.
   * @param {number} portions
   * @returns {Changes}
   */
  holding(portions) {
    const { quantity, uses } = this.#counters;
    if (this.mapping.bundle) {
      const bundles = Math.ceil(portions / this.#each);
      const changes = this.#inventory.changes({ quantity: bundles, uses, left: uses });
      return { ...changes, [POURED]: bundles * this.#each - portions };
    }
    if (this.mapping.vessel) {
      const level = quantity ? portions / quantity : this.#each;
      if (!uses) return { [POURED]: this.#each - level };
      const left = Math.ceil(sixDecimals(level));
      // For a single skin, the system's own counter can say it all. The number of skins is only ever the player's to set.
      return {
        ...this.#inventory.changes({ uses, left }),
        [POURED]: left === portions && quantity === 1 ? 0 : uses - level,
      };
    }
    if (!uses || !portions) return this.#inventory.changes({ quantity: portions, uses, left: uses });
    const closed = Math.ceil(portions / uses) - 1;
    return this.#inventory.changes({ quantity: closed + 1, uses, left: portions - closed * uses });
  }
}
