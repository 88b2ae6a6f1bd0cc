/** Days that pass by themselves. */

import { h } from "../dom.js";
import { Fault } from "../forms/fields.js";
import { ask } from "../forms/form.js";
import { shape } from "../forms/schema.js";
import { button, note, panel, row } from "../parts.js";
import { alarmChoice } from "../rules.js";
import { counted, listed, zonedTime } from "../words.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { LiveParty } from "../live.js" */

/** @type {Record<string, number>} Longest first. */
const SECONDS = { day: 86_400, hour: 3600, minute: 60, second: 1 };
const MOST_SECONDS = 366 * SECONDS.day;
const WEEKDAYS = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];
const TIME_OF_DAY = /^(\d{1,2}) (\d{1,2}) \* \* (\*|[0-6](?:,[0-6])*)$/;
const PLAY_THROUGH = {
  type: "boolean",
  "x-label": "Play through encounters",
  description: "They are still rolled and told in the journal, but don't pause the schedule.",
};
const WHOLE_CAMPAIGN = {
  type: "boolean",
  default: true,
  "x-label": "For every group",
  description: "Untick it to give this group a schedule of its own, which can be paused by itself.",
};

/** @param {Schemas["ScheduleView"]} schedule */
export function scheduleState({ days, next_at, paused_reason, level_at_hour }) {
  if (!next_at) return paused_reason?.includes("schedule") ? paused_reason : `The schedule is paused. ${paused_reason}`;
  if (level_at_hour) return `This group is catching up with the others. More days pass at ${zonedTime(next_at)}.`;
  return `By the schedule, ${days === 1 ? "the next day passes" : `${days} more days pass`} at ${zonedTime(next_at)}.`;
}

/** @param {LiveParty} live */
export function schedulePanel(live) {
  /** @param {Schemas["NewSchedule"]} schedule */
  const set = async (schedule) => live.showSchedule(await live.api.setSchedule(schedule));
  const remove = () => live.api.deleteSchedule().then(() => live.showSchedule(null));
  const body = live.region(() => {
    const now = live.schedule;
    const edit = button(now ? "Change" : "Set a schedule", () => askForSchedule(live, set));
    if (!now) return [note("Days can pass by themselves, even while nobody has this page open."), row(edit)];
    const toggle = () => set(/** @type {Schemas["NewSchedule"]} */ ({ ...now, paused: !now.paused }));
    const whose = live.groups.length > 1 ? `, for ${now.whole_campaign ? "every group" : "this group alone"}` : "";
    return [
      h("p", {}, `${counted(now.days, "game day")} ${timingWords(now)}${whose}.`),
      note(scheduleState(now)),
      row(button(now.paused ? "Resume" : "Pause", toggle, { name: "pause" }), edit, button("Remove", remove)),
    ];
  });
  return panel("Schedule", null, body);
}

/**
 * A schedule's timing, as the form holds it.
 * @param {Schemas["ScheduleView"]} schedule
 */
function timingOf({ every_seconds: seconds, cron }) {
  if (seconds) {
    const [unit] = Object.keys(SECONDS).filter((each) => seconds % SECONDS[each] === 0);
    return { every: { count: seconds / SECONDS[unit], unit } };
  }
  const [, minute, hour, days] = TIME_OF_DAY.exec(cron ?? "") ?? [];
  if (!days) return { cron };
  const on = days === "*" ? WEEKDAYS : days.split(",").map((day) => WEEKDAYS[Number(day)]);
  return { at: { time: `${hour.padStart(2, "0")}:${minute.padStart(2, "0")}`, on } };
}

/** @param {Schemas["ScheduleView"]} schedule */
function timingWords(schedule) {
  const { every, at, cron } = timingOf(schedule);
  if (every) return `every ${every.count === 1 ? every.unit : counted(every.count, every.unit)}`;
  const when = at ? `every ${at.on.length === WEEKDAYS.length ? "day" : listed(at.on)} at ${at.time}` : `by “${cron}”`;
  return `${when}, ${schedule.timezone?.replace(/_/g, " ")} time`;
}

/**
 * @param {LiveParty} live
 * @param {(schedule: Schemas["NewSchedule"]) => Promise<void>} set
 */
function askForSchedule(live, set) {
  const { schedule, rules } = live;
  const units = {
    enum: Object.keys(SECONDS),
    "x-words": Object.fromEntries(Object.keys(SECONDS).map((unit) => [unit, `${unit}s`])),
  };
  const fields = {
    at: {
      ...shape({ time: { format: "time" }, on: { type: "array", items: { enum: WEEKDAYS }, default: WEEKDAYS } }, [
        "time",
        "on",
      ]),
      "x-label": "At a set time",
    },
    every: {
      ...shape({ count: { type: "integer", minimum: 1, "x-label": "Every" }, unit: { ...units, default: "hour" } }, [
        "count",
        "unit",
      ]),
      "x-label": "Every so often",
    },
    cron: { "x-label": "Cron", description: "Minute, hour, day of the month, month and day of the week." },
    days: { type: "integer", minimum: 1, maximum: 366, default: 1, "x-label": "Game days each time" },
    pause_on: {
      type: "array",
      items: alarmChoice(rules, schedule?.pause_on),
      default: ["member.died"],
      "x-label": "Pause when",
    },
    ...((live.party.encounters || schedule?.play_through) && { play_through: PLAY_THROUGH }),
    ...(live.groups.length > 1 && { whole_campaign: WHOLE_CAMPAIGN }),
    timezone: { ...zoneChoice(schedule?.timezone), "x-label": "Time zone", "x-rare": true },
    catch_up: {
      type: "integer",
      minimum: 0,
      maximum: 1000,
      default: 3,
      "x-rare": true,
      description: "How many to make up for after Waterskin has been off. If more were missed, it pauses.",
    },
  };
  ask({
    title: "When should days pass?",
    schema: { ...shape(fields), oneOf: ["at", "every", "cron"].map((name) => ({ required: [name] })) },
    value: schedule ? { ...schedule, cron: undefined, ...timingOf(schedule) } : { at: { time: "20:00" } },
    edits: Boolean(schedule),
    verb: "Set",
    async send({ at, every, timezone, ...typed }) {
      const rest = { whole_campaign: schedule?.whole_campaign ?? true, ...typed };
      if (every?.count * SECONDS[every?.unit] > MOST_SECONDS) throw new Fault("every.count", "Give a year or less.");
      // A death may have paused it while the form was open.
      await live.refresh();
      const paused = live.schedule?.paused;
      if (every) return set({ ...rest, paused, every_seconds: every.count * SECONDS[every.unit] });
      return set({ ...rest, paused, timezone, cron: at ? cronFor(at) : rest.cron });
    },
  });
}

/**
 * Places only: a zone typed as "GMT+2" is easily the opposite of what was meant, and knows no summer time.
 * @param {string | null} [present]
 */
function zoneChoice(present) {
  const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const zones = [...new Set([...Intl.supportedValuesOf("timeZone"), "UTC", own, present ?? own])].sort();
  return {
    enum: zones,
    "x-words": Object.fromEntries(zones.map((zone) => [zone, zone.replace(/_/g, " ")])),
    default: own,
  };
}

/** @param {{ time: string, on: string[] }} at */
function cronFor({ time, on }) {
  const [hour, minute] = time.split(":").map(Number);
  return `${minute} ${hour} * * ${on.length === WEEKDAYS.length ? "*" : on.map((day) => WEEKDAYS.indexOf(day)).join()}`;
}
