/** Choosing whose world the groups share, for those that were split before groups shared one. */

import { ask } from "../forms/form.js";
import { button, note, row } from "../parts.js";

/** @import { LiveParty } from "../live.js" */

/** @param {LiveParty} live */
export function worldChoice(live) {
  return live.region(() => {
    const worlds = new Set(live.groups.filter(({ problem }) => !problem).map(({ id, world }) => world ?? id));
    if (worlds.size < 2) return null;
    return [
      note("These groups don't share one world yet, so a change to the calendar or the weather misses some of them."),
      row(button("Share this group's world", () => askToShare(live))),
    ];
  });
}

/** @param {LiveParty} live */
function askToShare(live) {
  ask({
    title: `Give every group the world of ${live.party.name}?`,
    intro:
      "Its calendar, weather, atlas and encounters replace those of the other groups, and from then on a change holds " +
      "for all. This can't be undone. To choose another group's world, open that group first.",
    verb: "Share it",
    grave: true,
    send: () => live.play(live.api.shareWorld()).then(() => live.refresh()),
  });
}
