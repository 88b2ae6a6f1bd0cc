/**
 * A death on the map. A mount's token is seldom linked to its actor, so its wounds and its Dead mark are on a copy.
 *
 * Enemies may ride other copies, and most mounts come hostile, so a token doesn't always show whose it is. Other scenes
 * still hold living copies, and a corpse is often cleared away. So the actor dies when a token of its own falls, and
 * lives again when that one is up.
 */

/** @import { Character, Fallen, Token } from "./types.js" */

const FRIENDLY = 1; // the highest disposition

/**
 * The unlinked tokens that are down and could be the party's: those that are as friendly as the actor's tokens come, and
 * as any other in their scene. Where the linked token stands, no copy is.
 * @param {Character} actor
 * @param {(copy: Character) => boolean} isDown
 * @param {Fallen | undefined} before With none, the corpses are from before the actor joined the party.
 * @returns {Fallen & {doubtful: Token[]}} Only the game master knows whose the `doubtful` are.
 */
export function fallenTokens(actor, isDown, before) {
  const { prototypeToken: usual } = actor;
  const tokens = actor.getDependentTokens();
  const down = tokens.filter((token) => !token.actorLink && token.actor && isDown(token.actor));
  const corpses = down.map(({ uuid }) => uuid);
  if (!before) return { corpses, own: [], doubtful: [] };

  const risen = tokens.some(({ uuid }) => before.own.includes(uuid) && !corpses.includes(uuid));
  const [own, doubtful] = [risen ? [] : [...before.own], /** @type {Token[]} */ ([])];
  for (const token of down.filter(({ uuid }) => !before.corpses.includes(uuid))) {
    const { uuid, name, disposition, parent } = token;
    const others = tokens.filter((other) => other.uuid !== uuid && other.parent?.id === parent?.id);
    if (others.some((other) => other.actorLink)) continue;
    if ([usual, ...others].some((other) => other.disposition > disposition)) continue;
    const isAlone = others.every((other) => other.disposition < disposition);
    if (disposition === FRIENDLY && isAlone && !usual.actorLink && [actor.name, usual.name].includes(name))
      own.push(uuid);
    else doubtful.push(token);
  }
  return { corpses, own, doubtful };
}
