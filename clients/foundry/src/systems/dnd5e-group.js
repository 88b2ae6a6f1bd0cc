/** A group actor's travel pace and vehicle, in the route's terms. */

/** @import { Character, System } from "../types.js" */

const ALL_DAY = 24;
const DAYS_MARCH = 8; // hours
/** The system's own round figure. */
const MILES_IN_A_KM = 0.6;
const READY_MADE = /canoe|rowboat|keelboat|longship|galley|airship/i;
/** @type {Record<string, string>} */
const USUAL = { land: "wagon", water: "sailing-ship", air: "airship" };

/**
 * The vehicles that come with the system give no speed, so they go by their names.
 * @param {Character} vehicle
 * @param {string[]} names
 */
function goingBy({ name, system: { details, attributes } }, names) {
  const goesOn = details.type in USUAL ? details.type : "air";
  const { paces, time, units } = attributes.travel ?? {};
  const miles = (paces?.[goesOn] || paces?.max || 0) * (units === "kph" ? MILES_IN_A_KM : 1);
  if (!miles) return READY_MADE.exec(names.join(" "))?.[0].toLowerCase() ?? USUAL[goesOn];
  // Every vehicle's sheet starts at 24 hours a day, but a wagon covers its miles by daylight.
  const hours = goesOn === "land" && time === ALL_DAY ? DAYS_MARCH : Math.min(time || ALL_DAY, ALL_DAY);
  return { name, miles_per_hour: miles / hours, hours, sheltered: hours === ALL_DAY, goes_on: goesOn };
}

/**
 * A group that is linked comes first, then the world's primary party, and then any other that has one of the actors.
 * @type {NonNullable<System["groupOf"]>}
 */
export function groupOf(actors, game, namesOf) {
  const ids = actors.map(({ id }) => id);
  /** @type {Character | undefined} */
  const group = [...actors, game.actors.party, ...game.actors.contents].find(
    (each) =>
      each?.type === "group" &&
      each.system.members?.some((/** @type {{actor?: Character}} */ { actor }) => actor && ids.includes(actor.id)),
  );
  const pace = group?.system.attributes?.travel?.pace;
  if (!group || !pace) return undefined;
  const vehicle = group.system.primaryVehicle;
  return {
    pace,
    by: vehicle ? goingBy(vehicle, namesOf(vehicle)) : null,
    setPace: (chosen) => group.update({ "system.attributes.travel.pace": chosen }),
  };
}
