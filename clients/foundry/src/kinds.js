/** What an item can be mapped as, besides so many rations and pints. */

/** @import { Source } from "./types.js" */

/** Things that never run out. @type {Record<string, Source & {label: string}>} */
export const SOURCES = {
  "water-for-all": { label: "Endless water for all", gives: ["water"], forAll: true },
  "food-for-all": { label: "Endless food for all", gives: ["food"], forAll: true },
  "both-for-all": { label: "Endless food and water for all", gives: ["food", "water"], forAll: true },
  "water-for-owner": { label: "Endless water for its owner", gives: ["water"], forAll: false },
  "food-for-owner": { label: "Endless food for its owner", gives: ["food"], forAll: false },
  "both-for-owner": { label: "Endless food and water for its owner", gives: ["food", "water"], forAll: false },
};

/** What isn't food for people, by its id in the server's catalogue. @type {Record<string, string>} */
export const GEAR = {
  fodder: "A day's feed",
  torch: "Torch",
  "lamp-oil": "Lamp oil",
  candle: "Candle",
  lantern: "Lantern",
  lamp: "Lamp",
  firewood: "Firewood",
  tent: "Tent",
  bedroll: "Bedroll",
  "winter-clothes": "Winter clothes",
};

/** The words for each kind, in the order in which they are offered. */
export const KIND_LABELS = {
  "": "Food or drink",
  ...GEAR,
  ...Object.fromEntries(Object.entries(SOURCES).map(([kind, { label }]) => [kind, label])),
};
