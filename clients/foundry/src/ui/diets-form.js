/** @import { Keeper } from "../keeper.js" */
/** @import { Diet, Saved } from "../types.js" */
/** @import { World } from "../world.js" */

import { html } from "../html.js";
import { Table } from "../table.js";
import { labelled, select } from "./fields.js";

/** @type {Record<Diet, string>} */
export const DIET_WORDS = {
  eats: "Eats and drinks",
  drinks: "Needs only water",
  animal: "An animal that eats and drinks",
  grazes: "Grazes",
  nothing: "Needs nothing",
};

/**
 * Lets the game master overrule what the sheets suggest.
 * @param {World} world
 * @param {Keeper} keeper
 */
export async function askDiets(world, keeper) {
  const link = world.read("link");
  if (!link || !keeper.party) return;
  const chosen = new Map(world.read("diets"));
  const eaters = new Table(world, link, keeper.party).sheets.filter((sheet) => sheet.member !== null);
  const rows = eaters.map(({ actor, usualDiet }) => {
    const choices = { "": `By the sheet: ${DIET_WORDS[usualDiet].toLowerCase()}`, ...DIET_WORDS };
    return labelled(actor.name, select(actor.name, actor.id, choices, chosen.get(actor.id)));
  });
  const advice = html`<p>Animals don't forage or keep watch. One that grazes eats feed where there is no grass, and never the party's rations.</p>`;
  const fields = await world.fillIn("Who eats what?", [advice, rows]);
  if (!fields) return;
  const diets = /** @type {Saved["diets"]} */ (Object.entries(fields).filter(([, diet]) => diet));
  await keeper.command(() => world.save("diets", diets));
}
