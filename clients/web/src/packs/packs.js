/** The party's packs, or one member's: food, water and gear apart, grouped by who carries them. */

import { h } from "../dom.js";
import { button, note } from "../parts.js";
import { linesOf } from "../rules.js";
import { capital, counted } from "../words.js";
import { canRefill, lineRow } from "./line.js";
import { loadMeter } from "./load.js";

/** @import { Content } from "../dom.js" */
/** @import { LiveParty } from "../live.js" */
/** @import { Line, May } from "./line.js" */

const SECTIONS = /** @type {const} */ ([
  { title: "Food", kinds: ["food"], provision: "food" },
  { title: "Fodder", kinds: ["fodder"], provision: "fodder" },
  { title: "Water and drink", kinds: ["drink"], provision: "water" },
  { title: "Gear", kinds: ["gear"], provision: null },
]);
// A section with more carriers than this folds them away, and the packs can then be looked at one by one.
const MOST_CARRIERS_ON_VIEW = 4;
const EVERYBODY = "";

/**
 * @param {LiveParty} live
 * @param {May} [may]
 */
export function partyPacks(live, may = () => live.canPlay) {
  const folds = new Set();
  let whose = EVERYBODY;
  const everybody = live.region(() =>
    [loadMeter(live.party), sections(live, linesOf(live.party) ?? [], { may, folds, whole: true })].flat(),
  );
  const shown = h("div", { class: "region" }, everybody);
  /** @param {string} id */
  const show = (id) => {
    whose = id;
    shown.replaceChildren(id === EVERYBODY ? everybody : memberPack(live, id, may));
  };
  const chooser = live.region(() => {
    const choices = carriers(live, linesOf(live.party) ?? []).map(({ id, name }) => [id, name]);
    const many = choices.length > MOST_CARRIERS_ON_VIEW;
    if (whose !== EVERYBODY && !(many && choices.some(([id]) => id === whose))) show(EVERYBODY);
    if (!many) return null;
    const options = [[EVERYBODY, "All the packs"], ...choices.map(([id, name]) => [id, `${name}'s pack`])].map(
      ([value, words]) => h("option", { value, selected: value === whose }, words),
    );
    const select = h("select", { "aria-label": "Whose pack", onchange: () => show(select.value) }, options);
    return select;
  });
  return h("div", { class: "packs" }, chooser, shown);
}

/**
 * What one member carries, with their load.
 * @param {LiveParty} live
 * @param {string} memberId
 * @param {May} may
 */
export function memberPack(live, memberId, may) {
  const folds = new Set();
  const pack = live.region(() => {
    const lines = (linesOf(live.party) ?? []).filter(({ owner }) => owner === memberId);
    return [loadMeter(live.party, memberId), sections(live, lines, { may, folds, whole: false })].flat();
  });
  return h("div", { class: "packs" }, pack);
}

/**
 * @typedef {object} Showing
 * @property {May} may
 * @property {Set<string>} folds The folds that are open, which must stay so when the packs are drawn again.
 * @property {boolean} whole These are all the party's lines, so the days left and the carriers are shown.
 */

/**
 * @param {LiveParty} live
 * @param {Line[]} lines
 * @param {Showing} showing
 */
function sections(live, lines, showing) {
  if (lines.length === 0) return [note(showing.whole ? "The packs are empty." : "This pack is empty.")];
  const usedUp = lines.filter((line) => !isInUse(line));
  const drawn = SECTIONS.map(({ title, kinds, provision }) => {
    const own = lines.filter((line) => kinds.some((kind) => kind === line.kind) && isInUse(line));
    const isCounted = showing.whole && provision && (live.party.supplies[`${provision}_days`] ?? null) !== null;
    if (own.length === 0 && !isCounted) return null;
    const refill =
      showing.whole &&
      own.some((line) => canRefill(line) && showing.may("refill", line)) &&
      button("Refill all", () => live.play(live.api.act({ type: "refill" })), { class: "small" });
    const lasting = isCounted && h("span", {}, capital(live.party.words[provision] ?? ""));
    return h(
      "div",
      {},
      h("div", { class: "heading" }, h("h3", {}, title), refill, lasting),
      grouped(live, own, title, showing),
    );
  });
  const rest =
    usedUp.length > 0 && keptFold(showing, "used up", `Used up: ${usedUp.length}`, byCarrier(live, usedUp, showing));
  return [...drawn, rest];
}

/**
 * Water that has run out stays on view, since it can be refilled.
 * @param {Line} line
 */
function isInUse(line) {
  return line.quantity > 0 || canRefill(line);
}

/**
 * The members who carry any of these lines, in party order.
 * @param {LiveParty} live
 * @param {Line[]} lines
 */
function carriers({ party }, lines) {
  const owners = new Set(lines.map(({ owner }) => owner));
  return party.members.filter(({ id }) => owners.has(id));
}

/**
 * @param {LiveParty} live
 * @param {Line[]} lines
 * @param {string} title
 * @param {Showing} showing
 */
function grouped(live, lines, title, showing) {
  // A light that is burning is never folded away.
  const folded = lines.filter(({ owner, lit }) => owner && !lit);
  const count = carriers(live, folded).length;
  if (count <= MOST_CARRIERS_ON_VIEW) return byCarrier(live, lines, showing);
  const onView = lines.filter((line) => !folded.includes(line));
  const summary = `In the packs of ${counted(count, "member")}`;
  return [...byCarrier(live, onView, showing), keptFold(showing, title, summary, byCarrier(live, folded, showing))];
}

/**
 * @param {LiveParty} live
 * @param {Line[]} lines
 * @param {Showing} showing
 */
function byCarrier(live, lines, { may, whole }) {
  const named = whole && lines.some(({ owner }) => owner);
  return [{ id: null, name: "Common packs" }, ...carriers(live, lines)].flatMap(({ id, name }) => {
    const rows = lines.filter(({ owner }) => owner === id).map((line) => lineRow(live, line, may));
    if (rows.length === 0) return [];
    return h("div", { class: named ? "carrier named" : "carrier" }, named && h("h4", {}, name), h("ul", {}, rows));
  });
}

/**
 * @param {Showing} showing
 * @param {string} key
 * @param {string} summary
 * @param {Content} content
 */
function keptFold({ folds }, key, summary, content) {
  const ontoggle = () => (details.open ? folds.add(key) : folds.delete(key));
  /** @type {HTMLDetailsElement} */
  const details = h("details", { open: folds.has(key), ontoggle }, h("summary", {}, summary), content);
  return details;
}
