/**
 * Settings that the module lays over a member's own for a while, such as needs of 0.
 *
 * An override that has ended is remembered with the hour of its end, since undo can bring it back. After that hour, the
 * same value is the game master's own and is left alone.
 */

/** @import { Remote } from "./remote.js" */
/** @import { Member, Override, Setting } from "./types.js" */
/** @import { World } from "./world.js" */

import { nested } from "./paths.js";

/**
 * Gives a member the settings that are wanted, and puts back what was there before those that no longer are.
 * @param {World} world
 * @param {Remote} remote
 * @param {Member} member
 * @param {Setting[]} wanted
 */
export async function override(world, remote, member, wanted) {
  const { id: party, hour } = remote.party;
  const present = (/** @type {Setting} */ { part, name }) => member[part][name] ?? null;
  const missing = wanted.filter((setting) => present(setting) !== setting.value);

  /** @type {Override[]} */
  const overrides = [
    ...world
      .read("overrides")
      .filter((each) => each.party === party && !(each.member === member.id && isAmong(each, missing))),
    ...missing.map((setting) => ({ ...setting, party, member: member.id, was: present(setting), endedAt: null })),
  ];
  const own = overrides.filter((each) => each.member === member.id);
  const stale = own.filter(
    (each) => !isAmong(each, wanted) && hour <= (each.endedAt ?? hour) && present(each) === each.value,
  );
  const settings = [...missing, ...stale.map((each) => ({ ...each, value: each.was }))];

  // What was there is saved before it is replaced, and an end is saved only after it has happened.
  await world.save("overrides", overrides);
  if (settings.length) {
    await remote.updateMember(
      member.id,
      nested(Object.fromEntries(settings.map(({ part, name, value }) => [`${part}.${name}`, value]))),
    );
  }
  for (const each of own) each.endedAt = isAmong(each, wanted) ? null : Math.min(hour, each.endedAt ?? hour);
  await world.save("overrides", overrides);
}

/**
 * Whether one of the settings is for the same need or condition.
 * @param {Setting} setting
 * @param {Setting[]} settings
 */
function isAmong({ part, name }, settings) {
  return settings.some((other) => other.part === part && other.name === name);
}
