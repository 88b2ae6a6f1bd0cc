/** Setting out in one press: for one hex, for a place, or back the way that the party came. */

import { WaterskinError } from "../../../js/src/index.js";
import { h, newId } from "../dom.js";
import { dial } from "../forms/dial.js";
import { ask } from "../forms/form.js";
import { shape } from "../forms/schema.js";
import { button, row } from "../parts.js";
import { computed } from "../regions.js";
import { capital } from "../words.js";
import { called } from "./editing.js";
import { isSameName } from "./ground.js";
import { milesOf } from "./strip.js";
import { compareWays } from "./ways.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { Content } from "../dom.js" */
/** @import { LiveParty } from "../live.js" */

const MOST_PLACE_BUTTONS = 8;

/**
 * @param {string} label
 * @param {Content} buttons
 */
function presses(label, buttons) {
  const id = newId();
  const caption = h("p", { class: "note", id }, label);
  return h("div", { class: "presses", role: "group", "aria-labelledby": id }, caption, row(buttons));
}

/**
 * A party that follows a road in miles has little use for hexes, and a stray press would lose it the road.
 * @param {Schemas["RouteView"] | null | undefined} route
 */
function followsARoad(route) {
  return Boolean(route && !route.in_hexes && route.legs.length > 1 && route.legs.at(-1)?.place);
}

/**
 * A hexcrawl's presses. They go above the warnings and the journey's words, so that they stay under the thumb.
 * @param {LiveParty} live
 */
export function hexPanel(live) {
  return live.region(() => {
    const hexes = live.canPlay && !computed(() => followsARoad(live.party.route)) && hexPresses(live);
    return hexes && h("div", { class: "panel hexes" }, hexes);
  });
}

/**
 * The same presses, out of the way, for a party on a road.
 * @param {LiveParty} live
 */
export function hexRow(live) {
  return live.region(() => computed(() => followsARoad(live.party.route)) && hexPresses(live));
}

/** @param {LiveParty} live */
function hexPresses(live) {
  const buttons = computed(() => live.party.atlas?.region_names ?? []).map((region) =>
    button(capital(region), () => live.play(live.api.act({ type: "travel", hexes: 1, region })), {
      "data-repeats": true,
      "aria-label": `Travel one hex of ${region}`,
    }),
  );
  return buttons.length > 0 && presses("Travel one hex of", buttons);
}

/** @param {LiveParty} live */
export function goingControls(live) {
  const trip = live.region(() => {
    const { route, atlas } = live.party;
    if (!route) return null;
    const goal = route.arrived ? null : route.legs.at(-1)?.place;
    /** @param {Schemas["Action"]} action */
    const taking = (action) => () => live.play(live.api.act(action));
    const small = { class: "small" };
    const buttons = [
      goal && button("Go all the way", taking({ type: "travel", resume: true, stop_when_short: true }), small),
      goal && atlas && button("Compare the ways", () => compareWays(live, goal), small),
      hasRoadBehind(route) && button("Turn back", taking({ type: "turn-back" }), small),
    ];
    return h("div", { class: "row trip" }, buttons);
  });
  return [trip, live.region(() => placeChoice(live))];
}

/** @param {Schemas["RouteView"]} route */
export function hasRoadBehind(route) {
  const begun = route.legs.slice(0, route.leg + Number(route.leg_done !== 0));
  return Boolean(route.miles_done) && [...route.behind, ...begun].some((leg) => milesOf(leg, route.hex_miles) !== 0);
}

/** @param {LiveParty} live */
export function placeChoice(live) {
  const names = computed(() => {
    const { atlas, route } = live.party;
    const needless = [route?.place, route?.legs.at(-1)?.place];
    return (atlas?.place_names ?? []).filter((name) => !needless.includes(name));
  });
  if (names.length === 0) return null;
  if (names.length <= MOST_PLACE_BUTTONS) {
    const buttons = names.map((name) =>
      button(capital(name), () => goTo(live, name), { "aria-label": `Go to ${name}` }),
    );
    return presses("Go to", buttons);
  }
  /** @type {[string, string][]} */
  const choices = inOrder(names).map((name) => [name, name]);
  const list = dial({ label: "Go to", value: "" }, [["", "Choose a place"], ...choices], async (name) => {
    // It is a list of presses, so the same place can be chosen again.
    /** @type {HTMLSelectElement} */ (list.querySelector("select")).selectedIndex = 0;
    await goTo(live, name);
  });
  return h("div", { class: "presses" }, list);
}

/** @param {string[]} names */
function inOrder(names) {
  return names.toSorted((one, other) => one.localeCompare(other));
}

/**
 * @param {LiveParty} live
 * @param {string} to
 */
async function goTo(live, to) {
  if (!live.party.route) return askWhere(live, to);
  try {
    await live.play(live.api.act({ type: "go", to }));
  } catch (error) {
    // The server asks for `at` when the party's road has never touched the atlas.
    if (!(error instanceof WaterskinError && error.problem.mentions?.at)) throw error;
    askWhere(live, to);
  }
}

/**
 * @param {LiveParty} live
 * @param {string} [to] Where the party then goes.
 */
export function askWhere(live, to) {
  const { atlas, route } = live.party;
  const names = inOrder(atlas?.place_names ?? []);
  const words = Object.fromEntries(names.map((name) => [name, name]));
  const likely = names.find((name) => isSameName(name, route?.legs[route.leg].name));
  ask({
    title: "Where is the party now?",
    intro: route ? "No time passes. The road that it was on is forgotten." : undefined,
    schema: shape({ at: called("It is at", "", { enum: names, "x-words": words }) }, ["at"]),
    value: { at: likely ?? names.find((name) => name !== to) },
    verb: to ? `Go to ${to}` : "Put it there",
    send({ at }) {
      /** @type {any[]} */
      const actions = [{ type: "set-route", route: { at } }];
      if (to && to !== at) actions.push({ type: "go", to });
      return live.play(live.api.act({ type: "batch", actions }));
    },
  });
}
