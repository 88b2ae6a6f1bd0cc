/** @import { Schemas } from "../../../js/src/index.js" */

/** @type {Schemas["NewParty"]} */
export const SAMPLE_PARTY = {
  name: "The Salt Road",
  ruleset: "dnd5e-2014",
  starter: "desert",
  members: [
    { name: "Ayla", stats: { str: 12, con: 14, con_save: 5, wis: 16, armor: "light" } },
    { name: "Bren", stats: { str: 16, con: 17, con_save: 8, armor: "medium" } },
    { name: "Corvin", stats: { str: 10, con: 12, wis: 12 } },
    { name: "Dessa", stats: { str: 8, con: 15, wis: 14, size: "small" } },
  ],
};
