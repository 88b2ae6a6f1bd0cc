/** Will we make it? A plan, and the same plan with something changed, played many times under the same dice. */

import { fill, h } from "../dom.js";
import { build } from "../forms/build.js";
import { form } from "../forms/form.js";
import { button, fold, note, panel, row } from "../parts.js";
import { untracked } from "../regions.js";
import { changesControl, stretchesControl } from "./controls.js";
import { keepPlans, keptPlans } from "./plans.js";
import { resultsOf } from "./results.js";
import { runPlans } from "./running.js";

/** @import { LiveParty } from "../live.js" */
/** @import { Plans } from "./plans.js" */
/** @import { Result } from "./results.js" */

/**
 * What the results on show are about.
 * @typedef {object} About
 * @property {string} plans
 * @property {number} version The party's.
 * @property {number} [followed] Its version once it had followed their advice.
 */

const TRIALS = { type: "integer", minimum: 1, maximum: 100_000, "x-empty": "Up to 1,000" };

/** @param {LiveParty} live */
export function forecastTab(live) {
  /** @type {ReturnType<typeof controlsOf>} */
  let controls;
  const [progress, notice] = [
    h("div", { class: "progress", role: "status" }),
    h("div", { class: "stale-notice", role: "status" }),
  ];
  const results = h("div", { class: "stack results" });
  /** @type {About | undefined} */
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
    const about = shown?.followed === live.party.version && shown;
    const words = about
      ? "The party has followed the advice. These odds are from before it did."
      : `${changed} changed since this forecast, so it is out of date.`;
    const back = about && button("Take it back", () => takeBack(about), { class: "small" });
    const again = button("Run it again", () => question.requestSubmit(), { class: "small" });
    fill(notice, changed && h("div", { class: "warning row" }, words, row(again, back)));
  };
  /** @param {About} about */
  const takeBack = async (about) => {
    const { party } = await live.play(live.api.undo({}, { ifMatch: about.followed }));
    about.version = party.version;
    markResults();
    live.redraw();
  };
  const noteEdit = () => {
    const plans = plansIfWhole();
    if (plans) keepPlans(live, plans);
    markResults();
    live.redraw();
  };

  const run = async () => {
    if (!hasSurvivors(live.party)) throw new Error("There is nobody to make the journey.");
    const [plans, { version }] = [controls.read(), live.party];
    /** @type {About} */
    const about = { plans: JSON.stringify(plans), version };
    const plansStand = () => about.plans === JSON.stringify(plansIfWhole());
    /** @param {number} followed */
    const onFollowed = (followed) => {
      about.followed = followed;
      markResults();
    };
    /** @param {Result[]} latest */
    const show = (latest) => {
      const isFirst = shown !== about;
      shown = about;
      fill(results, resultsOf(live, latest));
      results.ariaBusy = String(latest.some(({ rough }) => rough));
      markResults();
      if (isFirst) progress.scrollIntoView();
    };
    results.ariaBusy = "true";
    try {
      await runPlans(live, plans, {
        premise: { version: () => about.version, plansStand, onFollowed },
        progress,
        show,
      });
    } finally {
      results.ariaBusy = null;
    }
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

/** @param {LiveParty["party"]} party */
function hasSurvivors({ members }) {
  const people = members.filter(({ animal }) => !animal);
  return (people.length > 0 ? people : members).some(({ alive }) => alive);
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
