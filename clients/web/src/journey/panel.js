/** The date, today's weather, the road and the camp. A party with no journey gets only the way to add one. */

import { h } from "../dom.js";
import { addOrEditEncounters } from "../encounters/checks.js";
import { dial } from "../forms/dial.js";
import { enumChoices } from "../forms/schema.js";
import { UNITS } from "../forms/units.js";
import { button, fold, note, row } from "../parts.js";
import { counted } from "../words.js";
import { atlasInWords, openAtlas } from "./atlas.js";
import { editCalendar } from "./calendar.js";
import { addOrEditCamp, campCard, campInWords } from "./camp.js";
import { climateName, editWeather } from "./climate.js";
import { askWhoIsDressed, protectingStats } from "./clothing.js";
import { askWhere, goingControls, hexRow } from "./going.js";
import { keepingOffers } from "./keeping.js";
import { orderInWords, orderName } from "./orders.js";
import { editPins } from "./pins.js";
import { road } from "./road.js";
import { editRoute } from "./route.js";
import { editRoutine } from "./routine.js";

/** @import { Content } from "../dom.js" */
/** @import { LiveParty } from "../live.js" */

const PARTS = /** @type {const} */ (["calendar", "weather", "route", "atlas", "camp", "routine", "encounters"]);
const NO_ATLAS = "Your map's regions, places and ways, so that a hex or a trip is one press.";

/** @param {LiveParty} live */
export function journeyPanel(live) {
  const today = live.region(() => {
    const [date, weather] = [live.party.date?.text, live.party.weather?.today.text];
    return (date || weather) && h("div", { class: "sky" }, date && h("h2", {}, date), weather && h("p", {}, weather));
  });
  const way = live.region(() => live.party.route && road(live, live.party.route));
  const camp = live.region(() => campCard(live));
  const content = live.canPlay
    ? [today, way, goingControls(live), camp, hexRow(live), setUp(live)]
    : [today, way, camp, playersAtlas(live), playersRoutine(live)];
  return h("section", { class: "journey", "aria-label": "The journey" }, content);
}

/** @param {LiveParty} live */
function playersAtlas(live) {
  return live.region(() => live.party.atlas && button("The atlas", () => openAtlas(live), { class: "small" }));
}

/** @param {LiveParty} live */
function playersRoutine(live) {
  const rows = () =>
    (live.party.routine ?? []).map((order) =>
      h("li", {}, h("div", {}, h("strong", {}, orderName(live, order)), note(orderInWords(live, order)))),
    );
  // The fold is made once, so that it stays open as the days pass.
  const orders = fold("Standing orders", live.region(rows, h("ul", { class: "listing" })));
  return live.region(() => Boolean(live.party.routine?.length) && orders);
}

/**
 * The fold itself is never drawn again, so it stays open while one part after another is set.
 * @param {LiveParty} live
 */
function setUp(live) {
  const isOn = () => PARTS.some((name) => live.party[name]);
  const words = () =>
    isOn() ? "Change the journey" : "Add a route, an atlas, weather, a camp, a calendar, a routine or encounters";
  const parts = live.region(() => {
    const { route, weather, calendar, routine, encounters, legClimates } = partsInWords(live);
    const small = { class: "small" };
    const extras = weather && [
      button("Fix a day", () => editPins(live), small),
      protectingStats(live).length > 0 && button("Clothing", () => askWhoIsDressed(live), small),
    ];
    const moving =
      Boolean(live.party.atlas?.place_names.length) && button("Move the party", () => askWhere(live), small);
    const noWeather = legClimates
      ? "Until it is added, the climates of the route's legs do nothing."
      : "A new day's weather at each midnight, from a climate.";
    const rows = [
      part("Route", route, "Where the party is going. It then marches each day.", () => editRoute(live)),
      part("Atlas", atlasInWords(live), NO_ATLAS, () => openAtlas(live), moving),
      keepingOffers(live),
      part("Weather", weather, noWeather, () => editWeather(live), extras),
      part("Camp", campInWords(live), "A fire and shelter each night.", () => addOrEditCamp(live)),
      part("Calendar", calendar, "The date, and with it the season.", () => editCalendar(live)),
      part("Routine", routine, "Foraging and spells that need no press.", () => editRoutine(live)),
      part("Encounters", encounters, "Checks on your own tables, which stop the day.", () => addOrEditEncounters(live)),
    ];
    const setUnits = (/** @type {any} */ units) => live.play(live.api.update({ units }));
    return [
      h("ul", { class: "listing" }, rows),
      row(dial({ label: "Units", value: live.party.units }, enumChoices(UNITS), setUnits)),
    ];
  });
  return h("details", {}, live.region(words, h("summary")), parts);
}

/** @param {LiveParty} live */
function partsInWords(live) {
  const { route, weather, date, routine, encounters, members } = live.party;
  const navigator = members.find(({ id }) => id === route?.navigator?.member);
  const legs = route?.legs.filter((leg) => !leg.place).length;
  const pins = weather?.pins?.length;
  return {
    route:
      route &&
      `${legs ? counted(legs, "leg") : `At ${route.place}`}.${navigator ? ` ${navigator.name} finds the way.` : ""}`,
    weather: weather && `${climateName(live, weather.climate)}${pins ? `, with ${counted(pins, "day")} fixed` : ""}.`,
    legClimates: route?.legs.some((leg) => leg.climate),
    calendar: date && `Today is ${date.text}.`,
    routine: routine && [...new Set(routine.map((order) => orderName(live, order)))].join(" · "),
    encounters: encounters && (encounters.sentences.join(" ") || "No checks are rolled."),
  };
}

/**
 * @param {string} name
 * @param {string | null | undefined} now How it is set, if it is on.
 * @param {string} offer
 * @param {() => unknown} edit
 * @param {Content} [extras]
 */
function part(name, now, offer, edit, extras) {
  const verb = now ? "Change" : "Add";
  const main = button(verb, edit, { class: "small", "aria-label": `${verb} the ${name.toLowerCase()}` });
  return h("li", {}, h("div", {}, h("strong", {}, name), note(now ?? offer)), row(extras, main));
}
