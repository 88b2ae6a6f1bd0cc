/** Charts that stretch to any width. Their words are HTML around them, so those never stretch. */

import { h, svg } from "../dom.js";
import { SEVERITIES } from "../rules.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { Content } from "../dom.js" */

/**
 * The marker stands wherever an ancestor's `--marker` says.
 * @param {string} label
 * @param {number} days
 * @param {Content} marks In a box that is `days` wide, and 1 high.
 */
function plot(label, days, marks) {
  const drawing = svg("svg", { viewBox: `0 0 ${days} 1`, preserveAspectRatio: "none" }, marks);
  return h("div", { class: "plot", role: "img", "aria-label": label }, drawing, h("span", { class: "marker" }));
}

/**
 * @param {string} label
 * @param {Record<string, number[]>} series Chances now and after each day, by the class that draws them.
 * @param {number[]} numbers Of those days, as the party counts them.
 */
export function oddsChart(label, series, numbers) {
  const days = numbers.length;
  const grid = [0, 0.5, 1].map((y) => svg("path", { class: "grid", d: `M0 ${y}H${days}` }));
  const lines = Object.entries(series).map(([name, chances]) =>
    svg("polyline", { class: name, points: chances.map((chance, day) => `${day},${1 - chance}`).join(" ") }),
  );
  const scale = ["100%", "50%", "0%"].map((words) => h("span", {}, words));
  const axis = h("div", { class: "scale", "aria-hidden": "true" }, scale);
  return h("div", { class: "chart odds" }, axis, plot(label, days, [grid, lines]), h("span"), dayAxis(numbers));
}

/** @param {number[]} numbers */
function dayAxis(numbers) {
  const days = numbers.length;
  const step = [1, 2, 5, 10, 20, 50, 100].find((each) => days / each <= 8) ?? days;
  const ticks = Array.from({ length: Math.floor(days / step) + 1 }, (_, index) => {
    const tick = h("span", {}, index === 0 ? "Now" : numbers[index * step - 1]);
    tick.style.left = `${(100 * index * step) / days}%`;
    return tick;
  });
  return h("div", { class: "days", "aria-hidden": "true" }, ticks);
}

/**
 * A column for each day, stacked from the worst at the bottom.
 * @param {string} label
 * @param {Schemas["SeverityOdds"][]} days
 */
export function severityChart(label, days) {
  const bands = SEVERITIES.map((severity, index) => {
    const worse = SEVERITIES.slice(index);
    const tops = days.map((odds) => 1 - worse.reduce((sum, each) => sum + (odds[each] ?? 0), 0));
    return svg("path", { class: severity, d: `M0 1${tops.map((top) => `V${top.toFixed(4)}h1`).join("")}V1z` });
  });
  return plot(label, days.length, bands);
}

/** @param {[string, string][]} entries Each one's class, and its name. */
export function legend(entries) {
  const items = entries.map(([name, words]) => h("li", {}, h("span", { class: `swatch ${name}` }), words));
  return h("ul", { class: "legend" }, items);
}
