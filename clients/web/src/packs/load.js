/** A load against its limit, the party's or one member's. */

import { h } from "../dom.js";
import { note } from "../parts.js";
import { counted, figure, listed, weight } from "../words.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { Units } from "../words.js" */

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
export function loadMeter({ load: whole, members, units }, memberId) {
  const load = memberId ? whole?.members.find(({ id }) => id === memberId) : whole;
  const words = load && loadInWords(load, units);
  if (!load || !words) return null;
  const shares = [
    [load.pounds, load.limit],
    [load.slots, load.slots_limit],
  ].flatMap(([carried, limit]) => (limit === null ? [] : [Math.min((carried ?? 0) / limit || 0, 1)]));
  const bar = shares.length > 0 && h("div", { class: "bar-of-load", "aria-hidden": "true" });
  if (bar) bar.style.setProperty("--filled", `${100 * Math.max(...shares)}%`);
  const laden = memberId ? [] : members.filter(({ id }) => whole?.members.some((each) => each.id === id && each.over));
  return h(
    "div",
    { class: load.over ? "load over" : "load" },
    h("p", {}, h("span", {}, "Load ", load.over && h("span", { class: "low" }, "Too much")), h("strong", {}, words)),
    bar,
    laden.length > 0 && note(`Past their own limit: ${listed(laden.map(({ name }) => name))}.`),
  );
}
