/** Figures and the journey in words, in the party's units. */

import { gameTime } from "../../js/src/game-time.js";
import { converted } from "../../js/src/measures.js";

/** @import { Leg, Member, Party, Route } from "./types.js" */

/** @param {number} amount */
export function figure(amount) {
  return amount.toLocaleString("en", { maximumFractionDigits: 2 });
}

/**
 * @param {number} amount
 * @param {string} unit
 * @param {Party["units"]} [units]
 */
export function measured(amount, unit, units) {
  const [number, word] = converted(amount, unit, units);
  return `${figure(number)} ${word}${figure(number) === "1" ? "" : "s"}`;
}

/**
 * @param {Member} member
 * @param {Party} party
 */
export function stillNeeds({ alive, today }, { units }) {
  const lacks = Object.entries(today).filter(([, { lacking }]) => alive && lacking > 0);
  return lacks.map(([resource, { lacking, unit }]) => `${measured(lacking, unit, units)} of ${resource}`).join(", ");
}

/** @param {Route} route */
export function isHalted(route) {
  return route.halted || route.halted_until !== null;
}

/** @param {Leg} leg */
function place({ name, land, road }) {
  const ground = road ? `${land}, by road` : land;
  return name ? `${name} (${ground})` : ground.charAt(0).toUpperCase() + ground.slice(1);
}

/**
 * @param {Party} party
 * @param {"gm" | "player"} viewer
 */
export function road({ route, units }, viewer) {
  const leg = route?.legs[route.leg];
  if (!route || !leg) return "";
  const halt = route.halted ? "Halted." : route.halted_until && `Halted until ${gameTime(route.halted_until)}.`;
  const going = route.arrived ? "Arrived." : halt || `At a ${route.pace} pace.`;
  if (route.secret && viewer === "player") return `${place(leg)}. ${going}`;
  const distance = (/** @type {number} */ miles) => measured(Number(miles.toFixed(1)), "mile", units);
  const days = route.days_left ? `, about ${measured(Math.ceil(route.days_left), "day")}` : "";
  const left = route.miles_left ? ` and ${distance(route.miles_left)} to go${days}` : "";
  const next = route.legs[route.leg + 1];
  const sentences = [`${place(leg)}.`, going, route.lost && "Lost.", `${distance(route.miles_done)} behind${left}.`];
  return [...sentences, next && `Next: ${place(next)}.`].filter(Boolean).join(" ");
}

/**
 * @param {{pounds: number, limit: number | null, over: boolean} | null | undefined} load The party's, or one member's.
 * @param {Party} party
 */
export function burden(load, { units }) {
  if (!load || (load.limit === null && !load.over)) return "";
  const [pounds, limit] = [load.pounds, load.limit ?? 0].map((each) => measured(Math.round(each), "pound", units));
  return `${pounds}${load.limit === null ? "" : `, of at most ${limit}`}.${load.over ? " Overloaded." : ""}`;
}

/**
 * How long the food and the water last.
 * @param {Party} party
 * @param {string[]} endless The resources that an item gives everybody.
 */
export function lasting({ supplies, conditions }, endless) {
  const [food, water] = /** @type {const} */ (["food", "water"]).map((resource) => {
    const days = supplies[`${resource}_days`];
    if (conditions[`${resource}_at_hand`] || endless.includes(resource)) return "at hand.";
    // The days are those until the first goes short, such as a horse with no feed beside plenty of rations.
    const kind = resource === "food" ? "food" : "drink";
    const some = supplies.items?.some((line) => line.kind === kind && line.quantity > 0 && !line.reserved);
    if (days === 0 && some) return "some is left, but not for everybody.";
    return days === null ? "not counted." : `${measured(days, "day")}.`;
  });
  return { Food: food, Water: water };
}
