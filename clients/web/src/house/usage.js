/** Each member's own usage dice. */

import { table } from "../parts.js";

/** @param {import("../../../js/src/index.js").Schemas["PartyView"]["supplies"]} supplies */
export function ownDice(supplies) {
  if (supplies.kind !== "usage-dice" || supplies.members.length === 0) return null;
  const die = (/** @type {number} */ sides) => (sides ? `d${sides}` : "Gone");
  return table(
    ["Member", "Food", "Water"],
    supplies.members.map(({ name, food, water }) => [name, die(food), die(water)]),
  );
}
