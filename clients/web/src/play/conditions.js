/** Weather, effort and rationing. */

import { gameTime } from "../../../js/src/game-time.js";
import { h } from "../dom.js";
import { dial } from "../forms/dial.js";
import { Fault } from "../forms/fields.js";
import { ask, untouched } from "../forms/form.js";
import { changes, enumChoices, hinted, inWords, labelOf, noteOf, shape } from "../forms/schema.js";
import { inUnits } from "../forms/units.js";
import { button, chips, fold, panel } from "../parts.js";
import { conditionsSchema } from "../rules.js";
import { capital, figure, rainfall, spoken, temperature } from "../words.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { LiveParty } from "../live.js" */
/** @import { Rules } from "../rules.js" */
/** @import { Units } from "../words.js" */

/** @type {Record<string, string | undefined>} The game master's own conditions need no such words. */
const SOURCES = { weather: "the weather", march: "the march", land: "the land", leg: "this leg", camp: "the camp" };
/** @type {Record<string, unknown>} */
const UNREMARKABLE = { food_ration: 1, water_ration: 1, rain_in: 0, sleep: "full" };

const TIMED = "Raise the hours to lengthen one, or empty them to make it last. To end one early, change it above.";

/** @type {[number, string][]} */
const RATIONS = [
  [1, "Full"],
  [0.75, "Three quarters"],
  [0.5, "Half"],
  [0.25, "A quarter"],
  [0, "None"],
];

/**
 * The conditions that change from day to day and matter to this party, and the choices for each.
 * @param {LiveParty} live
 * @returns {Record<string, [any, string][]>}
 */
export function dailyChoices({ rules, party }) {
  const { activity } = conditionsSchema(rules).properties;
  const rations = rules.kind.shapes.view["x-rationed"] && { food_ration: RATIONS, water_ration: RATIONS };
  return { ...rations, ...(party.conditions_read.includes("activity") && { activity: enumChoices(activity) }) };
}

/** @param {LiveParty} live */
export function conditionsPanel(live) {
  const body = live.region(() => {
    const {
      conditions,
      passing_conditions: passing,
      condition_sources: sources,
      conditions_read: read,
      units,
    } = live.party;
    const daily = live.canPlay ? dailyChoices(live) : {};
    const values = /** @type {Record<string, any>} */ (conditions);
    const shown = Object.keys(values).filter(
      (name) => sources[name] === "passing" || !([false, UNREMARKABLE[name]].includes(values[name]) || daily[name]),
    );
    const words = (/** @type {string} */ name) =>
      conditionWords(live.rules, { [name]: values[name] }, passing, units)[0];
    const from = (/** @type {string} */ name) => (SOURCES[sources[name]] ? `, from ${SOURCES[sources[name]]}` : "");
    // The weather's words name the wind by day, and a day begins at midnight.
    const lull = sources.wind === "weather" && conditions.wind !== live.party.weather?.today.wind;
    const when = (/** @type {string} */ name) => (name === "wind" && lull ? " by night" : "");
    const idle = shown.filter((name) => !read.includes(name));
    const dials = Object.entries(daily).map(([name, choices]) => conditionDial(live, name, values[name], choices));
    return [
      dials.length > 0 && h("div", { class: "dials" }, dials),
      chips(shown.filter((name) => read.includes(name)).map((name) => capital(words(name) + when(name) + from(name)))),
      idle.length > 0 &&
        fold(
          `${idle.length} more, with no effect under these rules`,
          chips(idle.map((name) => capital(words(name) + when(name)))),
        ),
    ];
  });
  const attributes = { class: "small", "aria-label": "Change the conditions" };
  return panel("Conditions", live.canPlay && button("Change", () => askForConditions(live), attributes), body);
}

/**
 * A game master should know before setting a condition if it comes from elsewhere.
 * @param {Schemas["PartyView"]} party
 * @param {string} name
 */
function sourceNote({ condition_sources }, name) {
  return SOURCES[condition_sources[name]] && `From ${SOURCES[condition_sources[name]]}.`;
}

/**
 * A member's own rations, where the supplies can be rationed.
 * @param {LiveParty} live
 * @param {Schemas["MemberView"]} member
 */
export function rationDials(live, member) {
  const { activity: _, ...rations } = dailyChoices(live);
  const dials = Object.entries(rations).map(([name, choices]) =>
    conditionDial(live, name, member.conditions[name] ?? null, [[null, "As the party"], ...choices], member.id),
  );
  return dials.length > 0 && h("div", { class: "dials" }, dials);
}

/**
 * The whole group's rations, named so that they can stand near a member's own.
 * @param {LiveParty} live
 */
export function groupRationDials(live) {
  const { activity: _, ...rations } = dailyChoices(live);
  const values = /** @type {Record<string, any>} */ (live.party.conditions);
  const dials = Object.entries(rations).map(([name, choices]) =>
    conditionDial(live, name, values[name], choices, undefined, (label) => `${label} for all`),
  );
  return dials.length > 0 && h("div", { class: "dials" }, dials);
}

/**
 * @param {LiveParty} live
 * @param {string} name
 * @param {any} value
 * @param {[any, string][]} usual
 * @param {string} [member] Otherwise it is the party's.
 * @param {(label: string) => string} [worded]
 */
function conditionDial(live, name, value, usual, member, worded = String) {
  const field = conditionsSchema(live.rules).properties[name];
  /** @type {[any, string][]} */
  const choices = usual.some(([each]) => each === value) ? usual : [[value, inWords(field, value)], ...usual];
  return dial({ label: worded(labelOf(field, name)), value, note: sourceNote(live.party, name) }, choices, (chosen) =>
    live.play(live.api.act({ type: "set-conditions", member, conditions: { [name]: chosen } })),
  );
}

/**
 * @param {Rules} rules
 * @param {Record<string, any>} conditions
 * @param {Schemas["PassingConditions"][]} [passing]
 * @param {Units} [units]
 */
export function conditionWords(rules, conditions, passing = [], units = "imperial") {
  return Object.entries(conditions).map(([name, value]) => {
    const words = phrase(conditionsSchema(rules).properties[name] ?? {}, name, value, units);
    const until = timedConditions(passing)[name]?.until;
    return until ? `${words} until ${gameTime(until)}` : words;
  });
}

/**
 * The value that each timed condition has now, and the hour until which it keeps it. Later layers lie over earlier ones.
 * @param {Schemas["PassingConditions"][]} passing
 */
function timedConditions(passing) {
  /** @type {Record<string, { value: any, until: number }>} */
  const timed = {};
  for (const { conditions, until_hour } of passing) {
    for (const [name, value] of Object.entries(conditions)) {
      const beneath = timed[name]?.value === value ? timed[name].until : 0;
      timed[name] = { value, until: Math.max(until_hour, beneath) };
    }
  }
  return timed;
}

/**
 * @param {import("../forms/schema.js").Schema} field
 * @param {string} name
 * @param {any} value
 * @param {Units} units
 */
function phrase(field, name, value, units) {
  if (name === "temperature_f") return temperature(value, units);
  if (name === "rain_in") return value > 0 ? `${rainfall(value, units)} of rain` : "no rain";
  if (name === "snow") return value ? "snow on the ground" : "no snow on the ground";
  if (name === "temperature_c") return `${figure(value)} °C`;
  const label = spoken(name).toLowerCase();
  if (name === "humidity") return `${label} ${figure(value)}%`;
  if (typeof value === "boolean") return value ? label : `not ${label}`;
  return `${label}${typeof value === "string" ? ":" : ""} ${inWords(field, value).toLowerCase()}`;
}

/**
 * @param {LiveParty} live
 * @param {Schemas["MemberView"]} [member]
 */
export function askForConditions(live, member) {
  const action = live.rules.ruleset.actions["set-conditions"];
  const { party } = live;
  const { conditions: now, passing_conditions: passing } = member ?? party;
  // A member whose own activity is rest is carried along the route, under any rules.
  const read = [...party.conditions_read, member && party.route && "activity"];
  const fields = hinted(inUnits(action.properties.conditions, party.units), (field, name) => ({
    "x-note": [noteOf(field, ""), sourceNote(party, name)].filter(Boolean).join(" "),
    "x-rare": !read.includes(name),
    ...(member ? { "x-empty": "As the party" } : { nullable: false }),
  }));
  const timed = timedConditions(passing);
  const { for_hours: hours } = action.properties;
  const hoursLeft = Object.fromEntries(Object.entries(timed).map(([name, { until }]) => [name, until - party.hour]));
  const lengths = Object.entries(timed).map(([name, { value }]) => {
    const label = capital(conditionWords(live.rules, { [name]: value }, [], party.units)[0]);
    return [
      name,
      {
        ...hours,
        minimum: hoursLeft[name],
        "x-label": `${label}, hours left`,
        "x-note": "",
        "x-empty": "For good",
        "x-wide": true,
      },
    ];
  });
  const schema = shape({
    conditions: { ...fields, "x-label": "", "x-more": "Those with no effect under these rules" },
    for_hours: { ...hours, "x-wide": true },
    ...(lengths.length > 0 && {
      left: { ...shape(Object.fromEntries(lengths)), "x-label": "Timed now", "x-note": TIMED },
    }),
  });
  const value = { conditions: now, left: hoursLeft };
  const before = untouched(schema, value, {});
  /**
   * @param {Record<string, any>} conditions
   * @param {number} [for_hours]
   */
  const set = (conditions, for_hours) =>
    live.play(live.api.act({ type: "set-conditions", member: member?.id, conditions, for_hours }));
  ask({
    title: member ? `Own conditions: ${member.name}` : action["x-label"],
    schema,
    value,
    edits: true,
    verb: "Set",
    async send({ conditions: typed, for_hours, left }) {
      const changed = changes(before.conditions, typed);
      const lengthened = Object.keys(timed).filter((name) => left[name] !== hoursLeft[name]);
      if (!changed && lengthened.length === 0) {
        // Hours alone are for the timed conditions that would end sooner.
        const sooner = Object.keys(timed).filter((name) => hoursLeft[name] < for_hours);
        if (sooner.length === 0) throw new Fault("for_hours", "Change a condition too, to hold for these hours.");
        return set(Object.fromEntries(sooner.map((name) => [name, timed[name].value])), for_hours);
      }
      // A new value goes last, so that it lies over the one that was lengthened.
      for (const name of lengthened) await set({ [name]: timed[name].value }, left[name]);
      if (changed) await set(changed, for_hours);
    },
  });
}
