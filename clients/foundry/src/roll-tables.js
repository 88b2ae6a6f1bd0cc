/** Gives the party the world's RollTables, and checks that roll on them. The server reads them. */

/** @import { Schemas, Waterskin } from "../../js/src/index.js" */
/** @import { Remote } from "./remote.js" */
/** @import { RollTable } from "./types.js" */
/** @import { World } from "./world.js" */

/**
 * @typedef {object} EncounterWishes
 * @property {RollTable[]} tables
 * @property {string} checks The id of a ready-made set. If empty, the party keeps any that it has.
 * @property {RollTable} [everywhere] What the checks roll on, in place of the table named after the region or land.
 */

const USUAL_CHECKS = "three-a-day";

/**
 * @param {Waterskin} client
 * @returns {Promise<Record<string, {name: string, checks: Schemas["EncounterCheck"][]}>>} By id.
 */
export async function readyMadeChecks(client) {
  const { data } = await client.listPartyRules();
  return /** @type {any} */ (data.find(({ id }) => id === "encounters")?.tables)?.checks ?? {};
}

/**
 * @param {World} world
 * @param {Waterskin} client
 * @param {Remote} remote
 * @param {EncounterWishes} wishes
 */
export async function setEncounters(world, client, remote, { tables: ticked, checks: chosen, everywhere }) {
  const sent = withLinked(world, everywhere ? [everywhere, ...ticked] : ticked);
  if (!sent.length && !chosen) return;
  const text = JSON.stringify(sent.map((table) => table.toObject()));
  const read = sent.length ? await client.calculate("encounters/read", { text }) : { tables: [], warnings: [] };
  for (const warning of read.warnings) world.notify("warn", warning);

  const [old, ready] = [await remote.encounters(), await readyMadeChecks(client)];
  const names = new Set(read.tables.map(({ name }) => name.toLowerCase()));
  const tables = [...old.tables.filter(({ name }) => !names.has(name.toLowerCase())), ...read.tables];
  const usual = ready[remote.party.ruleset] ?? ready[USUAL_CHECKS];
  const checks = ready[chosen]?.checks ?? (old.checks.length ? old.checks : (usual?.checks ?? []));
  const aimed = everywhere ? checks.map((check) => ({ ...check, table: everywhere.name })) : checks;
  await remote.act({ type: "set-encounters", encounters: { checks: aimed, tables } });
  world.notify("info", `Checks for encounters: ${remote.party.encounters?.sentences.join(" ")}`);
}

/**
 * A table that rolls on another needs that one too. Every kind of link holds its target's id.
 * @param {World} world
 * @param {RollTable[]} tables
 */
function withLinked(world, tables) {
  const all = world.rollTables;
  const ids = new Set(tables.map(({ id }) => id));
  for (const id of ids) {
    const source = JSON.stringify(all.find((table) => table.id === id)?.toObject() ?? {});
    for (const other of all) if (source.includes(other.id)) ids.add(other.id);
  }
  return all.filter(({ id }) => ids.has(id));
}
