import assert from "node:assert/strict";
import { test } from "node:test";
import { gist } from "../../../clients/web/src/news.js";

test("the gist of a long stretch tells the last word of each kind in the order in which it happened", () => {
  const party = { members: [] };
  const events = [
    ["weather.changed", "Rain."],
    ["weather.changed", "Sun."],
    ["weather.changed", "Fog."],
    ["route.lost", "The party is lost."],
    ["weather.changed", "Snow."],
  ].map(([type, text], index) => ({ seq: index + 1, type, text }));
  assert.deepEqual(gist(party, { party, events }), ["The party is lost.", "Snow."]);
});
