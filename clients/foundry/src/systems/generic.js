/** Any other game system, by the paths that the game master enters. */

/** @import { Body, Paths, Scales, System, Tally } from "../types.js" */

import { asNumber, valueAt } from "../paths.js";
import { hitPoints } from "./common.js";

export const USUAL_QUANTITY = "system.quantity";

/**
 * @param {Paths} paths
 * @param {System["tallyAt"]} [tallyAt]
 * @returns {Body}
 */
export function genericBody({ stats = [], tracks = [], hp, maxHp }, tallyAt) {
  const tallies = tracks.map(([name, path]) => [name, track(name, tallyAt?.[path] ?? counter(path))]);
  return {
    stats: (actor) =>
      Object.fromEntries(
        stats.flatMap(([stat, path]) => {
          const value = valueAt(actor, path);
          return value === undefined || value === null || value === "" ? [] : [[stat, asNumber(value) ?? value]];
        }),
      ),
    tallies: { ...(hp && { damage: hitPoints({ value: hp, max: maxHp }) }), ...Object.fromEntries(tallies) },
  };
}

/**
 * A number on the sheet that rises with a track or, after a minus sign, falls. It never goes below 0, and recovery
 * gives back no more than the track took.
 * @param {string} signed
 * @returns {Pick<Tally, "apply">}
 */
function counter(signed) {
  const [path, sign] = signed.startsWith("-") ? [signed.slice(1), -1] : [signed, 1];
  return {
    apply(actor, change, held) {
      const value = asNumber(valueAt(actor, path));
      // It waits, so that nothing is lost while a mistyped path is put right.
      if (value === undefined) return null;
      const moved = Math.max(value + sign * Math.max(change, -held), Math.min(value, 0));
      return { changes: moved === value ? {} : { [path]: moved }, held: held + sign * (moved - value) };
    },
  };
}

/**
 * One of a house rule's tracks.
 * @param {string} name
 * @param {Pick<Tally, "apply">} landing
 * @returns {Tally}
 */
function track(name, landing) {
  return { ...landing, owed: (_actor, { status }) => status.tracks?.[name] ?? 0 };
}

/**
 * @param {Paths} paths
 * @returns {Scales | undefined}
 */
export function genericScales({ load, limit }) {
  if (!limit) return undefined;
  return {
    actor: (actor) => ({ load: asNumber(load && valueAt(actor, load)), limit: asNumber(valueAt(actor, limit)) }),
  };
}

/**
 * @param {Paths} paths
 * @returns {System}
 */
export function generic(paths) {
  const path = paths.quantity || USUAL_QUANTITY;
  return {
    rulesets: () => [],
    inventory: {
      eats: () => true,
      counters(item) {
        const quantity = asNumber(valueAt(item, path));
        return quantity === undefined ? null : { quantity, uses: 0, left: 0 };
      },
      changes: ({ quantity }) => ({ [path]: quantity }),
      mayBeFood: (item) => !/weapon|armou?r|spell/i.test(item.type),
    },
    body: genericBody(paths),
  };
}
