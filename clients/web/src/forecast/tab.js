/** Will we make it? A plan, and the same plan with something changed, played many times under the same dice. */

import { fill, h } from "../dom.js";
import { build } from "../forms/build.js";
import { form } from "../forms/form.js";
import { button, fold, note, panel, row } from "../parts.js";
import { untracked } from "../regions.js";
import { figure } from "../words.js";
import { followForecast } from "./asking.js";
import { changesControl, stretchesControl } from "./controls.js";
import {
  changesAnything,
  changeWords,
  keepPlans,
  keptPlans,
  NO_CHANGES,
  needsRouteForChecks,
  requestFor,
  stretchWords,
} from "./plans.js";
import { resultsOf } from "./results.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { LiveParty } from "../live.js" */
/** @import { Progress } from "./asking.js" */
/** @import { Plans } from "./plans.js" */

const TRIALS = { type: "integer", minimum: 1, maximum: 100_000, "x-empty": "Up to 1,000" };
// A first look plays about this many days of one member for each plan, which takes a few tenths of a second.
const FIRST_LOOK_MEMBER_DAYS = 1000;
const STAGES = {
  odds: "Playing the journey",
  shortfall: "Working out what more to carry",
  proof: "Making sure that it is enough",
};

/** @param {LiveParty} live */
export function forecastTab(live) {
  /** @type {ReturnType<typeof controlsOf>} */
  let controls;
  const [progress, notice] = [
    h("div", { class: "progress", role: "status" }),
    h("div", { class: "stale-notice", role: "status" }),
  ];
  const results = h("div", { class: "stack results" });
  /** @type {{ plans: string, version: number } | undefined} What the results on show are about. */
  let shown;

  /** Undefined while something in them is missing or mistyped. */
  const plansIfWhole = () => {
    try {
      return controls.read();
    } catch {
      return undefined;
    }
  };
  const whatChanged = () => {
    const { version } = live.party;
    if (shown && shown.version !== version) return "The party has";
    return shown && shown.plans !== JSON.stringify(plansIfWhole()) ? "The plans have" : "";
  };
  const markResults = () => {
    const changed = whatChanged();
    results.classList.toggle("stale", Boolean(changed));
    const words = `${changed} changed since this forecast, so it is out of date.`;
    const again = button("Run it again", () => question.requestSubmit(), { class: "small" });
    fill(notice, changed && h("div", { class: "warning row" }, words, again));
  };
  const noteEdit = () => {
    const plans = plansIfWhole();
    if (plans) keepPlans(live, plans);
    markResults();
  };

  const run = async () => {
    if (!live.party.members.some((member) => member.alive)) throw new Error("There is nobody to make the journey.");
    const [plans, { version }] = [controls.read(), live.party];
    const asked = questionsOf(live, plans);
    /**
     * @param {Schemas["Forecast"][]} answers
     * @param {boolean} rough
     */
    const show = (answers, rough) => {
      shown = { plans: JSON.stringify(plans), version };
      const named = asked.map((each, index) => ({ ...each, odds: answers[index], rough, version }));
      fill(
        results,
        resultsOf(live, named, () => live.party.version === version),
      );
      markResults();
    };
    const [stopping, meters] = [new AbortController(), asked.map(({ name }) => meterOf(name))];
    const { signal } = stopping;
    const stop = button("Stop", () => stopping.abort(), { class: "small" });
    fill(progress, ...meters.map(({ node }) => node), row(stop));
    results.ariaBusy = "true";
    try {
      const few = firstLookTrials(live.party, plans);
      if (few < (plans.trials ?? Number.POSITIVE_INFINITY)) {
        const looks = asked.map(({ request }) => live.api.forecast({ ...request, trials: few }, { signal }));
        show(await Promise.all(looks), true);
        progress.scrollIntoView();
      }
      const whole = asked.map(({ request }, index) => followForecast(live, request, meters[index].show, signal));
      show(await Promise.all(whole), false);
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      stopping.abort();
      fill(progress);
      results.ariaBusy = null;
    }
    if (results.getBoundingClientRect().top > innerHeight / 2) results.scrollIntoView();
  };

  // Fields that are drawn again start from the plans as they were last kept.
  const fields = live.region(() => {
    controls = controlsOf(live, noteEdit);
    return controls.content;
  });
  const question = form(fields, "Run the forecast", run);
  question.classList.add("question");
  question.addEventListener("input", noteEdit);
  // The server starts its processes when they are first needed, which had better be while the plans are being made.
  for (const _ of "AB") live.api.forecast({ days: 1, trials: 1 }).catch(() => {});
  const intro = note("Waterskin plays the journey many times by your rules. Nothing happens to the party.");
  const watcher = live.region(() => void markResults());
  return h(
    "div",
    { class: "stack" },
    panel("Will we make it?", null, intro, question),
    watcher,
    progress,
    notice,
    results,
  );
}

/**
 * @param {LiveParty} live
 * @param {() => void} onEdit
 */
function controlsOf(live, onEdit) {
  // What is kept changes with every key that is typed, which mustn't draw the fields again.
  const kept = untracked(() => keptPlans(live));
  const [planA, planB] = [stretchesControl(live, kept.stretches), changesControl(live, kept.changes, onEdit)];
  const trials = build({ schema: TRIALS, label: "Times to play it", value: kept.trials, known: {} });
  return {
    content: [
      h("div", { class: "pair plans" }, planA.node, planB.node),
      fold("More options", h("div", { class: "fields" }, trials.node)),
    ],
    /** @returns {Plans} */
    read: () => ({ stretches: planA.read(), changes: planB.read(), trials: trials.read("trials") }),
  };
}

/**
 * Plan A, and plan B if it changes anything. One seed gives both the same dice and the same weather.
 * @param {LiveParty} live
 * @param {Plans} plans
 */
function questionsOf(live, { stretches, changes, trials }) {
  const [{ party }, seed] = [live, crypto.getRandomValues(new Uint32Array(1))[0]];
  const both = [{ name: "Plan A", words: stretchWords(live, stretches), changes: NO_CHANGES }];
  if (changesAnything(changes)) both.push({ name: "Plan B", words: changeWords(live, changes), changes });
  return both.map(({ name, words, changes }) => {
    const checked = needsRouteForChecks(party, changes);
    return {
      name,
      words: checked ? `${words}, with supply checks as on any journey of that length` : words,
      request: { ...requestFor(party, stretches, changes), trials: trials ?? null, seed },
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
  /** @param {Progress} progress */
  const show = ({ stage, done, total }) => {
    fill(words, `${name}: ${STAGES[stage].toLowerCase()}, ${figure(done)} of ${figure(total)}`);
    Object.assign(bar, { max: total, value: done });
  };
  return { node: h("div", {}, words, bar), show };
}
