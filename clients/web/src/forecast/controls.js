/** The fields in which plan A is made, and those in which plan B changes it. */

import { fill, h, redraw } from "../dom.js";
import { build } from "../forms/build.js";
import { Fault } from "../forms/fields.js";
import { hinted, shape } from "../forms/schema.js";
import { inUnits } from "../forms/units.js";
import { editCalendar } from "../journey/calendar.js";
import { editCamp } from "../journey/camp.js";
import { editRoute } from "../journey/route.js";
import { editRoutine } from "../journey/routine.js";
import { button, row } from "../parts.js";
import { dailyChoices } from "../play/conditions.js";
import { computed } from "../regions.js";
import { conditionsSchema } from "../rules.js";
import { capital } from "../words.js";
import { hasDestination, MOST_DAYS, PART_WORDS, positionOf, USUAL_DAYS } from "./plans.js";

/** @import { Schema } from "../forms/schema.js" */
/** @import { LiveParty } from "../live.js" */
/** @import { Changes, Stretch } from "./plans.js" */

const DAYS = { type: "integer", minimum: 1, maximum: MOST_DAYS };
const EDITORS = { route: editRoute, calendar: editCalendar, routine: editRoutine, camp: editCamp };
const MORE = "Weather and more";
const MOVED_ON = "The party has moved on since you made another route, so plan B has dropped it. Make one from here.";

/**
 * The daily conditions first, as choices, and the rest folded away.
 * @param {LiveParty} live
 * @param {string} empty What a field that is left empty means.
 * @returns {Record<string, Schema>}
 */
function conditionFields(live, empty) {
  const daily = dailyChoices(live);
  const { properties } = hinted(inUnits(conditionsSchema(live.rules), live.party.units), (_, name) => {
    const idle = !live.party.conditions_read.includes(name) && { "x-note": "No effect under these rules." };
    if (!daily[name]) return { "x-empty": empty, "x-rare": true, ...idle };
    const choices = { enum: daily[name].map(([each]) => each), "x-words": Object.fromEntries(daily[name]) };
    return { "x-empty": empty, ...choices, type: "choice", "x-note": "" };
  });
  return { ...Object.fromEntries(Object.keys(daily).map((name) => [name, {}])), ...properties };
}

/**
 * @param {LiveParty} live
 * @param {Stretch[]} stretches
 */
export function stretchesControl(live, stretches) {
  const mayRunOn = computed(() => hasDestination(live.party));
  const days = { ...DAYS, "x-empty": mayRunOn ? "Until arrival" : undefined };
  const items = { ...shape({ days, ...conditionFields(live, "As now") }), "x-more": MORE };
  const schema = { type: "array", items, minItems: 1, "x-add": "Add a stretch" };
  // A plan that ran until arrival is kept after the party has arrived.
  const open = mayRunOn ? undefined : USUAL_DAYS;
  const value = stretches.map(({ days, conditions }) => ({ days: days ?? open, ...conditions }));
  const { node, read } = build({ schema, label: "Plan A", value, known: {} });
  return {
    node,
    /** @returns {Stretch[]} */
    read() {
      /** @type {Record<string, any>[]} */
      const typed = read("A");
      return typed.map(({ days, ...conditions }, index) => {
        if (!days && !(mayRunOn && index === typed.length - 1)) {
          const why = live.party.route?.arrived ? "The party has arrived, so say how many days." : "This is needed.";
          throw new Fault(`A[${index}].days`, why);
        }
        return { days, conditions };
      });
    },
  };
}

/**
 * @param {LiveParty} live
 * @param {Changes} changes
 * @param {() => void} onEdit Told when one of the journey's editors has changed something.
 */
export function changesControl(live, changes, onEdit) {
  const onTheWay = computed(() => live.party.route?.arrived === false);
  const { default: _, ...paces } = live.rules.parts.route.shapes.setup.properties.pace;
  const pace = onTheWay && { pace: { ...paces, "x-empty": "As plan A", "x-note": "" } };
  const schema = { ...shape({ ...pace, ...conditionFields(live, "As plan A") }), "x-more": MORE };
  const value = { pace: changes.pace, ...changes.conditions };
  const fields = build({
    schema,
    label: "Plan B",
    note: "Plan A, with whatever you change here.",
    value,
    known: {},
  });

  /** @type {Record<string, any>} */
  const actions = { ...changes.actions };
  const [parts, notice] = [row(), h("div", { role: "status" })];
  let { from } = changes;
  /**
   * @param {string} part
   * @param {unknown} action
   */
  const set = (part, action) => {
    if (action) actions[part] = action;
    else delete actions[part];
    if (part === "route") {
      from = positionOf(live.party);
      fill(notice);
    }
    drawParts();
    onEdit();
  };
  const drawParts = () => {
    const buttons = Object.entries(EDITORS).map(([part, edit]) => {
      const [words, chosen] = [PART_WORDS[part], part in actions];
      const open = () => edit(live, { value: actions[part]?.[part] ?? undefined, send: (action) => set(part, action) });
      const opener = button(`${capital(words)}…`, open, { class: chosen ? "small primary" : "small" });
      const drop = button("×", () => set(part, null), { class: "quiet cross", "aria-label": `Don't try ${words}` });
      return h("span", { class: "row change" }, opener, chosen && drop);
    });
    redraw(parts, buttons);
  };
  drawParts();
  // Another route's legs begin where the party stood, and nothing says how to join them from anywhere else.
  const watcher = live.region(() => {
    if (positionOf(live.party) === from || !actions.route?.route?.legs) return null;
    const { legs: _legs, ...rest } = actions.route.route;
    if (Object.keys(rest).length > 0) actions.route = { ...actions.route, route: rest };
    else delete actions.route;
    drawParts();
    fill(notice, h("p", { class: "warning" }, MOVED_ON));
    return null;
  });
  fields.node.append(parts, watcher, notice);
  return {
    node: fields.node,
    /** @returns {Changes} */
    read() {
      const { pace, ...conditions } = fields.read("B");
      return { conditions, pace, actions: { ...actions }, from: actions.route && from };
    },
  };
}
