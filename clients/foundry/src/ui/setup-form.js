/** @import { Keeper } from "../keeper.js" */
/** @import { Wishes } from "../setup.js" */
/** @import { World } from "../world.js" */
/** @import { Fields } from "./form.js" */

import { Waterskin } from "../../../js/src/index.js";
import { html } from "../html.js";
import { whyUnreachable } from "../network.js";
import { gotNoAnswer, Trouble } from "../remote.js";
import { readyMadeChecks } from "../roll-tables.js";
import { address, setUp } from "../setup.js";
import { USUAL_QUANTITY } from "../systems/generic.js";
import { labelled, select } from "./fields.js";
import { askUntilSaved } from "./form.js";

const PATIENCE_MS = 3000;
const WEATHER = {
  apart: "Each keeps its own",
  waterskin: "Waterskin, which tells Calendaria",
  calendaria: "Calendaria: Waterskin's own is turned off",
};
const LOWERING = { ask: "Ask whether it was eaten", meal: "It was eaten", loss: "It was lost or given away" };

/**
 * @param {World} world
 * @param {Keeper} keeper
 */
export function askSetUp(world, keeper) {
  return askUntilSaved(world, {
    title: "Set up Waterskin",
    fields: presets(world, keeper),
    draw: async (fields) => form(world, fields, await offeredAt(fields.server ?? "", world)),
    async save(fields) {
      const wishes = read(world, fields);
      await keeper
        .inTurn(() => setUp(world, wishes))
        .catch((error) => {
          throw gotNoAnswer(error) ? new Trouble(whyUnreachable(world.address, address(wishes.server))) : error;
        });
      await keeper.catchUp();
    },
  });
}

/**
 * @param {World} world
 * @param {Keeper} keeper
 * @returns {Fields}
 */
function presets(world, keeper) {
  const link = world.read("link");
  const ticked = link?.sheets.map((sheet) => sheet.actor);
  const actors = world.actors.filter((actor) => ticked?.includes(actor.id) ?? actor.hasPlayerOwner);
  const { stats = [], tracks = [], ...paths } = link?.paths ?? {};
  return {
    server: link?.server ?? world.home,
    mode: link ? "link" : "create",
    party: link ? (keeper.party?.name ?? link.party) : world.title,
    ruleset: world.usualRulesets[0] ?? "none",
    waterAtHand: "on",
    followClock: link?.followClock === false ? "" : "on",
    followCalendar: link?.followCalendar === false ? "" : "on",
    lowering: link?.lowering,
    weather: link?.weather,
    ...Object.fromEntries(actors.map((actor) => [`actor-${actor.id}`, "on"])),
    ...paths,
    stats: writePairs(stats),
    tracks: writePairs(tracks),
  };
}

/**
 * The names of the server's rulesets and ready-made checks, by id. Until there is a server that answers, only the
 * rulesets that suit this world are offered.
 * @param {string} server
 * @param {World} world
 * @returns {Promise<Record<"rulesets" | "checks", Record<string, string>>>}
 */
async function offeredAt(server, world) {
  try {
    const client = new Waterskin(address(server), { retries: 0, timeoutMs: PATIENCE_MS });
    const [{ data }, checks] = [await client.listRulesets(), await readyMadeChecks(client)];
    return {
      rulesets: Object.fromEntries(data.map(({ id, name }) => [id, name])),
      checks: Object.fromEntries(Object.entries(checks).map(([id, { name }]) => [id, name])),
    };
  } catch {
    // Saving the form says what is wrong with the address, and then draws it again.
    return { rulesets: Object.fromEntries([...world.usualRulesets, "none"].map((id) => [id, id])), checks: {} };
  }
}

/**
 * @param {World} world
 * @param {Fields} fields
 * @param {Awaited<ReturnType<typeof offeredAt>>} offered
 */
function form(world, fields, { rulesets, checks }) {
  /** @type {(label: string, name: string, example?: string, type?: string) => unknown} */
  const text = (label, name, example = "", type = "text") =>
    labelled(
      label,
      html`<input type="${type}" name="${name}" value="${fields[name]}" placeholder="${example}" aria-label="${label}" />`,
    );
  /** @type {(label: string, name: string, choices: Record<string, string>) => unknown} */
  const choice = (label, name, choices) => labelled(label, select(label, name, choices, fields[name]));
  /** @type {(label: string, name: string) => unknown} */
  const box = (label, name) =>
    html`<label><input type="checkbox" name="${name}" ${fields[name] && "checked"} /> ${label}</label>`;

  const link = world.read("link");
  const actors = world.actors.toSorted(
    (one, other) => Number(other.hasPlayerOwner) - Number(one.hasPlayerOwner) || one.name.localeCompare(other.name),
  );
  const tables = world.rollTables.toSorted((one, other) => one.name.localeCompare(other.name));
  const rollOn = {
    "": "The table named after the region or land",
    ...Object.fromEntries(tables.map(({ id, name }) => [id, name])),
  };
  return html`
    ${text("Server", "server", "http://localhost:8640")}
    ${text("Admin key or token", "key", link && world.token(link) ? "Kept in this browser" : "", "password")}
    ${choice("What to do", "mode", { create: "Create a party from these actors", link: "Link an existing party" })}
    ${text("Party name", "party")}
    <p>${box("The world's clock drives the party", "followClock")}</p>
    <p>${box("The world's calendar gives the date", "followCalendar")}</p>
    ${world.calendaria && choice("Who makes the weather", "weather", WEATHER)}
    ${choice("When food is lowered by hand", "lowering", LOWERING)}
    <fieldset>
      <legend>For a new party</legend>
      ${choice("Rules", "ruleset", rulesets)} ${box("Water is at hand, until you say otherwise", "waterAtHand")}
    </fieldset>
    <fieldset>
      <legend>Actors</legend>
      <div class="waterskin-choices">${actors.map((actor) => box(actor.name, `actor-${actor.id}`))}</div>
    </fieldset>
    <details>
      <summary>Encounters</summary>
      ${choice("Checks", "checks", { "": "Leave as they are", ...checks })}
      ${tables.length > 0 && choice("Roll on", "rollOn", rollOn)}
      <p>Tick the RollTables to send to the party. Send one again after you change it.</p>
      <div class="waterskin-choices">${tables.map((table) => box(table.name, `table-${table.id}`))}</div>
    </details>
    <details ${!world.usualRulesets.length && "open"}>
      <summary>Paths, for other game systems and rules</summary>
      ${text("Stats", "stats", "con = system.scores.con.value, max_hp = system.hp.max")}
      ${text("An item's quantity", "quantity", USUAL_QUANTITY)} ${text("Hit points", "hp", "system.hp.value")}
      ${text("Most hit points", "maxHp", "system.hp.max")}
      ${text("A house rule's tracks", "tracks", "fatigue = system.fatigue, wounds = -system.hp.value")}
      ${text("Pounds carried", "load", "system.encumbrance.value")} ${text("Most pounds", "limit", "system.encumbrance.max")}
    </details>`;
}

/**
 * @param {World} world
 * @param {Fields} fields
 * @returns {Wishes}
 */
function read(world, fields) {
  const { server = "", key = "", party = "", ruleset = "", quantity, hp, maxHp, load, limit } = fields;
  return {
    server,
    key,
    party,
    ruleset,
    create: fields.mode === "create",
    waterAtHand: Boolean(fields.waterAtHand),
    followClock: Boolean(fields.followClock),
    followCalendar: Boolean(fields.followCalendar),
    weather: /** @type {Wishes["weather"]} */ (fields.weather),
    lowering: /** @type {Wishes["lowering"]} */ (fields.lowering),
    actors: world.actors.filter((actor) => fields[`actor-${actor.id}`]),
    encounters: {
      tables: world.rollTables.filter(({ id }) => fields[`table-${id}`]),
      checks: fields.checks ?? "",
      everywhere: world.rollTables.find(({ id }) => id === fields.rollOn),
    },
    paths: {
      quantity,
      hp,
      maxHp,
      load,
      limit,
      stats: readPairs(fields.stats, "stat"),
      tracks: readPairs(fields.tracks, "track"),
    },
  };
}

/** @param {[name: string, path: string][]} pairs */
function writePairs(pairs) {
  return pairs.map(([name, path]) => `${name} = ${path}`).join(", ");
}

/**
 * @param {string | undefined} typed
 * @param {"stat" | "track"} what
 * @returns {[name: string, path: string][]}
 */
function readPairs(typed, what) {
  const pairs = (typed ?? "").split(/[,;]/).filter((pair) => pair.trim());
  const example = what === "stat" ? "con = system.con.value" : "fatigue = system.fatigue";
  return pairs.map((pair) => {
    const [, name, path] = /^\s*(\w+)\s*[=:]\s*(\S+)\s*$/.exec(pair) ?? [];
    if (!name || !path) throw new Trouble(`"${pair.trim()}" should be a ${what} and its path: ${example}.`);
    return [name.toLowerCase(), path];
  });
}
