/** Will we make it? Two plans, played many times under the same dice. */

import { fill, h } from "../dom.js";
import { build } from "../forms/build.js";
import { form } from "../forms/form.js";
import { note, panel } from "../parts.js";
import { dailyChoices } from "../play/conditions.js";
import { figure } from "../words.js";
import { planControl, planWords, stepsOf } from "./plans.js";
import { resultsOf } from "./results.js";

/** @import { LiveParty } from "../live.js" */

const TRIALS = { type: "integer", minimum: 1, maximum: 100_000 };
// The server tells nothing until it has finished, so a small run comes first, to show and to time.
const FIRST_LOOK = 50;

/** @param {LiveParty} live */
export function forecastTab(live) {
  const { rules } = live;
  const trials = build({ schema: TRIALS, label: "Times to play it", value: 1000, required: true, known: {} });
  const rationed = "food_ration" in dailyChoices(rules);
  const second = rationed ? { food_ration: 0.5, water_ration: 0.5 } : { activity: "rest" };
  const [planA, planB] = [planControl(rules, "A", { days: 7 }), planControl(rules, "B", second, "A")];
  const bar = h("progress", { max: 1, "aria-label": "Progress of the forecast" });
  const progress = h("div", { class: "progress", role: "status" });
  const results = h("div", { class: "stack" });

  const run = async () => {
    if (!live.party.members.some((member) => member.alive)) throw new Error("There is nobody to make the journey.");
    const first = planA.read();
    const plans = [first, planB.read(first)];
    const all = trials.read("trials");
    const { version } = live.party;
    const seed = crypto.getRandomValues(new Uint32Array(1))[0];
    const stale = live.region(
      () => live.party.version !== version,
      (changed) => changed && h("p", { class: "warning" }, "The party has changed since. Run the forecast again."),
    );
    /** @param {number} times */
    const play = async (times) => {
      const asked = plans.map((legs) => ({ steps: stepsOf(legs), trials: times, seed }));
      const answers = await Promise.all(asked.map((plan) => live.api.forecast(plan)));
      const named = answers.map((odds, index) => ({
        odds,
        title: `${"AB"[index]}: ${planWords(rules, plans[index])}`,
      }));
      fill(results, stale, resultsOf(live, named, version));
    };
    bar.removeAttribute("value");
    fill(progress, note(`Playing the journey ${figure(all)} times…`), bar);
    results.ariaBusy = "true";
    let ticker = 0;
    try {
      if (all > FIRST_LOOK) {
        const began = performance.now();
        await play(FIRST_LOOK);
        const expected = ((performance.now() - began) * all) / FIRST_LOOK;
        ticker = setInterval(() => {
          bar.value = 1 - Math.exp((-2 * (performance.now() - began)) / expected);
        }, 100);
      }
      await play(all);
    } finally {
      clearInterval(ticker);
      fill(progress);
      results.ariaBusy = null;
    }
    results.scrollIntoView();
  };

  const fields = [h("div", { class: "pair" }, planA.node, planB.node), h("div", { class: "fields" }, trials.node)];
  const intro = note("Waterskin plays the journey many times by your rules. Nothing happens to the party.");
  const question = panel("Will we make it?", null, intro, form(fields, "Run the forecast", run), progress);
  return h("div", { class: "stack" }, question, results);
}
