/** Makes each member eat as their actor does: not at all if it is dead, needs nothing or is left out. */

/** @import { Remote } from "./remote.js" */
/** @import { Sheet } from "./sheet.js" */
/** @import { Table } from "./table.js" */
/** @import { Diet, Member, Setting, Token } from "./types.js" */
/** @import { World } from "./world.js" */

import { override } from "./overrides.js";

const BRING_BACK = "If that is wrong, press Bring back on the party panel.";

/** @type {Setting} */
const NEEDS_NO_FOOD = { part: "needs", name: "food", value: 0 };
/** @type {Setting[]} */
const NEEDS_NOTHING = [NEEDS_NO_FOOD, { part: "needs", name: "water", value: 0 }];
/** One who rests takes no part in the party's march. @type {Setting[]} */
const AT_EASE = [
  { part: "conditions", name: "exposed", value: false },
  { part: "conditions", name: "activity", value: "rest" },
  { part: "conditions", name: "sleep", value: "full" },
];
/** @type {Setting[]} */
const UNLADEN = [
  { name: "carries_lb", value: 0 },
  { name: "other_load_lb", value: 0 },
];
const marked = (/** @type {boolean} */ animal) => [
  { name: "animal", value: animal },
  { name: "grazes", value: false },
];
/** What the game master's choice of a diet makes of a member. @type {Record<Diet, Setting[]>} */
const CHOSEN = {
  eats: marked(false),
  drinks: marked(false),
  animal: marked(true),
  grazes: [{ name: "grazes", value: true }],
  nothing: [],
};

/**
 * @param {World} world
 * @param {Remote} remote
 * @param {Table} table
 */
export async function matchRoster(world, remote, table) {
  for (const sheet of table.sheets) {
    const member = remote.party.members.find(({ id }) => id === sheet.member);
    if (!member) continue;
    await override(world, remote, member, [
      ...wanted(sheet, table),
      ...(sheet.chosenDiet ? CHOSEN[sheet.chosenDiet] : []),
    ]);
    await sheet.noteFallenTokens(async (tokens) => member.alive && (await isOwnDeath(world, member, tokens)));
    await matchLife(world, remote, sheet, member);
  }
}

/**
 * @param {Sheet} sheet
 * @param {Table} table
 * @returns {Setting[]}
 */
function wanted(sheet, table) {
  if (sheet.away) return [...NEEDS_NOTHING, ...AT_EASE, ...(sheet.hasLimit ? UNLADEN : [])];
  if (sheet.diet === "nothing") return NEEDS_NOTHING;
  const sources = table.sheets.flatMap((each) => each.sources.filter((source) => source.forAll || each === sheet));
  const resources = new Set(sources.flatMap((source) => source.gives));
  /** @type {Setting[]} */
  const atHand = [...resources].map((resource) => ({ part: "conditions", name: `${resource}_at_hand`, value: true }));
  return sheet.diet === "drinks" ? [NEEDS_NO_FOOD, ...atHand] : atHand;
}

/**
 * @param {World} world
 * @param {Member} member
 * @param {Token[]} tokens
 */
async function isOwnDeath(world, member, tokens) {
  const falls = new Set(tokens.map(({ name, parent }) => `${name} fell in ${parent?.name}.`));
  const question = `${[...falls].join(" ")} Is the party's ${member.name} dead?`;
  return (await world.ask(question, { other: "No: that was another", own: "Yes: it was ours" })) === "own";
}

/**
 * A member dies when their actor is marked dead. They come back when a sheet that showed their death no longer does.
 * @param {World} world
 * @param {Remote} remote
 * @param {Sheet} sheet
 * @param {Member} member
 */
async function matchLife(world, remote, sheet, member) {
  if (member.alive) {
    if (sheet.markedDead) await remote.setAlive(member.id, false);
    if (sheet.markedDead && sheet.death) world.notify("warn", `${member.name} is still dead in Foundry. ${BRING_BACK}`);
    return sheet.noteDeath(sheet.markedDead ? "shown" : null);
  }
  if (sheet.death === "shown" && !sheet.looksDead && sheet.hasSeenAll(member)) {
    await remote.setAlive(member.id, true);
    return sheet.noteDeath(null);
  }
  if (!sheet.death && !sheet.markedDead) {
    world.notify("warn", `${member.name} has died. ${BRING_BACK}`);
  }
  return sheet.noteDeath(sheet.looksDead ? "shown" : (sheet.death ?? "told"));
}
