/** Shares the weather with the Calendaria module. One side makes it, and the other is told. */

/** @import { Remote } from "./remote.js" */
/** @import { Calendaria, Link, Party } from "./types.js" */

/** Calendaria's presets, for the skies that it calls otherwise. @type {Record<string, string>} */
const PRESETS = { cloudy: "partly-cloudy", downpour: "rain" };
/** Ours, for each of its speeds from 0 to 5. */
const WINDS = ["calm", "breeze", "windy", "gale", "storm", "storm"];
const INCHES_AT_FULL_INTENSITY = 1;

/**
 * @param {Calendaria | undefined} calendaria
 * @param {Link["weather"]} owner
 * @param {Remote} remote
 */
export async function shareWeather(calendaria, owner, remote) {
  if (calendaria && owner === "waterskin") await give(calendaria, remote.party);
  if (calendaria && owner === "calendaria") await take(calendaria, remote);
}

/**
 * Calendaria shows the weather of the moment, so it gets the high by day and the low by night.
 * @param {Calendaria} calendaria
 * @param {Party} party
 */
async function give(calendaria, { weather, conditions }) {
  if (!weather) return;
  const id = PRESETS[weather.today.sky] ?? weather.today.sky;
  const temperature = Math.round(((conditions.temperature_f - 32) * 5) / 9);
  const speed = WINDS.indexOf(conditions.wind);
  const shown = calendaria.getCurrentWeather();
  if (shown?.id === id && shown.temperature === temperature && shown.wind?.speed === speed) return;
  await calendaria.setWeather(id, { temperature, wind: { speed, direction: null }, allPeriods: true });
}

/**
 * @param {Calendaria} calendaria
 * @param {Remote} remote
 */
async function take(calendaria, remote) {
  const shown = calendaria.getCurrentWeather();
  if (!shown) return;
  if (remote.party.weather) await remote.act({ type: "set-weather", weather: null });
  const { temperature, wind, precipitation } = shown;
  const wanted = {
    ...(typeof temperature === "number" && { temperature_f: Math.round((temperature * 9) / 5 + 32) }),
    wind: WINDS[wind?.speed ?? 0] ?? "calm",
    rain_in: precipitation?.type ? Number((precipitation.intensity * INCHES_AT_FULL_INTENSITY).toFixed(2)) : 0,
  };
  // What the land or a passing condition gives, such as the calm of a cave, stays as it is.
  const { conditions, condition_sources: sources } = remote.party;
  const changes = Object.entries(wanted).filter(
    ([name, value]) => sources[name] === "party" && conditions[name] !== value,
  );
  if (changes.length) await remote.act({ type: "set-conditions", conditions: Object.fromEntries(changes) });
}
