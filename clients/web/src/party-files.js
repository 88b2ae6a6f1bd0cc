/** Saving every party to one file, and importing such a file or a single export. */

import { clockAt } from "../../js/src/game-time.js";
import { WaterskinError } from "../../js/src/index.js";
import { agrees } from "./dialogs.js";
import { notify, saveJson } from "./parts.js";
import { isInDoubt } from "./presses.js";
import { HOME } from "./session.js";
import { complaint, counted, listed } from "./words.js";

/** @import { Schemas, Waterskin } from "../../js/src/index.js" */
/** @import { Presses } from "./presses.js" */

const LAST_SAVED = `waterskin last saved ${HOME}`;
/** Sent to the window when the parties have been saved to a file, or one has been imported. */
export const FILED = "waterskin-filed";

/** @returns {string | null} When a download of them all last began. A page isn't told whether one is finished. */
export function lastSaved() {
  return localStorage.getItem(LAST_SAVED);
}

/**
 * The file is `{"exports": [...]}`, with one of the API's exports for each campaign or lone party.
 * A party that can't be exported doesn't keep the others from being saved.
 * @param {Waterskin} server
 */
export async function saveAll(server) {
  /** @type {Schemas["Export"][]} */
  const exports = [];
  /** @type {string[]} */
  const leftOut = [];
  /** @param {Schemas["PartySummary"][]} groups */
  const add = async (groups) => {
    try {
      exports.push(await server.party(groups[0].id).export({ campaign: groups.length > 1 }));
    } catch (error) {
      if (!isRefusal(error)) throw error;
      if (groups.length === 1) leftOut.push(`${groups[0].name ?? "A damaged party"} is left out. ${complaint(error)}`);
      else for (const group of groups) await add([group]);
    }
  };
  for (const groups of await campaignsOf(server)) await add(groups);
  if (exports.length === 0) throw new Error(["There is no party to save.", ...leftOut].join(" "));
  const now = new Date();
  // Swedish writes the local date year first, so the files sort by age.
  const name = `Waterskin parties, ${now.toLocaleDateString("sv")}`;
  saveJson(name, JSON.stringify({ exports }));
  if (leftOut.length > 0) throw new Error(["The file doesn't have every party.", ...leftOut].join(" "));
  localStorage.setItem(LAST_SAVED, now.toISOString());
  dispatchEvent(new Event(FILED));
  notify([`Check that “${name}” is among your downloads.`]);
  showWarnings(exports);
}

/**
 * An export has them when a journal didn't fit.
 * @param {Schemas["Export"][]} exports
 */
export function showWarnings(exports) {
  const sentences = exports.flatMap(({ party, warnings = [] }) => warnings.map((each) => `${party.name}: ${each}`));
  if (sentences.length > 0) notify(sentences, "trouble");
}

/**
 * Each campaign's groups, with a lone party as a campaign of one.
 * @param {Waterskin} server
 */
async function campaignsOf(server) {
  /** @type {Map<string, Schemas["PartySummary"][]>} */
  const campaigns = new Map();
  for await (const party of server.listParties({ limit: 1000 })) {
    const id = party.campaign ?? party.id;
    campaigns.set(id, [...(campaigns.get(id) ?? []), party]);
  }
  return campaigns.values();
}

/**
 * @param {File} file
 * @returns {Promise<Schemas["Export"][]>}
 */
export async function exportsIn(file) {
  const read = await new Response(file).json().catch(() => null);
  if (!read && /^\s*\{\s*"(exports|format)"/.test(await file.slice(0, 100).text())) {
    throw new Error(`“${file.name}” is cut short or damaged. Copy it again, or try an earlier file.`);
  }
  const exports = read?.exports ?? [read];
  if (Array.isArray(exports) && exports.length > 0 && exports.every((each) => each?.format)) return exports;
  throw new Error(`“${file.name}” isn't a party that Waterskin exported.`);
}

/**
 * Asks before it doubles any party or group, since one that is lost comes back from a file that has the others too.
 * An import gives a party a new id, so only its name tells.
 * @param {Waterskin} server
 * @param {Schemas["Export"][]} exports
 * @returns {Promise<Schemas["Export"][]>}
 */
export async function wantedOf(server, exports) {
  const here = [...(await campaignsOf(server))].flat();
  /** @param {Schemas["ExportedGroup"]} group */
  const namesakes = (group) => here.filter(({ name }) => name && name === group?.party?.name);
  const groups = exports.flatMap(groupsIn);
  const doubles = groups.filter((group) => namesakes(group).length > 0);
  if (doubles.length === 0) return exports;
  /** @param {{ hour?: number | null }} party */
  const day = ({ hour }) => `day ${clockAt(hour ?? 0).day}`;
  const compared = doubles.map((each) => {
    const daysHere = listed([...new Set(namesakes(each).map(day))]);
    return `${each.party.name} is at ${daysHere} here, and at ${day(each.party)} in the file.`;
  });
  /** @param {Schemas["ExportedGroup"]} group */
  const isNew = (group) => !doubles.includes(group);
  const parted = exports.map(groupsIn).flatMap((campaign) => (campaign.every(isNew) ? [] : campaign.filter(isNew)));
  const names = listed(parted.map((group) => `${group?.party?.name ?? "a group"}`));
  const apart = names && ` Without the rest, ${names} will be apart from the campaign until you merge, under Set-up.`;
  const copies = await agrees({
    title: `You already have ${doubles.length === 1 ? "a party of this name" : "parties of these names"}`,
    intro: `${compared.join(" ")} Nothing that you have is replaced.${apart}`,
    yes: "Keep both",
    no: doubles.length === groups.length ? "Import nothing" : "Import only the others",
  });
  if (copies) return exports;
  return exports
    .filter((each) => groupsIn(each).some(isNew))
    .map((each) => ({
      ...each,
      skip: !isNew(each),
      linked: each.linked?.map((group) => ({ ...group, skip: !isNew(group) })),
    }));
}

/**
 * @param {Schemas["Export"]} exported
 * @returns {Schemas["ExportedGroup"][]}
 */
function groupsIn(exported) {
  return [exported, exported.linked ?? []].flat();
}

/**
 * Imports all that are accepted. If it is cut short, a second try doubles none of those that it had done.
 * @param {Waterskin} server
 * @param {Schemas["Export"][]} exports
 * @param {Presses} presses
 */
export function importAll(server, exports, presses) {
  return presses.send(exports, async (press) => {
    /** @type {Schemas["CreatedParty"][]} */
    const created = [];
    /** @type {string[]} */
    const refusals = [];
    let parties = 0;
    for (const [index, exported] of exports.entries()) {
      const wanted = groupsIn(exported).filter((group) => !group?.skip);
      try {
        created.push(await server.importParty(exported, { idempotencyKey: `${press.idempotencyKey}-${index}` }));
        parties += wanted.length;
        dispatchEvent(new Event(FILED));
      } catch (error) {
        if (!isRefusal(error) || exports.length === 1) throw error;
        refusals.push(`${wanted[0]?.party?.name ?? "One"} is left out. ${complaint(error)}`);
      }
    }
    return { created, refusals, words: `Imported ${counted(parties, "party")}.` };
  });
}

/** @param {unknown} error Whether it is about one party, so that the next is worth trying. */
function isRefusal(error) {
  return error instanceof WaterskinError && error.status !== 401 && !isInDoubt(error);
}
