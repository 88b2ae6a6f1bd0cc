/** Linking a world to a party. */

/** @import { Waterskin } from "../../js/src/index.js" */
/** @import { EncounterWishes } from "./roll-tables.js" */
/** @import { Character, Link, Member, Paths } from "./types.js" */
/** @import { World } from "./world.js" */

/**
 * @typedef {object} Wishes
 * @property {string} server
 * @property {string} key The admin key or a game master's token. If empty, the token that this browser has.
 * @property {boolean} create
 * @property {string} party A new party's name, or the name or id of one to link.
 * @property {string} ruleset
 * @property {boolean} waterAtHand
 * @property {Character[]} actors
 * @property {boolean} followClock
 * @property {Link["lowering"]} lowering
 * @property {boolean} followCalendar
 * @property {Link["weather"]} weather
 * @property {Paths} paths
 * @property {EncounterWishes} encounters
 */

import { dropAnchor, timeOfDay } from "./clock.js";
import { readNames } from "./names.js";
import { blame, connect, explain, isRefusal, Remote, Trouble } from "./remote.js";
import { setEncounters } from "./roll-tables.js";
import { shortName } from "./sheet.js";
import { systemFor } from "./systems/index.js";
import { bodyFor, Table } from "./table.js";

/**
 * The link is saved only when the sheets are ready, so a set-up that is cut off can simply be done again.
 * @param {World} world
 * @param {Wishes} wishes
 */
export async function setUp(world, wishes) {
  const server = address(wishes.server);
  const former = world.read("link");
  const key = wishes.key || (former && world.token({ server, party: former.party }));
  if (!key) throw new Trouble("Enter the server's admin key, or a game master's token for the party.");
  const { party, token } = await admit(world, connect(server, key), key, wishes);

  const remote = await Remote.open(connect(server, token), party);
  // An actor whose member has left comes back as a new one, whose totals start again.
  const present = new Set([null, ...remote.party.members.map((member) => member.id)]);
  const seated = former && former.party === party ? former.sheets.filter(({ member }) => present.has(member)) : null;
  const sheets = await seat(world, remote, wishes, seated ?? []);
  const { followClock, followCalendar, lowering, weather, paths } = wishes;
  const link = { server, party, sheets, followClock, followCalendar, lowering, weather, paths };
  await readNames(world, connect(server, token), new Table(world, link, remote.party).actors);
  for (const sheet of new Table(world, link, remote.party).sheets) {
    await sheet.open(remote.party, !seated?.some((was) => was.actor === sheet.actor.id && was.member === sheet.member));
  }
  if (!seated) {
    await unlink(world);
    await world.save("leftOut", []);
    // An empty sync changes nothing, and tells where the journal ends. Days before that get no cards.
    await world.save("told", (await remote.act({ type: "sync" })).last_seq);
    await world.save("whispered", world.read("told"));
    await dropAnchor(world, remote.party.hour);
  }
  await world.keepToken(link, token);
  await world.save("link", link);
  // The party is linked by now. If the form came back for this, saving it again would create another.
  await setEncounters(world, connect(server, token), remote, wishes.encounters).catch((error) => {
    world.notify("warn", `The encounters weren't set. ${explain(error, "The server can't be reached.")}`);
  });
}

/**
 * The party and the sheets stay as they are.
 * @param {World} world
 */
export async function unlink(world) {
  const link = world.read("link");
  await world.save("link", null);
  if (link) await world.keepToken(link, undefined);
}

/** @param {string} typed */
export function address(typed) {
  const whole = /^[a-z]+:\/\//i.test(typed) ? typed : `http://${typed}`;
  const url = URL.canParse(whole) ? new URL(whole) : null;
  if (!url?.protocol.startsWith("http"))
    throw new Trouble("Enter the server's address, such as http://localhost:8640.");
  return url.origin + url.pathname.replace(/(\/foundry\/module\.json|\/+)$/, "");
}

/**
 * Finds or creates the party. The admin key is used here and never kept: the party gets a token of its own.
 * @param {World} world
 * @param {Waterskin} client
 * @param {string} key
 * @param {Wishes} wishes
 */
async function admit(world, client, key, wishes) {
  const { role, party: own } = await client.whoami();
  if (role !== "admin") {
    if (wishes.create) throw new Trouble("Creating a party takes the server's admin key. A token can only link one.");
    if (role !== "gm" || !own) throw new Trouble("That is a player's token. Enter the game master's.");
    return { party: own, token: key };
  }
  const party = wishes.create ? await create(world, client, wishes) : await find(client, wishes.party);
  const { token } = await client.party(party).createToken({ role: "gm", name: shortName(`Foundry: ${world.title}`) });
  if (!token) throw new Trouble("The party is there, but its token was lost on the way. Link it by its name.");
  return { party, token };
}

/**
 * @param {Waterskin} client
 * @param {string} typed
 */
async function find(client, typed) {
  const found = [];
  for await (const { id, name } of client.listParties()) {
    if (id === typed || sameName(name ?? "", typed)) found.push(id);
  }
  const [party, ...others] = found;
  if (!party) throw new Trouble(`The server has no party called "${typed}".`);
  if (others.length) throw new Trouble(`Several parties have that name. Enter an id instead: ${found.join(", ")}.`);
  return party;
}

/**
 * @param {World} world
 * @param {Waterskin} client
 * @param {Wishes} wishes
 */
async function create(world, client, wishes) {
  const body = bodyFor(world, wishes.paths, wishes.ruleset);
  const members = eaters(world, wishes).map((actor) => ({
    id: actor.id,
    ...newMember(actor, body.stats(actor, world.scales)),
  }));
  if (!members.length) throw new Trouble("Tick the actors who are in the party.");
  const hour = wishes.followClock ? timeOfDay(world.hour) : 0;
  const conditions = { water_at_hand: wishes.waterAtHand };
  const name = shortName(wishes.party || world.title);
  /** @type {any} */
  const wanted = { name, ruleset: wishes.ruleset, options: body.options, hour, conditions, members };
  const { party } = await client.createParty(wanted).catch((error) => {
    throw isRefusal(error) ? new Trouble(blame(error, members)) : error;
  });
  // They have eaten today. Otherwise a week from this afternoon would touch eight days, and cost eight rations.
  if (hour) await client.party(party.id).act({ type: "feed", food: 1, water: 1 });
  return party.id;
}

/**
 * Pairs each actor with a member, adding those that the party lacks. One who was linked and is no longer ticked leaves.
 * @param {World} world
 * @param {Remote} remote
 * @param {Wishes} wishes
 * @param {Link["sheets"]} seated
 * @returns {Promise<Link["sheets"]>}
 */
async function seat(world, remote, wishes, seated) {
  const body = bodyFor(world, wishes.paths, remote.party.ruleset);
  const free = new Set(remote.party.members);
  /** @type {Map<Character, string>} */
  const members = new Map();
  /** @type {((actor: Character, member: Member) => boolean)[]} */
  const likenesses = [
    (actor, member) => seated.some((was) => was.actor === actor.id && was.member === member.id),
    (actor, member) => member.external_id === actor.uuid || member.id === actor.id,
    (actor, member) => sameName(member.name, actor.name),
  ];
  for (const alike of likenesses) {
    for (const actor of eaters(world, wishes).filter((each) => !members.has(each))) {
      const member = [...free].find((each) => alike(actor, each));
      if (member && free.delete(member)) members.set(actor, member.id);
    }
  }
  for (const actor of eaters(world, wishes).filter((each) => !members.has(each))) {
    await remote.putMember(actor.id, newMember(actor, body.stats(actor, world.scales))).catch((error) => {
      throw isRefusal(error) ? new Trouble(`Check the sheet of ${actor.name}: ${explain(error)}`) : error;
    });
    members.set(actor, actor.id);
  }
  for (const { id } of free) {
    if (seated.some((was) => was.member === id)) await remote.removeMember(id);
  }
  return wishes.actors.map((actor) => ({ actor: actor.id, member: members.get(actor) ?? null }));
}

/**
 * @param {World} world
 * @param {Wishes} wishes
 */
function eaters(world, { actors, paths }) {
  return actors.filter(systemFor(world.systemId, paths).inventory.eats);
}

/**
 * @param {Character} actor
 * @param {Record<string, unknown>} stats
 */
function newMember(actor, stats) {
  return { name: shortName(actor.name), external_id: actor.uuid, stats };
}

/**
 * @param {string} one
 * @param {string} other
 */
function sameName(one, other) {
  return one.trim().toLowerCase() === other.trim().toLowerCase();
}
