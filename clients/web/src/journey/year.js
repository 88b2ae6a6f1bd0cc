/** A picture of a climate's year, from days that the server makes for it. */

import { h, svg } from "../dom.js";
import { note } from "../parts.js";
import { counted, rainfall, temperature } from "../words.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { LiveParty } from "../live.js" */

const DAYS_IN_A_YEAR = 365;
const FREEZING_F = 32;
// Every climate is drawn over at least this span, so that a mild one looks mild.
const LEAST_SPAN_F = [20, 100];
const TALLEST_RAIN_IN = 2;
const SEASONS = ["Winter", "Spring", "Summer", "Autumn", ""];

/**
 * The same years every time, so that the picture changes only as the climate does.
 * @param {LiveParty} live
 * @param {{ climate: any, warmer_f?: number, wetter?: number }} weather
 * @param {number} years
 */
export async function sampleYears(live, { climate, warmer_f, wetter }, years) {
  const question = { climate, warmer_f, wetter, days: years * DAYS_IN_A_YEAR, day_of_year: 1, seed: 1 };
  return (await live.session.server.calculate("weather/days", question)).days;
}

/** @param {Pick<Schemas["DayWeather"], "low_f" | "high_f">[]} days */
export function extremesOf(days) {
  return {
    coldest: days.reduce((least, day) => Math.min(least, day.low_f), Infinity),
    hottest: days.reduce((most, day) => Math.max(most, day.high_f), -Infinity),
  };
}

/**
 * @param {Schemas["DayWeather"][]} days
 * @param {import("../words.js").Units} units
 */
export function yearPicture(days, units) {
  const { coldest, hottest } = extremesOf(days);
  const [bottom, top] = [Math.min(coldest, LEAST_SPAN_F[0]), Math.max(hottest, LEAST_SPAN_F[1])];
  /** @param {number} degrees */
  const y = (degrees) => (top - degrees) / (top - bottom);
  /** @param {(day: Schemas["DayWeather"]) => [number, number]} span */
  const bars = (span) => days.map((day, index) => `M${index + 0.5} ${span(day).join("V")}`).join("");
  const box = { viewBox: `0 0 ${days.length} 1`, preserveAspectRatio: "none" };
  const warmth = svg("svg", { ...box, class: "warmth" }, [
    svg("path", { class: "freezing", d: `M0 ${y(FREEZING_F)}H${days.length}` }),
    svg("path", { d: bars((day) => [y(day.high_f + 0.5), y(day.low_f - 0.5)]) }),
  ]);
  const rain = svg(
    "svg",
    { ...box, class: "rain" },
    svg("path", { d: bars((day) => [1, 1 - Math.sqrt(day.rain_in / TALLEST_RAIN_IN)]) }),
  );
  const marks = [top, FREEZING_F, bottom].filter(
    (degrees) => degrees === FREEZING_F || Math.abs(y(degrees) - y(FREEZING_F)) > 0.13,
  );
  const scale = marks.map((degrees) => {
    const mark = h("span", {}, temperature(degrees, units));
    mark.style.top = `${100 * y(degrees)}%`;
    return mark;
  });
  const wet = days.filter((day) => day.rain_in > 0);
  const inches = Number(wet.reduce((sum, day) => sum + day.rain_in, 0).toFixed(1));
  const range = `from ${temperature(coldest, units)} to ${temperature(hottest, units)}`;
  const fall = wet.length > 0 ? `${rainfall(inches, units)} of rain on ${counted(wet.length, "day")}` : "no rain";
  const seasons = h(
    "div",
    { class: "seasons" },
    SEASONS.map((name) => h("span", {}, name)),
  );
  const parts = [h("div", { class: "degrees" }, scale), warmth, h("span", {}, "Rain"), rain, h("span"), seasons];
  return [
    h("div", { class: "year", role: "img", "aria-label": "Each day's temperature and rain, through a year" }, parts),
    note(`One year as it might go: ${range}, with ${fall}.`),
  ];
}
