/**
 * Settings that the module lays over a member's own for a while, such as needs of 0.
 *
 * An override that has ended is remembered with the hour of its end, since undo can bring it back. After that hour, the
 * same value is the game master's own and is left alone.
 */

/** @import { Remote } from "./remote.js" */
/** @import { Member, Override, Setting } from "./types.js" */
/** @import { World } from "./world.js" */

import { nested, valueAt } from "./paths.js";

/**
 * Gives a member the settings that are wanted, and puts back what was there before those that no longer are.
 * @param {World} world
 * @param {Remote} remote
 * @param {Member} member
 * @param {Setting[]} wanted
 */
export async function override(world, remote, member, wanted) {
  const { id: party, hour } = remote.party;
  const present = (/** @type {Setting} */ setting) => valueAt(member, pathOf(setting)) ?? null;
  const isInForce = (/** @type {Override} */ each) => hour <= (each.endedAt ?? hour) && present(each) === each.value;
  const missing = wanted.filter((setting) => present(setting) !== setting.value);

  const saved = world.read("overrides").filter((each) => each.party === party);
  // One that replaces another lies over what that one did.
  const inForce = saved.filter((each) => each.member === member.id && isInForce(each));
  const beneath = (/** @type {Setting} */ setting) =>
    (inForce.find((each) => isAmong(each, [setting])) ?? { was: present(setting) }).was;

  /** @type {Override[]} */
  const overrides = [
    ...saved.filter((each) => !(each.member === member.id && isAmong(each, missing))),
    ...missing.map((setting) => ({ ...setting, party, member: member.id, was: beneath(setting), endedAt: null })),
  ];
  const own = overrides.filter((each) => each.member === member.id);
  const stale = own.filter((each) => !isAmong(each, wanted) && isInForce(each));
  const settings = [...missing, ...stale.map((each) => ({ ...each, value: each.was }))];

  // What was there is saved before it is replaced, and an end is saved only after it has happened.
  await world.save("overrides", overrides);
  if (settings.length) {
    await remote.updateMember(
      member.id,
      nested(Object.fromEntries(settings.map((each) => [pathOf(each), each.value]))),
    );
  }
  for (const each of own) each.endedAt = isAmong(each, wanted) ? null : Math.min(hour, each.endedAt ?? hour);
  await world.save("overrides", overrides);
}

/** @param {Setting} setting */
function pathOf({ part, name }) {
  return part ? `${part}.${name}` : name;
}

/**
 * Whether one of the settings is for the same thing.
 * @param {Setting} setting
 * @param {Setting[]} settings
 */
function isAmong({ part, name }, settings) {
  return settings.some((other) => other.part === part && other.name === name);
}
