/** Makes each member eat as their actor does: not at all if it is dead, needs nothing or is left out. */

/** @import { Remote } from "./remote.js" */
/** @import { Sheet } from "./sheet.js" */
/** @import { Table } from "./table.js" */
/** @import { Member, Override, Setting } from "./types.js" */
/** @import { World } from "./world.js" */

/** @type {Setting[]} */
const NEEDS_NOTHING = [
  { part: "needs", name: "food", value: 0 },
  { part: "needs", name: "water", value: 0 },
];
/** @type {Setting} */
const SHELTERED = { part: "conditions", name: "exposed", value: false };

/**
 * @param {World} world
 * @param {Remote} remote
 * @param {Table} table
 */
export async function matchRoster(world, remote, table) {
  for (const sheet of table.sheets) {
    const member = remote.party.members.find(({ id }) => id === sheet.member);
    if (!member) continue;
    await override(world, remote, member, wanted(sheet, table));
    await matchLife(world, remote, sheet, member);
  }
}

/**
 * @param {Sheet} sheet
 * @param {Table} table
 * @returns {Setting[]}
 */
function wanted(sheet, table) {
  if (sheet.away) return [...NEEDS_NOTHING, SHELTERED];
  if (sheet.diet === "nothing") return NEEDS_NOTHING;
  const sources = table.sheets.flatMap((each) => each.sources.filter((source) => source.forAll || each === sheet));
  const resources = new Set(sources.flatMap((source) => source.gives));
  return [...resources].map((resource) => ({ part: "conditions", name: `${resource}_at_hand`, value: true }));
}

/**
 * Lays settings over a member's own, and puts back what was there when they are no longer wanted.
 *
 * An override that has ended is remembered with the hour of its end, since undo can bring it back. After that hour,
 * the same value is the game master's own and is left alone.
 * @param {World} world
 * @param {Remote} remote
 * @param {Member} member
 * @param {Setting[]} settings
 */
async function override(world, remote, member, settings) {
  const { id: party, hour } = remote.party;
  const all = world.read("overrides").filter((each) => each.party === party);
  /** @type {(one: Setting, other: Setting) => boolean} */
  const alike = (one, other) => one.part === other.part && one.name === other.name;
  const present = (/** @type {Setting} */ { part, name }) => member[part][name] ?? null;
  const own = all.filter((each) => each.member === member.id);

  const unset = settings.filter((setting) => present(setting) !== setting.value);
  /** @type {Override[]} */
  const begun = unset.map((setting) => ({
    ...setting,
    party,
    member: member.id,
    was: present(setting),
    endedAt: null,
  }));
  const kept = own.filter((each) => !unset.some((setting) => alike(setting, each)));
  const others = all.filter((each) => !own.includes(each));
  const lasts = (/** @type {Override} */ each) => settings.some((setting) => alike(setting, each));
  const ending = kept.filter((each) => !lasts(each) && hour <= (each.endedAt ?? hour));
  const restored = ending.filter((each) => present(each) === each.value).map((each) => ({ ...each, value: each.was }));

  // What was there is saved before it is replaced, and an end is saved only after it has happened.
  if (begun.length) await world.save("overrides", [...others, ...kept, ...begun]);
  if (unset.length || restored.length) await remote.updateMember(member.id, changes([...unset, ...restored]));
  for (const each of kept) each.endedAt = lasts(each) ? null : Math.min(hour, each.endedAt ?? hour);
  if (own.length)
    await world.save("overrides", all.filter((each) => !own.includes(each) || kept.includes(each)).concat(begun));
}

/** @param {Setting[]} settings */
function changes(settings) {
  /** @type {Record<string, object>} */
  const parts = {};
  for (const { part, name, value } of settings) parts[part] = { ...parts[part], [name]: value };
  return parts;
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
    return sheet.noteDeath(sheet.markedDead ? "shown" : null);
  }
  if (sheet.death === "shown" && !sheet.looksDead && sheet.hasSeenAll(member)) {
    await remote.setAlive(member.id, true);
    return sheet.noteDeath(null);
  }
  if (!sheet.death && !sheet.markedDead) {
    world.notify("warn", `${member.name} has died. If that is wrong, press Bring back on the party panel.`);
  }
  return sheet.noteDeath(sheet.looksDead ? "shown" : (sheet.death ?? "told"));
}
