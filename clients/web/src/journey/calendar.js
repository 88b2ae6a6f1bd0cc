/** The editor for the date, and for a world's own months. */

import { clockAt, daysAfter } from "../../../js/src/game-time.js";
import { fill, h, newId } from "../dom.js";
import { build } from "../forms/build.js";
import { control, Fault, selectField } from "../forms/fields.js";
import { fold, note } from "../parts.js";
import { called, chosenFields, openEditor } from "./editing.js";

/** @import { Field } from "../forms/fields.js" */
/** @import { LiveParty } from "../live.js" */

/** @typedef {{ name: string, days: number }} Month */

const NAME_AND_DAYS = /^(.*?\S)[\s,:;-]+(\d+)(?: days?)?$/i;

/**
 * @param {LiveParty} live
 * @param {import("./editing.js").Editing} [editing]
 */
export function editCalendar(live, editing = {}) {
  const { shapes, tables } = live.rules.parts.calendar;
  const value = { ...live.party.calendar, ...editing.value };
  const months = monthsField(value.months ?? tables.months);
  const known = { month: { control: (/** @type {Field} */ field) => monthField(field, months) } };
  const date = chosenFields(shapes.setup.properties.start, {
    day: called("Day"),
    month: called("Month", "", { "x-ref": "month" }),
    year: called("Year", "", { "x-empty": "None" }),
  });
  const daysGone = clockAt(live.party.hour).day - 1;
  const now = value.start && daysAfter(value.start, daysGone, value.months ?? tables.months);
  const today = build({ schema: date, label: "Today's date", value: now, known });
  const southern = build({
    schema: shapes.setup.properties.southern,
    label: "The year begins in midsummer",
    note: "Otherwise it begins in midwinter, as ours does in the north.",
    value: value.southern,
    known,
  });
  openEditor(live, editing, {
    part: "calendar",
    title: "The calendar",
    intro: "The date moves on with the clock, and the weather's seasons follow it.",
    content: [today.node, fold("A world's own months", months.node, southern.node)],
    read() {
      /** @type {Month[]} */
      const year = months.read("calendar.months");
      if (year.length === 0) throw new Fault("calendar.months", "A calendar needs at least one month.");
      const typed = today.read("calendar.start");
      const { name, days } = year[typed.month - 1];
      if (typed.day > days) throw new Fault("calendar.start.day", `The last day of ${name} is ${days}.`);
      return { months: year, start: daysAfter(typed, -daysGone, year), southern: southern.read("calendar.southern") };
    },
  });
}

/**
 * Typed on lines, since a whole year can then be pasted in at once.
 * @param {Month[]} months
 */
function monthsField(months) {
  const box = h("textarea", { id: newId(), rows: 8 }, months.map(({ name, days }) => `${name} ${days}`).join("\n"));
  const advice = note("One on each line, with its days, such as “Hammer 30”. A feast is a month of 1 day.");
  const node = h("div", { class: "field" }, h("label", { for: box.id }, "Months"), box, advice);
  const lines = () => box.value.split("\n").flatMap((line) => line.trim() || []);
  const made = control(node, { label: "Months" }, (at) =>
    lines().map((line) => {
      const [, name, days] = NAME_AND_DAYS.exec(line) ?? [];
      if (!name || Number(days) === 0) throw new Fault(at, `“${line}” needs a name, and then its number of days.`);
      return { name, days: Number(days) };
    }),
  );
  return { ...made, names: () => lines().map((line) => NAME_AND_DAYS.exec(line)?.[1] ?? line) };
}

/**
 * A choice among the months, which follows them as they are typed.
 * @param {Field} field
 * @param {ReturnType<typeof monthsField>} months
 */
function monthField(field, months) {
  const node = h("div", { class: "region" });
  /** @param {number} value */
  const draw = (value) => {
    const choices = months.names().map((name, index) => /** @type {[number, string]} */ ([index + 1, name]));
    const drawn = selectField({ ...field, value, required: choices.length > 0 }, choices);
    fill(node, drawn.node);
    return drawn;
  };
  let month = draw(field.value ?? 1);
  months.node.addEventListener("input", () => {
    month = draw(month.read("") ?? 1);
  });
  return { node, read: (/** @type {string} */ at) => month.read(at) };
}
