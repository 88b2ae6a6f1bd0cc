/** Before setting out: a quiet forecast after a change to the set-up, which speaks only of trouble. */

import { fill, h } from "../dom.js";
import { button } from "../parts.js";
import { untracked } from "../regions.js";
import { HOME } from "../session.js";
import { pieceOfAdvice } from "./advice.js";
import { hasDestination, NO_CHANGES, requestFor, USUAL_DAYS } from "./plans.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { LiveParty } from "../live.js" */

/**
 * The party as this browser last saw it.
 * @typedef {object} Seen
 * @property {number} hour
 * @property {number} setUp A hash.
 * @property {boolean} preparing The set-up has changed, and since then no time has passed and nothing was dismissed.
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
    const plan = planFor(live.party);
    // Nobody asked for it, so a failure is nobody's concern.
    const forecast = plan && (await live.api.forecast(plan, { signal }).catch(() => undefined));
    if (signal.aborted) return;
    card.hidden = !forecast?.trouble;
    card.classList.remove("outdated");
    if (!forecast?.trouble) return;
    const title = plan?.until ? "Before setting out" : `In the next ${USUAL_DAYS} days`;
    const [best] = forecast.advice;
    fill(
      card,
      h("p", { role: "status" }, h("strong", {}, `${title}: `), forecast.trouble),
      button("×", dismiss, { class: "quiet cross", "aria-label": "Dismiss this warning" }),
      best && pieceOfAdvice(live, best, { version: () => version }),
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
 * Nothing, if there is nobody to go or it would be too much work to do unasked.
 * @param {Schemas["PartyView"]} party
 */
function planFor(party) {
  const daysToGo = hasDestination(party) ? party.route?.days_left : null;
  const memberDays = party.members.filter(({ alive }) => alive).length * Math.ceil(daysToGo || USUAL_DAYS);
  if (memberDays === 0 || memberDays * FEWEST_TRIALS > MOST_MEMBER_DAYS) return undefined;
  const trials = Math.min(Math.max(Math.round(USUAL_MEMBER_DAYS / memberDays), FEWEST_TRIALS), MOST_TRIALS);
  const stretch = { days: daysToGo ? undefined : USUAL_DAYS, conditions: {} };
  return { ...requestFor(party, [stretch], NO_CHANGES), trials };
}
