/** The editor for the date, and for a world's own months. */

import { fill, h, newId } from "../dom.js";
import { build } from "../forms/build.js";
import { control, Fault, selectField } from "../forms/fields.js";
import { button, fold, note, row } from "../parts.js";
import { called, chosenFields, openEditor } from "./editing.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { Field } from "../forms/fields.js" */
/** @import { LiveParty } from "../live.js" */

const TYPING_PAUSE_MS = 200;

/**
 * @param {LiveParty} live
 * @param {import("./editing.js").Editing} [editing]
 */
export async function editCalendar(live, editing = {}) {
  const { shapes, tables } = live.rules.parts.calendar;
  const { calendar, date } = live.party;
  const now = date && {
    year: calendar?.start?.year === null ? null : date.year,
    month: date.month_name,
    day: date.day,
  };
  const value = { ...calendar, today: now, ...editing.value };
  /** @type {(months: any, date?: Schemas["DateInMonths"]) => Promise<Schemas["MonthsRead"]>} */
  const readMonths = (months, date) => live.session.server.calculate("calendar/months", { months, date });
  const first = await readMonths(value.months ?? tables.months);
  const months = monthsField(first, tables.calendars, (text) => readMonths(text, chosenDate()));
  const known = { month: { control: (/** @type {Field} */ field) => monthField(field, months) } };
  /** @type {(name: string, label: string, hints: Parameters<typeof chosenFields>[1], note?: string) => import("../forms/fields.js").Control} */
  const part = (name, label, hints, note) =>
    build({
      schema: chosenFields(shapes.setup.properties[name], hints),
      label,
      note,
      value: value[name] ?? undefined,
      known,
    });
  const today = part("today", "Today's date", {
    day: called("Day"),
    month: called("Month", "", { "x-ref": "month" }),
    year: called("Year", "", { "x-empty": "None" }),
  });
  const chosenDate = keepTimeOfYear(today, months);
  const midwinter = part(
    "midwinter",
    "Midwinter",
    {
      day: called("Midwinter's day"),
      month: called("Midwinter's month", "", { "x-ref": "month", "x-empty": "As usual" }),
    },
    "It has the weather of our 1 January. Usually it is the year's first day, but Hârn's is 1 Navek.",
  );
  const leapYears = part("leap_years", "Leap years", {
    every: called("Years from one to the next", "", { default: undefined, "x-empty": "As usual" }),
    from_year: called("Counted from the year"),
    skips_centuries: called("Three centuries in four have none, as with us"),
  });
  const southern = build({
    schema: shapes.setup.properties.southern,
    label: "South of the equator",
    note: "Turns the seasons round, unless you choose a midwinter.",
    value: value.southern,
    known,
  });
  openEditor(live, editing, {
    part: "calendar",
    title: "The calendar",
    intro: "The date moves on with the clock, and the weather's seasons follow it.",
    content: [
      today.node,
      fold("A world's own months", months.node, leapYears.node),
      fold("The seasons", midwinter.node, southern.node),
    ],
    read() {
      const [winter, leap] = [midwinter.read("calendar.midwinter"), leapYears.read("calendar.leap_years")];
      const hasRule = leap?.every || leap?.from_year || leap?.skips_centuries;
      return {
        months: months.read("calendar.months"),
        today: { year: null, ...today.read("calendar.today") },
        leap_years: hasRule ? { every: null, from_year: null, skips_centuries: null, ...leap } : null,
        midwinter: winter?.month ? winter : null,
        southern: southern.read("calendar.southern"),
      };
    },
  });
}

/**
 * Typed on lines, since a whole year can then be pasted in at once. The server reads them.
 * @param {Schemas["MonthsRead"]} first
 * @param {{ name: string, months: string }[]} readyMade
 * @param {(text: string) => Promise<Schemas["MonthsRead"]>} readMonths
 */
function monthsField(first, readyMade, readMonths) {
  let latest = first;
  const oninput = async () => {
    const text = box.value;
    await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS));
    if (text !== box.value) return;
    // Half a line can't be read. The last choices stay, and saving says what is wrong.
    const read = await readMonths(text).catch(() => undefined);
    if (!read || text !== box.value) return;
    latest = read;
    node.dispatchEvent(new Event("read"));
  };
  const box = h("textarea", { id: newId(), rows: 8, oninput }, first.text);
  const fillers = readyMade.map(({ name, months }) => {
    const use = () => {
      box.value = months;
      return oninput();
    };
    return button(`${name} months`, use, { class: "small" });
  });
  const advice = note("One on each line, such as “Frost 30”, or “Thaw 28/29” with a leap day. A short one is a feast.");
  const node = h("div", { class: "field" }, h("label", { for: box.id }, "Months"), box, advice, row(fillers));
  const made = control(node, { label: "Months", required: true }, () =>
    box.value === first.text ? first.months : box.value.trim() || undefined,
  );
  return { ...made, latest: () => latest };
}

/**
 * Moves the date to the same time of year when its month is gone. It goes by the date as it was last chosen, so that
 * months that are half typed don't make it drift.
 * @param {import("../forms/fields.js").Control} today
 * @param {ReturnType<typeof monthsField>} months
 * @returns {() => Schemas["DateInMonths"] | undefined} That date.
 */
function keepTimeOfYear(today, months) {
  const readDate = () => {
    try {
      const { month, day } = today.read("calendar.today");
      return { months: months.latest().months, month, day };
    } catch (error) {
      if (error instanceof Fault) return undefined;
      throw error;
    }
  };
  let chosen = readDate();
  /** @type {typeof chosen} */
  let asked;
  today.node.addEventListener("input", () => {
    chosen = readDate();
  });
  months.node.addEventListener("read", () => {
    const { date } = months.latest();
    if (!date || asked !== chosen) return;
    const day = /** @type {HTMLInputElement} */ (today.node.querySelector('[data-label="Day"] input'));
    const month = /** @type {HTMLSelectElement} */ (today.node.querySelector("select"));
    day.value = String(date.day);
    month.selectedIndex = [...month.options].findIndex(({ text }) => text === date.month);
  });
  return () => {
    asked = chosen;
    return asked;
  };
}

/**
 * A choice among the months, which follows them as they are typed.
 * @param {Field} field
 * @param {ReturnType<typeof monthsField>} months
 */
function monthField(field, months) {
  const node = h("div", { class: "region" });
  const required = !field.schema["x-empty"];
  /** @param {string | number | undefined} wanted */
  const draw = (wanted) => {
    const all = months.latest().choices;
    const value = all.find(({ name, number }) => wanted === name || wanted === number)?.name;
    const drawn = selectField(
      { ...field, schema: { ...field.schema, nullable: true }, value, required },
      all.map(({ name }) => [name, name]),
    );
    fill(node, drawn.node);
    return drawn;
  };
  let month = draw(field.value);
  months.node.addEventListener("read", () => {
    month = draw(month.read(""));
  });
  return { node, read: (/** @type {string} */ at) => month.read(at) };
}
