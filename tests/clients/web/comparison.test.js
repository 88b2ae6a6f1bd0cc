import assert from "node:assert/strict";
import { test } from "node:test";
import { comparisonOf } from "../../../clients/web/src/forecast/comparison.js";

/** `arrived` has the chance of having arrived by the end of each day. Those who don't live all die on the road. */
function plan(name, { trials = 1000, lives = 1, fed = 1, arrived }) {
  const days = (arrived ?? [null]).map((each) => ({
    all_alive: lives,
    anybody_alive: lives,
    nobody_short: fed,
    arrived: each,
  }));
  const arrival_days = arrived && { p50: arrived.findIndex((each) => each > 0 && each >= lives / 2) + 1 || null };
  return { name, travels: Boolean(arrived), odds: { trials, days, arrival_days } };
}

const compared = (a, b) => comparisonOf([plan("Plan A", a), plan("Plan B", b)]);

test("it says which plan is safer and which is sooner", () => {
  const [slow, rash] = [{ arrived: [0, 0, 1] }, { lives: 0.7, arrived: [0.7] }];
  assert.equal(compared(slow, rash), "Plan A is safer, but plan B arrives about 2 days sooner.");
  assert.equal(compared(rash, slow), "Plan B is safer, but plan A arrives about 2 days sooner.");
  assert.equal(compared(rash, { arrived: [1] }), "Plan B is safer, and neither is clearly sooner.");
  assert.equal(compared({ lives: 0, arrived: [0] }, slow), "Plan B is safer and is more likely to arrive.");
});

test("lives count before supplies, and the dead aren't well supplied", () => {
  assert.equal(compared({ fed: 0.5 }, {}), "Plan B is less likely to run short.");
  assert.equal(compared({ fed: 0.5 }, { lives: 0.8 }), "Plan A is safer.");
  assert.equal(compared({ lives: 0, fed: 0 }, { lives: 0 }), "Neither plan is clearly safer.");
});

test("a difference that the dice could have made isn't claimed", () => {
  // Around an even chance, the standard error of a difference is 2.2 points in 1,000 journeys, and 16 in 20.
  assert.equal(compared({ lives: 0.47 }, { lives: 0.53 }), "Neither plan is clearly safer.");
  assert.equal(compared({ lives: 0.46 }, { lives: 0.54 }), "Plan B is safer.");
  assert.equal(compared({ lives: 0.3, trials: 20 }, { lives: 0.7, trials: 20 }), "Neither plan is clearly safer.");
  assert.equal(compared({ arrived: [0.49, 1] }, { arrived: [0.51, 1] }), "Neither plan is clearly safer or sooner.");
});

test("a deadly plan doesn't pass for a slow one", () => {
  const deadly = { lives: 0.6, arrived: [0.49 * 0.6, 0.6] };
  assert.equal(compared(deadly, { arrived: [0.51, 1] }), "Plan B is safer, and neither is clearly sooner.");
});
