/** A campaign's groups, side by side. */

import { gameTime } from "../../../js/src/game-time.js";
import { h } from "../dom.js";
import { host } from "../host.js";
import { button, fold, note, panel, row } from "../parts.js";
import { canHandOver } from "./leavers.js";
import { askToHandOver, askToMerge, askToMove } from "./merge.js";
import { askToSplit } from "./split.js";
import { worldChoice } from "./world.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { LiveParty } from "../live.js" */

/** @param {Schemas["PartySummary"]} group */
function about({ hour, roll_call }) {
  return `${roll_call ?? "It can't be opened"} · ${gameTime(hour ?? 0)}`;
}

/**
 * Links to the groups that have anybody in them, for the top of every tab. A lone party has none.
 * @param {LiveParty} live
 */
export function groupLinks(live) {
  /** @param {Schemas["PartySummary"]} group */
  const link = (group) => {
    const attributes = {
      class: "tile",
      href: `#/party/${group.id}`,
      "aria-current": group.id === live.party.id && "true",
    };
    return h("a", attributes, h("strong", {}, group.name), note(about(group)));
  };
  return live.region(() => {
    const groups = live.groups.filter(({ id, member_count }) => member_count || id === live.party.id);
    return groups.length > 1 && h("nav", { class: "groups", "aria-label": "The campaign's groups" }, groups.map(link));
  });
}

/** @param {LiveParty} live */
export function groupsPanel(live) {
  /** @param {Schemas["PartySummary"]} group */
  const entry = (group) => {
    const other = { key: live.session.key, id: group.id };
    const name = h("a", { href: `#/party/${group.id}` }, h("strong", {}, group.name));
    const bring = { class: "small", "aria-label": `Bring here from ${group.name}` };
    const send = { class: "small", "aria-label": `Send there to ${group.name}` };
    const give = { class: "small", "aria-label": `Give supplies to ${group.name}` };
    return h(
      "li",
      {},
      h("div", {}, name, note(about(group))),
      row(
        Boolean(group.member_count) && button("Bring here", () => askToMove(live, other, "here"), bring),
        live.party.members.length > 0 && button("Send there", () => askToMove(live, other, "there"), send),
        Boolean(group.member_count) &&
          canHandOver(live) &&
          button("Give supplies", () => askToHandOver(live, other), give),
      ),
    );
  };
  /** @param {Schemas["PartySummary"][]} groups */
  const listing = (groups) => h("ul", { class: "listing" }, groups.map(entry));
  const list = live.region(() => {
    const others = live.groups.filter(({ id }) => id !== live.party.id);
    const emptied = others.filter(({ member_count }) => member_count === 0);
    return [
      listing(others.filter((group) => !emptied.includes(group))),
      emptied.length > 0 && fold(`With nobody in them (${emptied.length})`, listing(emptied)),
    ];
  });
  const intro = note(
    `Scouts can leave as a group of their own, and join again later.${host.isServer ? " The same links open every group." : ""}`,
  );
  const buttons = row(
    button("Split the party", () => askToSplit(live)),
    button("Merge another in", () => askToMerge(live)),
  );
  return panel("Split and merge", null, intro, list, buttons, worldChoice(live));
}
