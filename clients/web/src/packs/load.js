/** A load against its limit, the party's or one member's. */

import { h } from "../dom.js";
import { counted, figure, listed, weight } from "../words.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { Units } from "../words.js" */

const MOST_ON_VIEW = 8;

/**
 * "95 lb of 240 lb", with the slots where they are counted. It is empty if there is nothing to say.
 * @param {Schemas["LoadView"] | Schemas["MemberLoad"]} load
 * @param {Units} units
 */
function loadInWords({ pounds, limit, slots, slots_limit }, units) {
  const bySlots =
    slots_limit !== null ? `${figure(slots)} of ${counted(slots_limit, "slot")}` : slots && counted(slots, "slot");
  const byWeight =
    limit !== null ? `${weight(pounds, units)} of ${weight(limit, units)}` : pounds && weight(pounds, units);
  return [byWeight, bySlots].filter(Boolean).join(" · ");
}

/**
 * @param {Schemas["PartyView"]} party
 * @param {string} [memberId] For what one member carries of their own.
 */
export function loadMeter(party, memberId) {
  const { load: whole, units } = party;
  const load = memberId ? whole?.members.find(({ id }) => id === memberId) : whole;
  const words = load && loadInWords(load, units);
  if (!load || !words) return null;
  const shares = [
    [load.pounds, load.limit],
    [load.slots, load.slots_limit],
  ].flatMap(([carried, limit]) => (limit === null ? [] : [Math.min((carried ?? 0) / limit || 0, 1)]));
  const bar = shares.length > 0 && h("div", { class: "bar-of-load", "aria-hidden": "true" });
  if (bar) bar.style.setProperty("--filled", `${100 * Math.max(...shares)}%`);
  return h(
    "div",
    { class: load.over ? "load over" : "load" },
    h("p", {}, h("span", {}, "Load ", load.over && h("span", { class: "low" }, "Too much")), h("strong", {}, words)),
    bar,
    !memberId && eachCarrier(party),
  );
}

/**
 * Each carrier's own load against their limit, and by how much it is over.
 * @param {Schemas["PartyView"]} party
 */
function eachCarrier({ load, members, units }) {
  const all = load?.members ?? [];
  if (!all.some((each) => (each.limit ?? each.slots_limit) !== null && (each.pounds || each.slots))) return null;
  const names = new Map(members.map(({ id, name }) => [id, name]));
  const rows = all.map((each) => {
    const words = loadInWords(each, units);
    const excess = each.over && h("span", { class: "low" }, `${excessInWords(each, units)} over`);
    return words ? h("p", {}, h("span", {}, names.get(each.id), " ", excess), h("span", {}, words)) : null;
  });
  if (all.length <= MOST_ON_VIEW) return h("div", { class: "loads" }, rows);
  const open = all.some(({ over }) => over);
  return h("details", { class: "loads", open }, h("summary", {}, "Each carrier's load"), rows);
}

/**
 * @param {Schemas["MemberLoad"]} load
 * @param {Units} units
 */
function excessInWords({ pounds, limit, slots, slots_limit }, units) {
  const byWeight = limit !== null && pounds > limit ? [weight(pounds - limit, units)] : [];
  const bySlots = slots_limit !== null && slots > slots_limit ? [counted(slots - slots_limit, "slot")] : [];
  return listed([...byWeight, ...bySlots]);
}
