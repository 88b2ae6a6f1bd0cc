/** Turning the API's names and numbers into words for the table. */

import { HOURS_IN_A_DAY } from "../../js/src/game-time.js";
import { WaterskinError } from "../../js/src/index.js";
import { KG_IN_A_POUND, KM_IN_A_MILE, MM_IN_AN_INCH, rounded } from "../../js/src/measures.js";
import { host } from "./host.js";

const ENGINE_STOPPED = "Waterskin has stopped answering. Reload the page, and see whether your last press was done.";
const ABBREVIATIONS = /\b(ac|dc|hp)\b/g;
const NUMBER = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const PERCENT = new Intl.NumberFormat("en", { style: "percent", roundingMode: "halfEven" });
/** @typedef {"imperial" | "metric"} Units */

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * `hunger_phase` is "Hunger phase".
 * @param {string} name
 */
export function spoken(name) {
  const words = name
    .replace(/[_-]/g, " ")
    .replace(/ (lb|ft|mph|mm)$/, ", $1")
    .replace(/ ([fc])$/, (_, scale) => `, °${scale.toUpperCase()}`);
  return capital(words.replace(ABBREVIATIONS, (letters) => letters.toUpperCase()));
}

/**
 * A sentence that the server wrote for programmers, with its `names` as the page shows them.
 * @param {string} text
 * @param {(name: string) => string | undefined} [labelOf]
 */
export function plain(text, labelOf) {
  return capital(
    text
      .replace(/`([^`]*)`/g, (_, name) => `“${labelOf?.(name) ?? spoken(name)}”`)
      .replace(" The default is ours.", "")
      .replace(/\bif absent\b/g, "if left empty")
      .replace(/\bnull\b/g, "empty")
      .replace(/\bNull\b/g, "Empty"),
  );
}

/** @param {number} number */
export function figure(number) {
  return NUMBER.format(number).replace("-", "−");
}

/** @param {number} number */
export function signed(number) {
  return (number > 0 ? "+" : "") + figure(number);
}

/**
 * Never rounded to a certainty that it isn't. A half goes to the even number, so that a chance and its opposite make 100.
 * @param {number} share
 */
export function percent(share) {
  if (share > 0 && share < 0.01) return "under 1%";
  if (share > 0.99 && share < 1) return "over 99%";
  return PERCENT.format(share);
}

/**
 * @param {number} number
 * @param {string} unit
 */
export function counted(number, unit) {
  if (unit === "each") return figure(number);
  const one = unit.replace(/-/g, " ");
  const many = one
    .replace(/foot$/, "feet")
    .replace(/loaf$/, "loaves")
    .replace(/party$/, "parties")
    .replace(/(ch|sh|x)$/, "$1es");
  return `${figure(number)} ${figure(number) === "1" ? one : many !== one || one.endsWith("s") ? many : `${one}s`}`;
}

/**
 * @param {number} pounds
 * @param {Units} units
 */
export function weight(pounds, units) {
  return units === "metric" ? `${figure(rounded(pounds * KG_IN_A_POUND, 1))} kg` : `${figure(rounded(pounds, 1))} lb`;
}

/**
 * @param {number} miles
 * @param {Units} units
 */
export function distance(miles, units) {
  return units === "metric" ? `${figure(rounded(miles * KM_IN_A_MILE, 1))} km` : counted(rounded(miles, 1), "mile");
}

/**
 * @param {number} fahrenheit
 * @param {Units} units
 */
export function temperature(fahrenheit, units) {
  return units === "metric" ? `${figure(rounded((fahrenheit - 32) / 1.8))} °C` : `${figure(rounded(fahrenheit))} °F`;
}

/**
 * @param {number} inches
 * @param {Units} units
 */
export function rainfall(inches, units) {
  return units === "metric" ? `${figure(rounded(inches * MM_IN_AN_INCH))} mm` : counted(inches, "inch");
}

/**
 * "2 days and 4 hours".
 * @param {number} hours
 */
export function stretch(hours) {
  const [days, rest] = [Math.floor(hours / HOURS_IN_A_DAY), hours % HOURS_IN_A_DAY];
  return listed([...(days ? [counted(days, "day")] : []), ...(rest ? [counted(rest, "hour")] : [])]);
}

/** @param {string | Date} moment */
export function zonedTime(moment) {
  const parts = new Intl.DateTimeFormat(undefined, { timeZoneName: "short" }).formatToParts(new Date(moment));
  return `${realTime(moment)} ${parts.find(({ type }) => type === "timeZoneName")?.value}`;
}

/** @param {string | Date} moment */
export function realTime(moment) {
  const date = new Date(moment);
  const today = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(undefined, today ? { timeStyle: "medium" } : { dateStyle: "medium", timeStyle: "short" });
}

/** @param {string[]} words */
export function listed(words) {
  return new Intl.ListFormat("en-GB").format(words);
}

/**
 * What went wrong, for the table.
 * @param {unknown} error
 * @param {(name: string) => string | undefined} [labelOf] A form's own word for a name that the server mentions.
 */
export function complaint(error, labelOf) {
  if (!(error instanceof WaterskinError)) return error instanceof Error ? error.message : String(error);
  // The client's own words for this name a server's address.
  if (!host.isServer && /:client:(unreachable|timeout)$/.test(error.problem.type)) return ENGINE_STOPPED;
  let { message, mentions = {} } = error.problem;
  for (const [name, words] of Object.entries(mentions)) {
    const label = labelOf?.(name);
    if (label) message = message.split(words).join(`“${label}”`);
  }
  return message;
}

/**
 * The field that the server refused, and then any other names that it mentions.
 * @param {unknown} error
 */
export function suspects(error) {
  const { field = "", mentions = {} } = error instanceof WaterskinError ? error.problem : {};
  return [field, field.replace(/\[\d+\]$/, ""), ...Object.keys(mentions)];
}
