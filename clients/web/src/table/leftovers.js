/** What was set up with a game master's link that has since been withdrawn, and still works. */

import { h } from "../dom.js";
import { ask } from "../forms/form.js";
import { button, note, row } from "../parts.js";
import { watched } from "../regions.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { LiveParty } from "../live.js" */

const LINKS = { gm: "A game master's link", player: "A players' link", member: "A player's own link" };
const WARNING = "The following were set up with a link that has been withdrawn, and they still work.";

/**
 * @param {LiveParty} live
 * @returns {{ node: HTMLElement, refresh: () => Promise<void> }}
 */
export function followLeftovers(live) {
  const state = watched({ leftovers: /** @type {Schemas["Leftover"][]} */ ([]) });
  const refresh = async () => {
    state.leftovers = (await live.api.listLeftovers()).data;
    live.redraw();
  };
  const keep = () => live.api.keepLeftovers().then(refresh);
  const node = live.region(
    () =>
      state.leftovers.length > 0 && [
        h("p", { class: "warning" }, WARNING),
        h("ul", { class: "listing" }, ...state.leftovers.map((each) => entry(live, each))),
        row(button("Keep them all", keep)),
      ],
  );
  return { node, refresh };
}

/**
 * @param {LiveParty} live
 * @param {Schemas["Leftover"]} leftover
 */
function entry(live, leftover) {
  const { kind, role, name, party, made_by } = leftover;
  const what = role ? LINKS[role] : kind === "webhook" ? "A webhook, which is sent the journal" : "A schedule";
  const group = party !== live.party.id && live.groups.find(({ id }) => id === party)?.name;
  const facts = [name && what, group && `in ${group}`, made_by && `set up by ${made_by}`];
  const remove = () =>
    ask({
      title: "Remove it?",
      intro: `${name ? `“${name}”` : what} stops working at once.`,
      verb: "Remove",
      grave: true,
      send: () => removed(live, leftover).then(() => live.refresh()),
    });
  return h(
    "li",
    {},
    h("div", {}, h("strong", {}, name ?? what), note(facts.filter(Boolean).join(" · "))),
    button("Remove", remove, { class: "small" }),
  );
}

/**
 * @param {LiveParty} live
 * @param {Schemas["Leftover"]} leftover
 */
function removed(live, { kind, id, party }) {
  const api = live.session.server.party(party);
  if (!id) return api.deleteSchedule();
  return kind === "token" ? api.revokeToken(id) : api.deleteWebhook(id);
}
