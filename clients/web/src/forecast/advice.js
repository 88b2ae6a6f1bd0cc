/** What goes wrong on a journey, what the party could do about it, and the press that does it. */

import { h } from "../dom.js";
import { button, note } from "../parts.js";
import { computed } from "../regions.js";
import { listed, percent, weight } from "../words.js";
import { dayName } from "./days.js";
import { journeys } from "./verdict.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { LiveParty } from "../live.js" */

/**
 * What a piece of advice was worked out for.
 * @typedef {object} Premise
 * @property {() => number} version The party's. Taking back the advice gives the same party a new one.
 * @property {(version: number) => void} [onFollowed] It is given the version that the advice led to.
 * @property {() => boolean} [plansStand] Whether the plans are still as they were.
 * @property {{ steps: Schemas["Action"][], words: string }} [changes] The plan's own, which its odds count on.
 */

/**
 * @param {LiveParty} live
 * @param {Schemas["Forecast"]} forecast
 * @param {Premise} premise
 * @param {boolean} travels Whether it follows a route that the game master made.
 */
export function adviceOf(live, forecast, premise, travels) {
  const { trouble, advice } = forecast;
  const pieces = advice.map((each) => h("li", {}, pieceOfAdvice(live, each, premise)));
  const takesUp = live.canPlay && pieces.length > 0 && premise.changes?.words;
  return [
    trouble ? h("p", { class: "trouble" }, trouble) : h("p", {}, allIsWell(forecast, travels)),
    pieces.length > 0 && h("ol", { "aria-label": "Advice, the best first" }, pieces),
    takesUp && note(`Doing one of these also takes up plan B: ${takesUp}.`),
    !advice.some((each) => each.enough) && shortfallNote(live, forecast.shortfall),
  ];
}

/**
 * @param {LiveParty} live
 * @param {Schemas["Advice"]} advice
 * @param {Premise} premise
 */
export function pieceOfAdvice(live, { text, steps, all_alive, nobody_short }, premise) {
  const { version, plansStand, changes, onFollowed } = premise;
  // This is the order in which the forecast played them.
  const actions = [...steps, ...(changes?.steps ?? [])];
  const follow = async () => {
    const { party } = await live.play(live.api.act({ type: "batch", actions }, { ifMatch: version() }));
    onFollowed?.(party.version);
  };
  const label = changes?.words ? "Do this, with plan B" : "Do this";
  const press = button(label, follow, { class: "small", "aria-label": `${label}: ${text}` });
  const isCurrent = () => live.party.version === version() && (plansStand?.() ?? true);
  const odds = `Then everybody lives: ${percent(all_alive)}. Nobody goes short: ${percent(nobody_short)}.`;
  return h(
    "div",
    { class: "piece" },
    h("div", {}, h("strong", {}, text), note(odds)),
    live.region(() => live.canPlay && computed(isCurrent) && press),
  );
}

/**
 * @param {Schemas["Forecast"]} forecast
 * @param {boolean} travels
 */
function allIsWell({ days, none_left, deaths = {} }, travels) {
  const last = days[days.length - 1];
  const firstShort = days.find((day) => day.nobody_short < 1);
  if (firstShort) {
    return `Going short is rare: it happens in ${journeys(1 - last.nobody_short)}, on ${dayName(firstShort)} at the earliest.`;
  }
  const causes = listed(Object.keys(deaths));
  if (causes) return `Nobody lacks what the plan allows them, so more supplies won't help against ${causes}.`;
  if (none_left) return `Nobody goes short by ${dayName(last)}.`;
  const endsEarly = travels && last.miles_left && last.miles_left.p90 !== 0;
  return `The supplies last${endsEarly ? ` as far as this forecast goes, which is ${dayName(last)}` : ""}.`;
}

/**
 * It has no press, since it may be more than the party can carry.
 * @param {LiveParty} live
 * @param {Schemas["Shortfall"]} shortfall
 */
function shortfallNote(live, { text, pounds, fits, covers = 1 }) {
  const heavy = pounds ? ` (${weight(pounds, live.party.units)})` : "";
  const tooMuch = fits === false ? " That is more than the party can carry, or its containers can hold." : "";
  return (
    text && note(`For nobody to go short in ${journeys(covers)}, it would take another ${text}${heavy}.${tooMuch}`)
  );
}
