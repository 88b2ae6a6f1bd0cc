// The two lines that a game master carries between Waterskin and its Roll20 script, which has no network.
// The script holds the other half of this format, because it can import nothing.

import { clientError } from "./error.js";

/** @import { Schemas } from "./shapes.js" */

/**
 * What the script needs of a party.
 * @typedef {object} PartyLine
 * @property {string} id
 * @property {number} version
 * @property {string} name
 * @property {number} day
 * @property {string[]} [today] Any encounter, the date, weather, road and what is left, in sentences for the game master.
 * @property {{}} days Always empty. A script that is already pasted into a game fails without it.
 * @property {Record<string, number> | null} drawn By the id of each line on a sheet. Null if there is no stock.
 * @property {MemberLine[]} members
 */

/**
 * @typedef {object} MemberLine
 * @property {string} id
 * @property {string} name
 * @property {string} summary
 * @property {Record<string, number>} applied
 * @property {string[]} stats Those that a sheet can give.
 * @property {string} [character] Its id in Roll20.
 */

/**
 * What the sheets of a party hold.
 * @typedef {object} SheetsLine
 * @property {string} id
 * @property {number} sequence Rises with each export, so that the server can refuse an old one.
 * @property {Schemas["SyncedLine"][]} [lines]
 * @property {Schemas["SyncedMember"][]} members
 */

const FORMAT = "1";
const SHEET_STATS = ["con", "con_save", "con_mod"];

/**
 * The chat line that brings Roll20's sheets up to date with a party. It holds no token and no seed.
 * @param {Schemas["PartyView"]} party
 */
export function toRoll20(party) {
  const { id, version, name, day, supplies } = party;
  const lines = supplies.kind === "stock" ? supplies.items.filter((line) => line.id.startsWith("roll20.")) : null;
  /** @type {PartyLine} */
  const line = {
    id,
    version,
    name,
    day,
    today: today(party),
    days: {},
    drawn: lines && Object.fromEntries(lines.map((line) => [line.id, line.drawn])),
    members: party.members.map(({ id, name, summary, applied, stats, external_id }) => ({
      id,
      name,
      summary,
      applied,
      stats: SHEET_STATS.filter((stat) => stat in stats),
      character: external_id ?? undefined,
    })),
  };
  // Roll20's chat gives a meaning to most punctuation, so only letters and digits are left.
  const body = encodeURIComponent(JSON.stringify(line).replace(/Z/g, "\\u005a")).replace(/[^A-Za-z0-9]/g, (sign) =>
    sign === "%" ? "Z" : `Z${sign.charCodeAt(0).toString(16)}`,
  );
  return `!waterskin party${FORMAT}x${body}${checksum(body)}`;
}

/** @param {Schemas["PartyView"]} party */
function today({ interrupted, date, weather, route, camp, load, words }) {
  const journey = [date && `Today is ${date.text}.`, weather?.today.text, route?.words.text, camp?.text];
  const left = [`Food: ${words.food}.`, `Water: ${words.water}.`, words.fodder && `Fodder: ${words.fodder}.`];
  const sentences = [interrupted?.text, ...journey, load?.over && "The party is overloaded.", ...left];
  return sentences.flatMap((sentence) => sentence || []);
}

/**
 * The action that brings a party up to date with Roll20's sheets.
 * @param {string} text What `!waterskin export` whispered, with or without the words around it.
 * @param {Schemas["PartyView"]} party
 * @returns {Schemas["Sync"]}
 */
export function fromRoll20(text, party) {
  const exports = [...text.matchAll(/\bsheets(\d+)x([A-Za-z0-9]*)/g)].map(([, format, word]) => decode(format, word));
  if (!exports.length) throw refusal("That isn't an export. Type !waterskin export in Roll20, and copy its answer.");
  const sheets = exports.findLast(({ id }) => id === party.id);
  if (!sheets) throw refusal("That export is of another party.");
  // An export from before a merge would count the newcomers' food as gone.
  const [then, now] = [sheets, party].map(({ members }) => String(members.map(({ id }) => id).sort()));
  if (then !== now) {
    throw refusal("The party's members have changed. Paste the party's line into Roll20, and export again.");
  }
  const { sequence, members, lines } = sheets;
  return { type: "sync", sequence, members, ...(lines && { lines }) };
}

/**
 * @param {string} format
 * @param {string} word
 * @returns {SheetsLine}
 */
function decode(format, word) {
  if (format !== FORMAT) throw refusal("That export is from a newer Roll20 script. Use the one from this server.");
  const body = word.slice(0, -8);
  if (!body || checksum(body) !== word.slice(-8)) {
    throw refusal("That export is cut off or altered. Copy all of it again.");
  }
  return JSON.parse(decodeURIComponent(body.replace(/Z/g, "%")));
}

/**
 * FNV-1a, as eight hexadecimal digits.
 * @param {string} text
 */
function checksum(text) {
  let hash = 0x811c9dc5;
  for (const letter of text) hash = Math.imul(hash ^ letter.charCodeAt(0), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}

/** @param {string} detail */
function refusal(detail) {
  return clientError("invalid", 0, detail);
}
