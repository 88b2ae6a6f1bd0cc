/** Watching where a player's link leads, since it goes wherever their member does. */

import { WaterskinError } from "../../../js/src/index.js";
import { identify } from "../session.js";

/** @import { LiveParty } from "../live.js" */

const ASK_AGAIN_MS = 5000;

/** @param {unknown} error */
export function memberHasLeft(error) {
  return error instanceof WaterskinError && Boolean(error.problem.member_left);
}

/**
 * @param {LiveParty} live
 * @param {() => boolean} isShown
 * @param {() => void} goHome Opens the link's own group afresh.
 */
export function followOwnGroup(live, isShown, goHome) {
  const { key, role, party, member } = live.session;
  const look = async () => {
    if (!isShown()) return;
    try {
      const now = await identify(key);
      if (isShown() && (live.lost || now.party !== party || now.member !== member)) goHome();
    } catch (error) {
      if (!(error instanceof WaterskinError)) throw error;
      if (memberHasLeft(error) && isShown()) goHome();
      // A party that is lost is read no more, so nothing else would ask again.
      else if (live.lost && error.status !== 401) setTimeout(look, ASK_AGAIN_MS);
    }
  };
  if (role === "member") live.alsoCheck(look);
  live.onLost = () => (role === "member" || live.lost?.status === 403) && look();
}

/**
 * Waits until a removed member is back, or their link has been withdrawn.
 * @param {string} key
 * @param {() => boolean} isWanted
 */
export async function waitForMember(key, isWanted) {
  while (isWanted()) {
    await new Promise((wake) => setTimeout(wake, ASK_AGAIN_MS));
    const error = isWanted() && (await identify(key).catch((refusal) => refusal));
    if (!(error instanceof WaterskinError) || (error.status === 401 && !memberHasLeft(error))) return;
  }
}
