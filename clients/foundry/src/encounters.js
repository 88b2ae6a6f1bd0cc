/**
 * An encounter's whispered card, and carrying on after it.
 *
 * Foundry may hand a whisper to every browser, and only hide it there. So the message holds just the event's number, and
 * a game master's browser reads its words from the server each time that it draws the card.
 */

/** @import { Keeper } from "./keeper.js" */
/** @import { Remote } from "./remote.js" */
/** @import { Globals, Whispered } from "./types.js" */
/** @import { World } from "./world.js" */

import { messageId } from "./cards.js";
import { leadClock, passUntil } from "./clock.js";
import { html } from "./html.js";
import { connect, Trouble } from "./remote.js";
import { button } from "./ui/fields.js";

const UNREAD = html`<section class="waterskin-card">
  <p>Only a game master's browser that can reach the party shows this card.</p>
</section>`;

/**
 * @param {World} world
 * @param {Remote} remote
 */
export async function whisperEncounters(world, remote) {
  const { id: party, encounters, interrupted } = remote.party;
  if (!encounters) return;
  for await (const { seq, hour } of remote.eventsAfter(world.read("whispered"), { type: "encounter.rolled" })) {
    await world.post(messageId(party, seq), String(UNREAD), { party, seq, stopped: hour === interrupted?.hour });
    await world.save("whispered", seq);
  }
}

/**
 * The chat is drawn before the `ready` hook, so this must be called in `init`.
 * @param {World} world
 * @param {Keeper} keeper
 * @param {Globals} globals
 */
export function watchWhispers(world, keeper, { game, Hooks }) {
  Hooks.on("renderChatMessageHTML", async (message, element) => {
    const whispered = message.flags.waterskin?.card;
    const card = element.querySelector(".waterskin-card");
    // A card that can't be read keeps the words that say so.
    const event = game.user.isGM && card && whispered && (await eventOf(world, whispered).catch(() => undefined));
    if (!event) return;
    card.innerHTML = String(html`<p>${event.text}</p> ${whispered.stopped && button("carryOn", "Carry on")}`);
    card.querySelector("button")?.addEventListener("click", () => carryOn(world, keeper, event.hour));
  });
}

/**
 * @param {World} world
 * @param {Whispered} whispered
 */
async function eventOf(world, { party, seq }) {
  const link = world.read("link");
  const token = link?.party === party && world.token(link);
  if (!token) return undefined;
  const { data } = await connect(link.server, token)
    .party(party)
    .listEvents({ after: seq - 1, limit: 1 });
  return data.find((event) => event.seq === seq);
}

/**
 * @param {World} world
 * @param {Keeper} keeper
 * @param {number} hour That of the encounter, so that a second press doesn't pass over the next one unseen.
 */
export function carryOn(world, keeper, hour) {
  if (!world.inCharge) world.notify("warn", "Another game master's browser is keeping the party. Carry on there.");
  return keeper.command(async (remote) => {
    const { interrupted } = remote.party;
    if (interrupted?.hour !== hour) throw new Trouble("The party isn't waiting at that encounter any more.");
    if (await remote.resumeTick()) return;
    const { resume } = interrupted;
    const anchor = world.read("anchor");
    // It goes no further than the clock, which may have been put back. Time beyond `settled` may need a question first.
    const goal = anchor && Math.min(world.hour + anchor.offset, Math.max(anchor.settled, resume.to_hour ?? 0));
    await (resume.type === "advance" && goal && goal > hour
      ? passUntil(remote, goal)
      : leadClock(world, remote, resume));
  });
}
