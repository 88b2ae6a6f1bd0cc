/** The ways to a place side by side, each with the odds of surviving it. */

import { openDialog } from "../dialogs.js";
import { fill, h, newId } from "../dom.js";
import { oddsAlone } from "../forecast/odds-alone.js";
import { SEED } from "../forecast/plans.js";
import { button, note } from "../parts.js";
import { complaint, counted, listed, percent, plain } from "../words.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { LiveParty } from "../live.js" */

const FIRST_LOOK_TRIALS = 20;

/**
 * @param {LiveParty} live
 * @param {string} to
 */
export async function compareWays(live, to) {
  const { data: ways } = await live.api.listWays({ to });
  if (ways.length === 0) throw new Error(`There is no way to ${to} from here.`);
  const stopping = new AbortController();
  const dialog = openDialog(`The ${ways.length > 1 ? "ways" : "only way"} to ${to}`, (close) => {
    const trouble = h("p", { class: "fault", role: "alert" });
    const cards = ways.map((way) => {
      const [id, odds] = [newId(), h("div", { class: "odds" }, note("Working out the odds…"))];
      const take = async () => {
        if (way.steps.length > 0)
          await live.play(live.api.act({ type: "batch", actions: /** @type {any[]} */ (way.steps) }));
        close();
      };
      showOdds(live, { steps: /** @type {any[]} */ (way.steps), until: "arrival", seed: SEED }, odds, stopping.signal);
      return h(
        "section",
        { "aria-label": way.name },
        h("p", { id }, way.text),
        odds,
        button("Take this way", take, { "aria-describedby": id }),
      );
    });
    /** @param {CustomEvent} event */
    const onfailed = (event) => {
      event.preventDefault();
      fill(trouble, complaint(event.detail));
    };
    return [
      note("Waterskin plays each way many times, with the party and its supplies as they are now."),
      h("div", { class: "ways", onfailed }, cards),
      trouble,
    ];
  });
  dialog.addEventListener("close", () => stopping.abort());
}

/**
 * A first look from a few journeys, and then the full answer.
 * @param {LiveParty} live
 * @param {Schemas["Plan"]} plan
 * @param {HTMLElement} node
 * @param {AbortSignal} signal
 */
async function showOdds(live, plan, node, signal) {
  node.ariaBusy = "true";
  try {
    const rough = await oddsAlone(live.api, { ...plan, trials: FIRST_LOOK_TRIALS }, signal);
    fill(node, oddsInBrief(rough), note("A first look. The full odds are coming."));
    fill(node, oddsInBrief(await oddsAlone(live.api, plan, signal)));
  } catch (error) {
    if (!signal.aborted) fill(node, h("p", { class: "fault" }, complaint(error)));
  } finally {
    node.ariaBusy = null;
  }
}

/** @param {Schemas["Odds"]} odds */
function oddsInBrief({ days, arrival_days, deaths = {}, warnings = [], skipped }) {
  const last = days.at(-1);
  if (!last) return [];
  const [causes, usually] = [Object.keys(deaths), arrival_days?.p50];
  const sentences = [
    typeof usually === "number" ? `Usually arrives after ${counted(usually, "day")}.` : "Unlikely to arrive.",
    causes.length > 0 && `The danger is ${listed(causes)}.`,
    last.nobody_short < 1
      ? `${percent(1 - last.nobody_short)} chance that the supplies run out.`
      : "The supplies last.",
  ];
  return [
    h("p", {}, h("strong", {}, percent(last.all_alive)), " chance that nobody dies"),
    ...sentences.map((words) => words && note(words)),
    ...[...warnings, ...skipped.map(({ reason }) => plain(reason))].map((words) => h("p", { class: "warning" }, words)),
  ];
}
