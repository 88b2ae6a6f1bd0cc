/** The editor for the weather's climate. */

import { fill, h } from "../dom.js";
import { build } from "../forms/build.js";
import { Fault, selectField, textField } from "../forms/fields.js";
import { readNumber } from "../forms/numbers.js";
import { fromUnit, inUnits, toUnit, unitOf } from "../forms/units.js";
import { note } from "../parts.js";
import { complaint } from "../words.js";
import { askIfHarsh } from "./clothing.js";
import { called, chosenFields, openEditor } from "./editing.js";
import { sampleYears, yearPicture } from "./year.js";

/** @import { Control } from "../forms/fields.js" */
/** @import { LiveParty } from "../live.js" */
/** @import { Unit } from "../forms/units.js" */

const FIRST_CLIMATE = "continental";
const OWN = "own";
const OVERRULED = "The leg that the party is on has a climate of its own, which holds until the party leaves it.";
const TYPING_MS = 300;
/** @type {Record<string, [label: string, metricTwin?: string]>} */
const FIGURES = {
  high_f: ["High", "high_c"],
  low_f: ["Low", "low_c"],
  spread_f: ["Usual swing between days", "spread_c"],
  wet_days: ["Days with rain"],
  rain_in: ["Rain on such a day", "rain_mm"],
  humidity: ["Humidity"],
  wind_mph: ["Wind"],
};
const NEEDED = ["high_f", "low_f"];

/**
 * @param {LiveParty} live
 * @param {any} climate
 */
export function climateName(live, climate) {
  return live.rules.climates.find(({ id }) => id === climate)?.name ?? "A climate of your own";
}

/**
 * @param {LiveParty} live
 */
export function editWeather(live) {
  const value = { climate: FIRST_CLIMATE, ...live.party.weather };
  const climate = climateControl(live, value.climate);
  const schema = chosenFields(live.rules.parts.weather.shapes.setup, {
    warmer_f: called("Warmer by", "Below 0 is colder."),
    wetter: called("Times the rain", "2 is twice as wet."),
  });
  const shifts = build({ schema: inUnits(schema, live.party.units), label: "", value, known: live.known });
  const read = () => ({ climate: climate.read("weather.climate"), ...shifts.read("weather") });

  const picture = h("div", { class: "year-box", "aria-live": "polite" });
  let [timer, latest] = [0, 0];
  const draw = async () => {
    const mine = ++latest;
    try {
      const days = await sampleYears(live, read(), 1);
      if (mine === latest) fill(picture, yearPicture(days, live.party.units));
    } catch (error) {
      if (mine === latest) fill(picture, note(complaint(error)));
    }
  };
  const oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(draw, TYPING_MS);
  };
  draw();
  const { route } = live.party;
  const before = climateOf(live);
  const overruled = route?.legs[route.leg].climate && h("p", { class: "warning" }, OVERRULED);
  openEditor(
    live,
    {},
    {
      part: "weather",
      title: "The weather",
      intro: "Each midnight brings the next day's weather, made from this climate. Saving makes today's again.",
      content: [h("div", { class: "stack", oninput }, overruled, climate.node, picture, shifts.node)],
      read,
      after: () => climateOf(live) !== before && askIfHarsh(live),
    },
  );
}

/** @param {LiveParty} live */
function climateOf({ party: { weather } }) {
  return JSON.stringify([weather?.climate, weather?.warmer_f]);
}

/**
 * A ready-made climate, or figures that start from the one last chosen.
 * @param {LiveParty} live
 * @param {any} value
 * @returns {Control}
 */
function climateControl(live, value) {
  const { climates } = live.rules;
  /** @type {[string, string][]} */
  const choices = climates.map(({ id, name }) => [id, name]);
  choices.sort(([, one], [, other]) => one.localeCompare(other)).push([OWN, "Figures of my own"]);
  const first = typeof value === "string" ? value : OWN;
  const choice = selectField({ schema: {}, label: "Climate", value: first, required: true, known: {} }, choices);
  const details = h("div", { class: "stack" });
  let given = value;
  /** @type {Control | undefined} */
  let own;
  const draw = () => {
    const preset = climates.find(({ id }) => id === choice.read(""));
    if (preset) given = preset.id;
    own = preset ? undefined : figuresControl(live, given);
    fill(details, preset ? note(`${preset.description} ${preset.credit}`) : own?.node);
  };
  choice.node.addEventListener("change", draw);
  draw();
  return { node: h("div", { class: "group" }, choice.node, details), read: (at) => own?.read(at) ?? choice.read(at) };
}

/**
 * @param {LiveParty} live
 * @param {any} climate
 * @returns {Control}
 */
function figuresControl(live, climate) {
  const given = typeof climate === "string" ? { preset: climate } : climate;
  const preset = live.rules.climates.find(({ id }) => id === given.preset)?.figures ?? {};
  const controls = Object.entries(FIGURES).map(([name, [label, twin = ""]]) => {
    const percent = { word: "%", factor: name === "wet_days" ? 100 : 1 };
    const [shownIn, twinIn] = [unitOf(name, live.party.units) ?? percent, unitOf(name, "metric") ?? percent];
    const metric = twin in given ? [given[twin]].flat().map((each) => fromUnit(each, twinIn)) : undefined;
    return { name, ...monthlyField(label, given[name] ?? metric ?? preset[name], shownIn, NEEDED.includes(name)) };
  });
  const advice = note("Give one number for the whole year, or twelve with spaces between, starting in midwinter.");
  return {
    node: h("div", { class: "group" }, advice, ...controls.map(({ node }) => node)),
    // The server merges figures, so those that are left empty must be sent as null.
    read: (at) => ({
      preset: null,
      warmer_f: given.warmer_f,
      wetter: given.wetter,
      ...Object.fromEntries(controls.map(({ name, read }) => [name, read(`${at}.${name}`) ?? null])),
    }),
  };
}

/**
 * @param {string} label
 * @param {number | number[] | undefined} value
 * @param {Pick<Unit, "word" | "factor" | "zero">} unit
 * @param {boolean} required
 * @returns {Control}
 */
function monthlyField(label, value, unit, required) {
  const shown = (/** @type {number} */ each) => Number(toUnit(each, unit).toFixed(unit.factor === 1 ? 2 : 1));
  const figures = [value ?? []].flat();
  const first = (new Set(figures).size === 1 ? [figures[0]] : figures).map(shown).join("  ");
  const inner = textField({ schema: {}, label: `${label}, ${unit.word}`, value: first, required, known: {} });
  /** @param {string} at */
  const read = (at) => {
    const typed = inner.read(at);
    if (typed === undefined) return undefined;
    // A comma within a lone number is its decimal point, but among several it may be all that parts them.
    const words = typed.split(typed.split(",").length > 2 && !/[\s;]/.test(typed) ? "," : /[,;]?\s+|;/);
    if (![1, 12].includes(words.length)) throw new Fault(at, `Give one number or twelve. This has ${words.length}.`);
    try {
      const numbers =
        typed === first ? figures : words.map((/** @type {string} */ word) => fromUnit(readNumber(word, false), unit));
      const most = toUnit(Math.max(...numbers), unit);
      if (typed !== first && unit.word === "%" && most > 0 && most < 1)
        throw new Error("Give it in percent, such as 50 for half.");
      return numbers.length === 1 ? numbers[0] : numbers;
    } catch (error) {
      throw new Fault(at, complaint(error));
    }
  };
  return { node: inner.node, read };
}
