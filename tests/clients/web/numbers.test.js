import assert from "node:assert/strict";
import { test } from "node:test";
import { readNumber } from "../../../clients/web/src/forms/numbers.js";
import { percent } from "../../../clients/web/src/words.js";

test("a number is read as it was meant", () => {
  const meant = [
    [2.5, ["2.5", "2,5", " 2.50 ", "+2,5", "2 1/2", "2  1 / 2", "5/2", "2½", "2 ½", "2.500"]],
    [0.125, ["0,125", ".125", ",125", "⅛"]],
    [-1.5, ["-1,5", "−1.5", "- 1 1/2"]],
    [1234.5, ["1,234.5", "1.234,5", "1 234,5", "1234,500"]],
    [1_000_000, ["1,000,000", "1.000.000", "1 000 000"]],
  ];
  for (const [number, ways] of meant) for (const typed of ways) assert.equal(readNumber(typed, false), number, typed);
  for (const typed of ["1,000", "1.000", "1 000", "1000.0"]) assert.equal(readNumber(typed, true), 1000, typed);
});

test("what can't be read, or could be read in two ways, is refused", () => {
  assert.throws(() => readNumber("1,250", false), /could be 1250 or 1\.25/);
  assert.throws(() => readNumber("2,5", true), /whole number/);
  for (const typed of ["", "-", "two", "1 2", "1,2,3", "1/0", "2d6", "1e3", "0x10", "3-4", "2.5½", "9".repeat(400)]) {
    assert.throws(() => readNumber(typed, false), /Give a number/, typed);
  }
});

test("a chance and its opposite add up to 100%", () => {
  for (let trials = 2; trials <= 198; trials++) {
    const both = [trials, 200 - trials].map((count) => Number.parseInt(percent(count / 200), 10));
    assert.equal(both[0] + both[1], 100, `${trials} of 200`);
  }
});
