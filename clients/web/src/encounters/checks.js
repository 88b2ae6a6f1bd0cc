/** Adding ready-made checks for encounters, and the editor for a party's own. */

import { closingButton, openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { build } from "../forms/build.js";
import { control, Fault, textField } from "../forms/fields.js";
import { shape } from "../forms/schema.js";
import { called, chosenFields, openEditor } from "../journey/editing.js";
import { entryList } from "../journey/entries.js";
import { testsControl } from "../journey/order-fields.js";
import { button, fold, note, row } from "../parts.js";
import { fromTheTop, smallDie } from "./odds.js";
import { askForTables, PASTE_BUTTON } from "./pasting.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { Control } from "../forms/fields.js" */
/** @import { LiveParty } from "../live.js" */

/** @typedef {Schemas["EncounterCheck"]} Check */

const NEW_CHECK = { at: [12], dice: "1d6", at_least: 6 };
const INTRO = "A check is rolled at each of its hours, but not in a town. A hit stops the day. Players see none of it.";
const HOUR = /^(\d{1,2})(?:[:.]00)?(h|am|pm)?$/;
/** @type {Record<string, number>} */
const NAMED_HOURS = { noon: 12, midday: 12, midnight: 0 };

/**
 * @param {LiveParty} live
 * @returns {{ name: string, description: string, checks: Check[] }[]}
 */
function readyMade(live) {
  return Object.values(live.rules.parts.encounters.tables.checks);
}

/** @param {LiveParty} live */
export function addOrEditEncounters(live) {
  if (live.party.encounters) return editChecks(live);
  openDialog("Add encounters", (close) => {
    const offers = readyMade(live).map(({ name, description, checks }) => {
      const use = async () => {
        close();
        await live.play(live.api.act({ type: "set-encounters", encounters: { checks } }));
        // Tables come next, and on a phone their panel is some screens further down.
        const paste = document.getElementById(PASTE_BUTTON);
        paste?.scrollIntoView({ block: "center" });
        paste?.focus();
      };
      const words = h("div", {}, h("strong", {}, name), note(description));
      return h("li", {}, words, button("Use", use, { class: "small", "aria-label": `Use ${name}` }));
    });
    const others = row(
      closingButton(close, "Write my own checks", () => editChecks(live), {}),
      closingButton(close, "Only tables", () => askForTables(live), {}),
    );
    return [note(INTRO), h("ul", { class: "listing" }, offers), others];
  });
}

/** @param {LiveParty} live */
export function editChecks(live) {
  const { encounters } = live.party;
  const listOf = (/** @type {Check[]} */ all) => entryList("check", all, (check) => checkControl(live, check));
  let checks = listOf(encounters?.checks ?? []);
  const add = (/** @type {Check} */ check) => checks.add({ ...check, table: usualTable(live.party) });
  if (!encounters) add(NEW_CHECK);
  /** @param {Check[]} others */
  const changeTo = (others) => {
    const old = checks.node;
    checks = listOf([]);
    old.replaceWith(checks.node);
    others.forEach(add);
  };
  const offers = readyMade(live).map((offer) => button(offer.name, () => changeTo(offer.checks), { class: "small" }));
  const turningOff = encounters?.table_names.length ? " Turning encounters off removes the tables too." : "";
  openEditor(
    live,
    {},
    {
      part: "encounters",
      title: "Checks for encounters",
      intro: INTRO + turningOff,
      content: [
        checks.node,
        row(button("Add a check", () => add(NEW_CHECK), { class: "small" })),
        h("fieldset", {}, h("legend", {}, "Or change to"), row(offers)),
      ],
      read: () => ({ checks: checks.read("encounters.checks") }),
    },
  );
}

/**
 * What a new check rolls on. Without a route, there is no land to pick a table by.
 * @param {LiveParty["party"]} party
 */
function usualTable({ encounters, route }) {
  return encounters?.checks[0]?.table ?? (route ? undefined : encounters?.table_names[0]);
}

/**
 * @param {LiveParty} live
 * @param {Check} check
 * @returns {Control}
 */
function checkControl(live, check) {
  const { known } = live;
  const whole = live.rules.parts.encounters.shapes.setup.properties.checks.items;
  const names = live.party.encounters?.table_names ?? [];
  const hours = hoursField(check.at);
  const odds = oddsControl(check);
  const tableChoice = chosenFields(whole, {
    table: called("Roll on", "", {
      enum: names,
      "x-words": Object.fromEntries(names.map((name) => [name, name])),
      "x-empty": "The table named after the land",
    }),
  });
  const table = build({ schema: tableChoice, label: "", value: { table: check.table }, known });
  const byLand = chosenFields(whole, {
    by_land: called("The total needed in each land", "Leave a land empty for the usual total."),
    on_roads: called("Added to it on a road"),
  });
  const lands = build({ schema: byLand, label: "", value: check, known });
  const tests = testsControl(live, check.if, known);
  const parts = [hours.node, odds.node, table.node, fold("Only if", tests.node), fold("By land and road", lands.node)];
  return {
    node: h("div", { class: "stack check" }, parts),
    read: (at) => ({
      at: hours.read(`${at}.at`),
      ...odds.read(at),
      ...table.read(at),
      ...lands.read(at),
      if: tests.read(`${at}.if`),
    }),
  };
}

/** @param {number[]} hours */
function hoursField(hours) {
  const field = { label: "At the hours", note: "Such as 9, 15:00 and 11 pm.", required: true };
  const text = textField({ ...field, schema: {}, value: hours.join(", "), known: {} });
  return control(text.node, field, (at) => {
    /** @type {string} */
    const typed = text.read(at).toLowerCase();
    const words = typed.replace(/\s*([ap])\.?m\b\.?/g, "$1m").split(/(?:[\s,;&]|\band\b)+/);
    return words.filter(Boolean).map((word) => hourOf(word, at));
  });
}

/**
 * @param {string} word
 * @param {string} at
 */
function hourOf(word, at) {
  if (Object.hasOwn(NAMED_HOURS, word)) return NAMED_HOURS[word];
  const [, figure, half = ""] = HOUR.exec(word) ?? [];
  const [hour, ofTwelve] = [Number(figure), half.endsWith("m")];
  if (!(hour <= (ofTwelve ? 12 : 24))) throw new Fault(at, `“${word}” isn't a whole hour of the day.`);
  return ofTwelve ? (hour % 12) + (half === "pm" ? 12 : 0) : hour % 24;
}

/**
 * @param {Check} check
 * @returns {Control}
 */
function oddsControl({ dice = "1d20", at_least }) {
  const sides = smallDie(dice);
  const isOdds = sides && at_least >= 1 && at_least <= sides;
  const odds = {
    chances: { type: "integer", minimum: 1, ...called("Chances") },
    sides: { type: "integer", minimum: 2, maximum: 1000, ...called("In") },
  };
  const total = {
    at_least: { type: "integer", ...called("At least") },
    dice: { type: "string", ...called("On the dice") },
  };
  const ways = {
    odds: { ...shape(odds, Object.keys(odds)), ...called("Odds, as 1 in 6") },
    total: { ...shape(total, Object.keys(total)), ...called("A total to reach") },
  };
  const fields = build({
    schema: { ...shape(ways), oneOf: Object.keys(ways).map((name) => ({ required: [name] })) },
    label: "",
    value: isOdds ? { odds: { chances: fromTheTop(at_least, sides), sides } } : { total: { dice, at_least } },
    known: {},
  });
  /** @param {string} at */
  const read = (at) => {
    const { odds, total } = fields.read(at);
    if (total) return total;
    if (odds.chances > odds.sides) throw new Fault(`${at}.odds.chances`, `Give ${odds.sides} or less.`);
    return { dice: `1d${odds.sides}`, at_least: fromTheTop(odds.chances, odds.sides) };
  };
  return { node: fields.node, read };
}
