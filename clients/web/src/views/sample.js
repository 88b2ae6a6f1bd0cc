import { WILDS } from "../journey/orders.js";

/** @import { Schemas } from "../../../js/src/index.js" */

/**
 * A desert crossing with not quite enough water, so that there is something to forecast.
 * @type {Schemas["NewParty"]}
 */
export const SAMPLE_PARTY = {
  name: "The Salt Road",
  ruleset: "dnd5e-2014",
  supplies: {
    kind: "stock",
    items: [
      { item: "ration", quantity: 24 },
      { item: "cheese", quantity: 6 },
      { item: "water", quantity: 32, unit: "gallon" },
      { item: "rain-catcher", quantity: 2 },
    ],
  },
  members: [
    { id: "ayla", name: "Ayla", stats: { str: 12, con: 14, con_save: 5, wis: 16, armor: "light" } },
    { id: "bren", name: "Bren", stats: { str: 16, con: 17, con_save: 8, armor: "medium" } },
    { id: "corvin", name: "Corvin", stats: { str: 10, con: 12, wis: 12 } },
    { id: "dessa", name: "Dessa", stats: { str: 8, con: 15, wis: 14, size: "small" } },
  ],
  calendar: { start: { month: 4, day: 10 } },
  weather: { climate: "desert" },
  route: {
    navigator: { member: "ayla", bonus: 5 },
    legs: [
      { name: "the Red Hills", land: "hills", miles: 27 },
      { name: "the Salt Flats", land: "desert", miles: 108 },
      { name: "Qasr Amar", land: "town", days: 1 },
    ],
  },
  routine: [
    { name: "Foraging", at: 16, if: { terrain: WILDS }, do: { type: "forage", member: "dessa" } },
    {
      name: "Half rations when food is low",
      if: { food_days_below: 3 },
      do: { type: "set-conditions", conditions: { food_ration: 0.5 }, for_hours: 24 },
    },
  ],
};
