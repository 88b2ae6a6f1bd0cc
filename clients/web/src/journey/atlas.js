/** The atlas as three lists. A game master edits it from here, and players read as much of it as they know. */

import { openDialog } from "../dialogs.js";
import { h, redraw } from "../dom.js";
import { wordFor } from "../forms/schema.js";
import { button, note, report } from "../parts.js";
import { computed } from "../regions.js";
import { counted, distance, listed, spoken } from "../words.js";
import { editEntry } from "./atlas-forms.js";
import { isSameName, wholeLegSchema } from "./ground.js";
import { milesOf } from "./strip.js";

/** @import { LiveParty } from "../live.js" */
/** @import { Atlas, Kind } from "./atlas-changes.js" */

/** @type {{ kind: Kind, title: string, offer: string }[]} */
const LISTS = [
  { kind: "region", title: "Regions", offer: "A kind of ground, such as a river. Each gets a button for one hex." },
  { kind: "place", title: "Places", offer: "Somewhere to go to, such as a town or a well." },
  { kind: "way", title: "Ways", offer: "The legs that join two places." },
];

/** @param {LiveParty} live */
export function atlasInWords({ party: { atlas } }) {
  if (!atlas) return null;
  const counts = Object.entries({ region: atlas.region_names.length, place: atlas.place_names.length });
  return `${listed(counts.flatMap(([noun, count]) => (count ? counted(count, noun) : [])))}.`;
}

/** @param {LiveParty} live */
export async function openAtlas(live) {
  const [body, hashNow] = [h("div", { class: "stack" }), () => live.party.atlas?.hash];
  /** @type {string | undefined} */
  let shown;
  const show = async () => {
    const hash = hashNow();
    shown = hash;
    const atlas = hash ? await live.api.getAtlas() : {};
    // A later change may have been read first.
    if (hash !== shown) return;
    redraw(
      body,
      LISTS.map((list) => section(live, atlas, list)),
    );
  };
  await show();
  const watcher = live.region(() => {
    if (computed(hashNow) !== shown && body.isConnected) show().catch(report);
    return null;
  });
  openDialog("The atlas", () => [body, watcher]);
}

/**
 * @param {LiveParty} live
 * @param {Atlas} atlas
 * @param {(typeof LISTS)[number]} list
 */
function section(live, atlas, { kind, title, offer }) {
  /** @type {any[]} */
  const entries = atlas[`${kind}s`] ?? [];
  if (entries.length === 0 && !live.canPlay) return null;
  const rows = entries.map((entry) => {
    const name = kind === "way" ? wayName(atlas, entry) : entry.name;
    const about = [...(kind === "way" ? aboutWay(live, entry) : aboutGround(live, entry)), entry.secret && "Secret"];
    const edit =
      live.canPlay &&
      button("Edit", () => editEntry(live, kind, entry), { class: "small", "aria-label": `Edit ${name}` });
    return h("li", {}, h("div", {}, h("strong", {}, name), note(about.filter(Boolean).join(" · "))), edit);
  });
  const add = live.canPlay && button(`Add a ${kind}`, () => editEntry(live, kind), { class: "small" });
  return h(
    "section",
    { class: "group", "aria-label": title },
    h("div", { class: "heading" }, h("h3", {}, title), add),
    rows.length > 0 ? h("ul", { class: "listing" }, rows) : note(offer),
  );
}

/**
 * @param {LiveParty} live
 * @param {any} ground A region or a place.
 */
function aboutGround(live, { land, region, road, by, conditions, tainted }) {
  const water = tainted ? "Foul water" : conditions?.water_at_hand && "Water at hand";
  return [landInWords(live, land), region, vehicleInWords(by), road && "On a road", water];
}

/**
 * @param {LiveParty} live
 * @param {string} [land]
 */
function landInWords(live, land) {
  return land && wordFor(wholeLegSchema(live).properties.land, land);
}

/** @param {string | { name: string } | null} [by] */
function vehicleInWords(by) {
  return by && by !== "foot" && (typeof by === "string" ? spoken(by) : by.name);
}

/**
 * @param {LiveParty} live
 * @param {any} way
 */
function aboutWay(live, { legs, one_way }) {
  const { party } = live;
  /** @param {(leg: any) => number | null | undefined} measure */
  const total = (measure) =>
    legs.reduce((/** @type {number} */ sum, /** @type {any} */ leg) => sum + (measure(leg) ?? 0), 0);
  const [miles, hexes, days] = [total((leg) => milesOf(leg, 0)), total((leg) => leg.hexes), total((leg) => leg.days)];
  const lengths = [miles && distance(miles, party.units), hexes && counted(hexes, "hex"), days && counted(days, "day")];
  const grounds = legs.flatMap((/** @type {any} */ leg) => [
    leg.region ?? landInWords(live, leg.land),
    vehicleInWords(leg.by),
  ]);
  return [listed(lengths.filter(Boolean)), ...new Set(grounds), one_way && "One way only"];
}

/**
 * @param {Atlas} atlas
 * @param {{ from: string, to: string, name?: string | null }} way
 */
function wayName({ places = [] }, { from, to, name }) {
  const ends = [from, to].map((end) => places.find((place) => isSameName(place.name, end))?.name ?? end);
  return `${ends.join(" to ")}${name ? ` by ${name}` : ""}`;
}
