/** Before setting out: a quiet forecast after a change to the set-up, which is silent only if all is well. */

import { fill, h } from "../dom.js";
import { button, note } from "../parts.js";
import { untracked } from "../regions.js";
import { HOME } from "../session.js";
import { counted, percent } from "../words.js";
import { pieceOfAdvice } from "./advice.js";
import { hasDestination, MOST_DAYS, NO_CHANGES, requestFor, USUAL_DAYS } from "./plans.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { LiveParty } from "../live.js" */

/**
 * The party as this browser last saw it.
 * @typedef {object} Seen
 * @property {number} hour
 * @property {number} setUp A hash.
 * @property {boolean} preparing The set-up has changed, and since then no time has passed and nothing was dismissed.
 */

/**
 * @typedef {object} LookAhead
 * @property {Schemas["Plan"]} plan
 * @property {number} [days] How far it goes, unless that is to the route's end.
 * @property {boolean} stopsShort It covers less than a game master would suppose.
 */

// Changes often come several in a row.
const PAUSE_MS = 800;
const [FEWEST_TRIALS, MOST_TRIALS] = [10, 60];
const [USUAL_MEMBER_DAYS, MOST_MEMBER_DAYS] = [5000, 40_000];

/** @param {LiveParty} live */
export function settingOutCard(live) {
  if (!live.canPlay) return null;
  const card = h("section", { class: "panel setting-out", "aria-label": "Before setting out", hidden: true });
  let asking = new AbortController();
  const dismiss = () => {
    asking.abort();
    keep(live, { ...look(live), preparing: false });
    card.hidden = true;
  };
  /** @param {AbortSignal} signal */
  const check = async (signal) => {
    const { version } = live.party;
    const ahead = lookAhead(live.party);
    // Nobody asked for it, so the cause of a failure is left for the forecast's own tab to tell.
    const forecast = ahead && (await live.api.forecast(ahead.plan, { signal }).catch(() => undefined));
    if (signal.aborted) return;
    const words = ahead && wordsFor(live, ahead, forecast);
    card.hidden = !words;
    card.classList.remove("outdated");
    card.classList.toggle("calm", !forecast?.trouble);
    const best = forecast?.advice[0];
    fill(
      card,
      h("p", { role: "status" }, words),
      button("×", dismiss, { class: "quiet cross", "aria-label": "Dismiss this warning" }),
      best ? pieceOfAdvice(live, best, { version: () => version }) : forecast?.trouble && chanceToLive(forecast),
    );
  };
  const watcher = live.region(() => {
    void live.party.version;
    asking.abort();
    asking = new AbortController();
    const { signal } = asking;
    const seen = untracked(() => look(live));
    keep(live, seen);
    // An old warning keeps its place until the next answer, so that the page beneath it moves once at most.
    card.classList.add("outdated");
    if (seen.preparing) setTimeout(() => signal.aborted || live.stopped || check(signal), PAUSE_MS);
    else card.hidden = true;
    return null;
  });
  return h("div", { class: "region" }, watcher, card);
}

/**
 * Silence reads as safety, so it also says what it hasn't seen.
 * @param {LiveParty} live
 * @param {LookAhead} ahead
 * @param {Schemas["Forecast"]} [forecast]
 */
function wordsFor(live, { days, stopsShort }, forecast) {
  const link = h("a", { href: `#/party/${live.party.id}/forecast` }, "Run a forecast");
  if (!forecast) return ["Waterskin couldn't look ahead for trouble. ", link, " to see the odds."];
  if (forecast.trouble) {
    const title = days ? `In the next ${counted(days, "day")}` : "Before setting out";
    return [h("strong", {}, `${title}: `), forecast.trouble];
  }
  if (!stopsShort && (days || mostlyArrives(forecast))) return null;
  const seen = counted(forecast.days.length, "day");
  return [`Waterskin sees no trouble in the next ${seen}, but hasn't looked further. `, link, " for the rest."];
}

/** @param {Schemas["Forecast"]} forecast That nothing helps sounds like doom, though it may be only a dry day. */
function chanceToLive({ days }) {
  return note(`Everybody lives: ${percent(days[days.length - 1].all_alive)}.`);
}

/** @param {Schemas["Forecast"]} forecast It may give up on a party that keeps getting lost. */
function mostlyArrives({ arrival }) {
  return Boolean(arrival?.p90);
}

/** @param {LiveParty} live */
function storageKey(live) {
  return `waterskin setting out ${HOME} ${live.party.id}`;
}

/**
 * @param {LiveParty} live
 * @param {Seen} seen
 */
function keep(live, seen) {
  localStorage.setItem(storageKey(live), JSON.stringify(seen));
}

/**
 * @param {LiveParty} live
 * @returns {Seen}
 */
function look(live) {
  const [{ hour }, setUp] = [live.party, hashOf(JSON.stringify(setUpOf(live.party)))];
  /** @type {Seen | null} */
  const was = JSON.parse(localStorage.getItem(storageKey(live)) ?? "null");
  return { hour, setUp, preparing: was?.hour === hour ? was.preparing || was.setUp !== setUp : hour === 0 };
}

/**
 * It leaves out what changes in a day's play on the road, such as the pace, the rations and what is foraged.
 * @param {Schemas["PartyView"]} party
 */
function setUpOf({ ruleset, options, members, route, weather, calendar, camp, routine, words }) {
  const inTown = route?.legs[route.leg]?.land === "town";
  return [
    [ruleset, options, calendar, routine],
    members.map(({ id, stats, needs, carries_lb, other_load_lb }) => [id, stats, needs, carries_lb, other_load_lb]),
    route && [route.legs, route.by, route.miles_per_day, route.hours, route.navigator],
    weather && [weather.climate, weather.warmer_f, weather.wetter, weather.pins],
    camp && [camp.fire, camp.gathers_wood],
    inTown && [route.halted, words.carried],
  ];
}

/** @param {string} text */
function hashOf(text) {
  return [...text].reduce((hash, letter) => (Math.imul(hash, 31) + letter.charCodeAt(0)) | 0, 0);
}

/**
 * As much of the way as is little enough work to do unasked. Nothing, if there is nobody to go.
 * @param {Schemas["PartyView"]} party
 * @returns {LookAhead | undefined}
 */
function lookAhead(party) {
  const living = party.members.filter(({ alive }) => alive).length;
  if (living === 0) return undefined;
  const daysToGo = hasDestination(party) ? party.route?.days_left : null;
  const wanted = Math.ceil(daysToGo || USUAL_DAYS);
  const span = Math.min(wanted, MOST_DAYS, Math.ceil(MOST_MEMBER_DAYS / FEWEST_TRIALS / living));
  const stopsShort = span < wanted || (hasDestination(party) && !daysToGo);
  const trials = Math.min(Math.max(Math.round(USUAL_MEMBER_DAYS / (living * span)), FEWEST_TRIALS), MOST_TRIALS);
  const request = requestFor(party, [{ days: daysToGo ? undefined : span, conditions: {} }], NO_CHANGES);
  const days = request.until && !stopsShort ? undefined : span;
  return { plan: { ...request, ...(request.until && { days }), trials }, days, stopsShort };
}
