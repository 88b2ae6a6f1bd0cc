/** Asking for the plans' forecasts, and showing each part of the answer as soon as it is known. */

import { fill, h } from "../dom.js";
import { button, note, row } from "../parts.js";
import { figure } from "../words.js";
import { adviceOf } from "./advice.js";
import { oddsAlone } from "./odds-alone.js";
import {
  changesAnything,
  changeWords,
  NO_CHANGES,
  needsRouteForChecks,
  requestFor,
  stretchWords,
  takingUp,
} from "./plans.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { LiveParty } from "../live.js" */
/** @import { Premise } from "./advice.js" */
/** @import { Plans } from "./plans.js" */
/** @import { Result } from "./results.js" */

// A first look plays about this many days of one member for each plan, which takes a few tenths of a second.
const FIRST_LOOK_MEMBER_DAYS = 1000;
const STAGES = {
  odds: "Playing the journey",
  shortfall: "Working out what more to carry",
  proof: "Making sure that it is enough",
  advice: "Looking for what would help",
};

/**
 * Shows a first look from a few journeys, then the odds from them all, and then each plan's advice.
 * @param {LiveParty} live
 * @param {Plans} plans
 * @param {{ premise: Premise, progress: HTMLElement, show: (results: Result[]) => void }} screen
 */
export async function runPlans(live, plans, { premise, progress, show }) {
  const asked = questionsOf(live, plans).map((question) => ({
    ...question,
    meter: meterOf(question.name),
    advice: h("div", { class: "advice", role: "status" }, note("Working out the advice…")),
  }));
  const stopping = new AbortController();
  const stop = button("Stop", () => stopping.abort(), { class: "small" });
  fill(progress, ...asked.map(({ meter }) => meter.node), row(stop));
  const unadvised = new Set(asked);
  try {
    const few = firstLookTrials(live.party, plans);
    if (few < (plans.trials ?? Number.POSITIVE_INFINITY)) {
      const looks = asked.map(({ request }) => oddsAlone(live.api, { ...request, trials: few }, stopping.signal));
      show((await Promise.all(looks)).map((odds, index) => ({ ...asked[index], odds, rough: true })));
    }
    /** @type {Result[]} */
    const known = [];
    const answers = asked.map(async (each, index) => {
      /** @param {Schemas["ForecastProgress"]} latest */
      const onProgress = (latest) => {
        each.meter.show(latest);
        if (!latest.odds) return;
        known[index] = { ...each, odds: latest.odds, rough: false };
        if (asked.every((_, other) => known[other])) show(known);
      };
      const forecast = await live.api.forecast(each.request, { signal: stopping.signal, onProgress });
      fill(each.advice, adviceOf(live, forecast, { ...premise, changes: each.changes }, each.travels));
      unadvised.delete(each);
    });
    await Promise.all(answers);
  } catch (error) {
    if (!stopping.signal.aborted) throw error;
  } finally {
    stopping.abort();
    fill(progress);
    for (const { advice } of unadvised) fill(advice, note("It stopped before the advice was worked out."));
  }
}

/**
 * Plan A, and plan B if it changes anything.
 * @param {LiveParty} live
 * @param {Plans} plans
 */
function questionsOf(live, { stretches, changes, trials }) {
  const { party } = live;
  const both = [{ name: "Plan A", words: stretchWords(live, stretches), changes: NO_CHANGES }];
  if (changesAnything(changes)) {
    both.push({ name: "Plan B", words: `The same, with ${changeWords(live, changes)}`, changes });
  }
  return both.map(({ name, words, changes }) => {
    const checked = needsRouteForChecks(party, changes);
    return {
      name,
      words: checked ? `${words}, with supply checks as on any journey of that length` : words,
      request: { ...requestFor(party, stretches, changes), trials: trials ?? null },
      changes: takingUp(live, changes),
      travels: !checked && Boolean(changes.actions.route || (party.route && !party.route.arrived)),
    };
  });
}

/**
 * @param {Schemas["PartyView"]} party
 * @param {Plans} plans
 */
function firstLookTrials({ members, route }, { stretches }) {
  const days = stretches.reduce((sum, stretch) => sum + (stretch.days ?? route?.days_left ?? 0), 0);
  return Math.min(Math.ceil(FIRST_LOOK_MEMBER_DAYS / (members.length * Math.max(days, 1))), 50);
}

/** @param {string} name */
function meterOf(name) {
  // The words change too often to be read out.
  const words = h("span", { class: "note", "aria-hidden": "true" }, `${name}: starting…`);
  const bar = h("progress", { "aria-label": `Progress of ${name}` });
  /** @param {Schemas["ForecastProgress"]} progress */
  const show = ({ stage, done, total }) => {
    fill(words, `${name}: ${STAGES[stage].toLowerCase()}, ${figure(done)} of ${figure(total)}`);
    Object.assign(bar, { max: total, value: done });
  };
  return { node: h("div", {}, words, bar), show };
}
