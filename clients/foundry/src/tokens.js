/**
 * A death on the map. A mount's token is seldom linked to its actor, so its wounds and its Dead mark are on a copy.
 *
 * Other scenes still hold living copies, enemies may ride others, and a corpse is often cleared away. So the actor dies
 * when the last of its tokens in a scene falls, and lives again when one that fell then is up.
 */

/** @import { Character, Fallen } from "./types.js" */

/**
 * @param {Character} actor
 * @param {(copy: Character) => boolean} isDown
 * @param {Fallen | undefined} before With none, the corpses are from before the actor joined the party.
 * @returns {Fallen}
 */
export function fallenTokens(actor, isDown, before) {
  const copies = actor
    .getDependentTokens()
    .flatMap(({ actorLink, actor: copy, uuid, parent }) =>
      actorLink || !copy ? [] : [{ uuid, scene: parent?.id, down: isDown(copy) }],
    );
  const [down, up] = [copies.filter((copy) => copy.down), copies.filter((copy) => !copy.down)];
  const corpses = down.map(({ uuid }) => uuid);
  if (!before) return { corpses, own: [] };
  const fresh = down.filter(
    ({ uuid, scene }) => !before.corpses.includes(uuid) && !up.some((it) => it.scene === scene),
  );
  const risen = up.some(({ uuid }) => before.own.includes(uuid));
  return { corpses, own: [...(risen ? [] : before.own), ...fresh.map(({ uuid }) => uuid)] };
}
