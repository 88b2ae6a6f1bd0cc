/** A chat card for each day. */

/** @import { Remote } from "./remote.js" */
/** @import { World } from "./world.js" */

/** @typedef {import("../../js/src/index.js").Schemas["Event"] & { data?: any }} Told */

import { html, inert } from "./html.js";
import { isOnlyTerrain } from "./mounts.js";

/**
 * The sheets and the world's calendar already show the bookkeeping, and where a mount grazes.
 * @param {Told} event
 */
function isNews({ importance, text, quiet, member, data }) {
  return text && !quiet && importance !== "bookkeeping" && !(member && isOnlyTerrain(data?.conditions));
}

/**
 * @param {string} party
 * @param {Told[]} events
 * @param {Told} end
 */
function card(party, events, end) {
  /** @type {{name: string, summary: string}[]} */
  const unwell = end.data?.unwell ?? [];
  // Of what is told every day, such as the weather, only the last word holds.
  const routine = new Map(events.filter((each) => each.importance === "routine").map((each) => [each.type, each]));
  const lines = [
    ...[...routine.values(), ...events.filter((each) => each.importance !== "routine")].map((each) => each.text),
    ...unwell.map(({ name, summary }) => `${name}: ${summary}`),
  ];
  return html`<section class="waterskin-card">
    <h4>${inert([party, end.data?.date].filter(Boolean).join(", "))}</h4>
    <p>${inert(end.text)}</p>
    ${lines.length > 0 && html`<ul>${lines.map((line) => html`<li>${inert(line)}</li>`)}</ul>`}
  </section>`;
}

/**
 * A card's id comes from its last event, so one that was posted just before a browser closed isn't posted again.
 * @param {string} party
 * @param {number} seq
 */
export function messageId(party, seq) {
  return party.slice(-7) + String(seq).padStart(9, "0");
}

/**
 * @param {World} world
 * @param {Remote} remote
 */
export async function postCards(world, remote) {
  const { id, name } = remote.party;
  /** @type {Told[]} */
  let day = [];
  let told = world.read("told");
  for await (const event of remote.eventsAfter(told, { viewer: "player" })) {
    if (event.type === "day.ended") {
      await world.post(messageId(id, event.seq), String(card(name, day, event)));
      day = [];
      told = event.seq;
    } else if (isNews(event)) {
      day.push(event);
    }
  }
  await world.save("told", told);
}
