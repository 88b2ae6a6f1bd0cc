/** The server's words under the labels that both the game master's panel and the players' view give them. */

/** @import { Load, Party } from "./types.js" */

/** @param {Party} party */
export function journeyFacts({ date, weather, route, camp }) {
  return { Date: date?.text, Weather: weather?.today.text, Road: route?.words.text, Camp: camp?.text };
}

/** @param {Load | null | undefined} load The party's, or one member's. */
export function burden(load) {
  return load && (load.limit !== null || load.over) ? `${load.text}.${load.over ? " Overloaded." : ""}` : "";
}

/**
 * @param {Party} party
 * @param {string[]} endless The resources that an item gives everybody.
 */
export function lasting({ words }, endless) {
  const left = (/** @type {"food" | "water"} */ each) => (endless.includes(each) ? "at hand." : `${words[each]}.`);
  return { Food: left("food"), Water: left("water"), Fodder: words.fodder ? `${words.fodder}.` : "" };
}
