/** A load against its limit, the party's or one member's. */

import { h } from "../dom.js";

/** @import { Schemas } from "../../../js/src/index.js" */

const MOST_ON_VIEW = 8;

/**
 * @param {Schemas["PartyView"]} party
 * @param {string} [memberId] For what one member carries of their own.
 */
export function loadMeter(party, memberId) {
  const { load: whole } = party;
  const load = memberId ? whole?.members.find(({ id }) => id === memberId) : whole;
  if (!load?.text) return null;
  const shares = [
    [load.pounds, load.limit],
    [load.slots, load.slots_limit],
  ].flatMap(([carried, limit]) => (limit === null ? [] : [Math.min((carried ?? 0) / limit || 0, 1)]));
  const bar = shares.length > 0 && h("div", { class: "bar-of-load", "aria-hidden": "true" });
  if (bar) bar.style.setProperty("--filled", `${100 * Math.max(...shares)}%`);
  return h(
    "div",
    { class: load.over ? "load over" : "load" },
    h(
      "p",
      {},
      h("span", {}, "Load ", load.over && h("span", { class: "low" }, "Too much")),
      h("strong", {}, load.text),
    ),
    bar,
    !memberId && eachCarrier(party),
  );
}

/**
 * Each carrier's own load against their limit, and by how much it is over.
 * @param {Schemas["PartyView"]} party
 */
function eachCarrier({ load, members }) {
  const all = load?.members ?? [];
  if (!all.some((each) => (each.limit ?? each.slots_limit) !== null && (each.pounds || each.slots))) return null;
  const names = new Map(members.map(({ id, name }) => [id, name]));
  const rows = all.map((each) => {
    const excess = each.over && h("span", { class: "low" }, each.excess);
    return each.text ? h("p", {}, h("span", {}, names.get(each.id), " ", excess), h("span", {}, each.text)) : null;
  });
  if (all.length <= MOST_ON_VIEW) return h("div", { class: "loads" }, rows);
  const open = all.some(({ over }) => over);
  return h("details", { class: "loads", open }, h("summary", {}, "Each carrier's load"), rows);
}
