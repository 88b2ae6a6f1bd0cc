/** The day and hour, how long the supplies will last, and the buttons that move time. */

import { clockAt, HOURS_IN_A_DAY } from "../../../js/src/game-time.js";
import { h, newId } from "../dom.js";
import { aDay } from "../encounters/card.js";
import { ask } from "../forms/form.js";
import { hinted, noteOf, without } from "../forms/schema.js";
import { button, note } from "../parts.js";
import { alarmChoice } from "../rules.js";
import { scheduleState } from "../table/schedule.js";
import { webhookWarning } from "../table/webhooks.js";
import { capital } from "../words.js";
import { diceSwitch } from "./dice.js";
import { undoWords } from "./undo.js";

/** @import { Content } from "../dom.js" */
/** @import { LiveParty } from "../live.js" */
/** @typedef {LiveParty["party"]["words"]} Words */

const WATCH_HOURS = 4;
const WATCHES = 6;
const GAUGE_DAYS = 10;
const UNTIL = { maximum: HOURS_IN_A_DAY, "x-note": "The next time that the clock shows this hour of the day." };

/** @param {LiveParty} live */
export function clockPanel(live) {
  const gauges = live.region(() => {
    const { hour, supplies, words } = live.party;
    return [
      clock(hour),
      supply("food", supplies.food_days, words),
      supply("water", supplies.water_days, words),
      "fodder" in words.warnings &&
        note(["Fodder ", warning("fodder", words), Boolean(supplies.fodder_days) && ` ${words.fodder}`]),
    ];
  });
  const schedule = live.region(() => live.schedule && note(scheduleState(live.schedule)));
  const attributes = { class: "panel clock", "aria-label": "The clock" };
  return h("section", attributes, gauges, live.canPlay && controls(live), schedule, webhookWarning(live));
}

/**
 * @param {string} kind
 * @param {Content} label
 * @param {string} value
 * @param {Content} beneath
 */
function gauge(kind, label, value, beneath) {
  return h("div", { class: `gauge ${kind}` }, h("p", { class: "note" }, label), h("strong", {}, value), beneath);
}

/**
 * @param {number} filled
 * @param {number} marks
 */
function bar(filled, marks) {
  const pips = Array.from({ length: marks }, (_, index) => {
    const pip = h("span");
    pip.style.setProperty("--filled", `${100 * Math.min(Math.max(filled - index, 0), 1)}%`);
    return pip;
  });
  return h("div", { class: "pips", "aria-hidden": "true" }, pips);
}

/** @param {number} hours */
function clock(hours) {
  const { day, hour } = clockAt(hours);
  return gauge("time", `Hour ${hour} of 24`, `Day ${day}`, bar(hour / WATCH_HOURS, WATCHES));
}

/**
 * @param {"food" | "water"} kind
 * @param {number | null} days
 * @param {Words} words
 */
function supply(kind, days, words) {
  const left = capital(words[kind]);
  const name = button(capital(kind), showSupplies, {
    class: "opener",
    "aria-label": `${capital(kind)} in the supplies`,
  });
  const carried = words.carried[kind];
  if (days === null) return gauge(`${kind} worded`, name, left, carried ? note(capital(carried)) : bar(0, 0));
  return gauge(days < 1 ? `${kind} worded` : kind, [name, " ", warning(kind, words)], left, bar(days, GAUGE_DAYS));
}

/** On a phone, the journey and the members push them several screens down. */
function showSupplies() {
  const heading = /** @type {HTMLElement} */ (document.querySelector(".supplies h2"));
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
  heading.closest("section")?.scrollIntoView();
}

/**
 * @param {string} kind
 * @param {Words} words
 */
function warning(kind, { warnings }) {
  return kind in warnings && h("span", { class: "low" }, capital(warnings[kind]));
}

/** @param {LiveParty} live */
function controls(live) {
  const { api } = live;
  const undoes = live.region(
    () => undoWords(live),

    h("p", { class: "note undoes", id: newId() }),
  );
  const repeats = { "data-repeats": true };
  const watch = { ...repeats, "aria-label": "Advance a watch", title: `${WATCH_HOURS} hours` };
  const day = { ...repeats, "aria-label": "Advance a day", class: "primary" };
  const buttons = h(
    "div",
    { class: "advance" },
    button("+ Watch", () => live.play(api.advance({ hours: WATCH_HOURS })), watch),
    button("+ Day", () => live.play(api.advance(aDay(live.party))), day),
    button("More…", () => askHowLong(live), { "aria-label": "Advance more" }),
    button("Undo", () => live.play(api.undo()), { ...repeats, "aria-describedby": undoes.id }),
  );
  return [buttons, h("div", { class: "beneath" }, diceSwitch(live), undoes)];
}

/** @param {LiveParty} live */
function askHowLong(live) {
  const { advance } = live.rules.ruleset.actions;
  const onTheRoad = Boolean(live.party.route?.miles_left);
  /** @type {Record<string, object>} */
  const hints = {
    stop_on: { items: alarmChoice(live.rules, onTheRoad ? ["route.arrived", "route.leg-ended"] : []) },
    to_hour: UNTIL,
  };
  const asked = live.party.encounters ? advance : without(advance, "play_through");
  /** @param {number} hourOfDay */
  const next = (hourOfDay) => {
    const { hour } = live.party;
    return hour + ((hourOfDay - clockAt(hour).hour + HOURS_IN_A_DAY) % HOURS_IN_A_DAY || HOURS_IN_A_DAY);
  };
  ask({
    title: advance["x-label"],
    intro: noteOf(advance, ""),
    schema: hinted(asked, (_, name) => hints[name]),
    value: { days: 3, stop_on: ["member.died", "route.arrived"] },
    after: diceSwitch(live),
    verb: "Advance",
    send: (body) => live.play(live.api.advance("to_hour" in body ? { ...body, to_hour: next(body.to_hour) } : body)),
  });
}
