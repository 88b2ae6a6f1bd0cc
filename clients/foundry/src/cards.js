/** A chat card for each day. */

/** @import { Remote } from "./remote.js" */
/** @import { World } from "./world.js" */

/** @typedef {{seq: number, type: string, text: string, member?: string | null, data?: any, quiet?: boolean}} Told */

import { html, inert } from "./html.js";
import { isOnlyTerrain } from "./mounts.js";

// The sheets and the world's calendar already show these.
const ECHOES = new Set(["stock.synced", "member.changed", "party.changed", "calendar.changed"]);

/** @param {Told} event */
function isNews({ type, text, quiet, member, data }) {
  const aboutGrazing = type === "conditions.changed" && member && isOnlyTerrain(data?.conditions);
  return text && !quiet && !ECHOES.has(type) && !aboutGrazing;
}

/**
 * @param {string} party
 * @param {Told[]} events
 * @param {Told} end
 */
function card(party, events, end) {
  /** @type {{name: string, summary: string}[]} */
  const unwell = end.data?.unwell ?? [];
  const weather = events.findLast((event) => event.type === "weather.changed");
  const news = events.filter((event) => event.type !== "weather.changed");
  const lines = [
    ...(weather ? [weather, ...news] : news).map((event) => event.text),
    ...unwell.map(({ name, summary }) => `${name}: ${summary}`),
  ];
  return html`<section class="waterskin-card">
    <h4>${inert(party)}</h4>
    <p>${inert(end.text)}</p>
    ${lines.length > 0 && html`<ul>${lines.map((line) => html`<li>${inert(line)}</li>`)}</ul>`}
  </section>`;
}

/**
 * A card's id comes from its day's last event, so one that was posted just before a browser closed isn't posted again.
 * @param {World} world
 * @param {Remote} remote
 */
export async function postCards(world, remote) {
  const { id, name } = remote.party;
  /** @type {Told[]} */
  let day = [];
  let told = world.read("told");
  for await (const whole of remote.eventsAfter(told)) {
    // The journal is read as the game master, and the chat is read by all.
    const event = whole.public ? { ...whole, text: "", data: {}, ...whole.public } : whole;
    if (event.type === "day.ended") {
      await world.post(id.slice(-7) + String(event.seq).padStart(9, "0"), String(card(name, day, event)));
      day = [];
      told = event.seq;
    } else if (isNews(event)) {
      day.push(event);
    }
  }
  await world.save("told", told);
}
