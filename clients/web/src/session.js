/** Who is signed in, and the links that sign others in. */

import { Waterskin, WaterskinError } from "../../js/src/index.js";
import { host } from "./host.js";

/** @import { Schemas } from "../../js/src/index.js" */
/** @typedef {Schemas["Identity"] & { server: Waterskin, key: string }} Session */

/** The server's address, with any prefix that a proxy gives it. */
export const HOME = new URL(".", location.href).href;

/**
 * `linked` is all the parties that it opens, `former` those that its member has been in, and `left` says that they have left.
 * @typedef {Omit<Session, "server"> & { linked?: string[], former?: string[], left?: boolean }} Remembered
 */

const KEYS = `waterskin keys ${HOME}`;
const ROLES = ["admin", "gm", "member", "player"];
const PUNCTUATION_AT_THE_END = /[.,;:!?'")\]>]+$/;

/** @type {string | null | undefined} The address that the server was told it has. */
let publicUrl;

/** The address to give to others, which may not be the one at which this page was opened. */
export function publicHome() {
  return publicUrl ? publicUrl.replace(/\/*$/, "/") : HOME;
}

/** @param {string} key */
export function linkFor(key) {
  return `${publicHome()}#key=${encodeURIComponent(key)}`;
}

/**
 * The key in a link, or the key itself, without what a chat program may have added.
 * @param {string} typed
 */
export function keyIn(typed) {
  const [, inLink] = typed.split("#key=");
  const key = inLink
    ?.split(/\s/)[0]
    .replace(/%([0-9a-f]{2})/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
  return (key ?? typed).replace(/[^ -~]/g, "").trim();
}

/** Takes a link's key out of the address bar, and so out of the browser's history of this tab. */
export function takeKeyFromAddress() {
  const { hash } = location;
  if (!hash.startsWith("#key=")) return null;
  history.replaceState(null, "", HOME);
  return keyIn(hash);
}

/**
 * @param {Storage} storage
 * @returns {Remembered[]} The latest first.
 */
function keysIn(storage) {
  return JSON.parse(storage.getItem(KEYS) ?? "[]");
}

/**
 * @param {Remembered} remembered
 * @param {string} partyId
 */
function opens({ party, linked }, partyId) {
  return !party || party === partyId || Boolean(linked?.includes(partyId));
}

/**
 * @param {string} key
 * @param {string} partyId
 */
export function keyOpens(key, partyId) {
  return keysIn(localStorage).some((each) => each.key === key && opens(each, partyId));
}

/**
 * Notes the groups of a campaign, so that a bookmark to any of them finds the key.
 * @param {string} key
 * @param {string[]} linked
 */
export function rememberParties(key, linked) {
  const keys = keysIn(localStorage);
  if (!keys.some((each) => each.key === key && each.party)) return;
  localStorage.setItem(KEYS, JSON.stringify(keys.map((each) => (each.key === key ? { ...each, linked } : each))));
}

/**
 * The browser's keys that open a party, or any party, with the strongest first. Then come those that lead on from it.
 * @param {string} [partyId]
 */
function keysFor(partyId) {
  const keys = keysIn(localStorage);
  const rank = (/** @type {Remembered} */ { role, left }) => (left ? ROLES.length : ROLES.indexOf(role));
  const opening = keys.filter((each) => !partyId || opens(each, partyId));
  const movedOn = keys.filter((each) => partyId && each.former?.includes(partyId));
  return [...opening.toSorted((one, other) => rank(one) - rank(other)), ...movedOn];
}

/**
 * This tab's own key if it will do, and otherwise the browser's strongest. So a look at the players' link, or at
 * another party's, signs nobody out. A tab's key counts only while the browser has it too.
 * @param {string} [partyId]
 */
export function rememberedKey(partyId) {
  const keys = keysFor(partyId).map(({ key }) => key);
  return keysIn(sessionStorage).find(({ key }) => keys.includes(key))?.key ?? keys[0];
}

/**
 * A link with which this browser could run the party, if the session's own can't.
 * @param {Session} session
 * @param {string} partyId
 */
export function strongerKey({ role }, partyId) {
  return canRun(role) ? undefined : keysFor(partyId).find((each) => canRun(each.role))?.key;
}

/** @param {Session["role"]} role */
export function canRun(role) {
  return role === "admin" || role === "gm";
}

/** @param {string} key */
export function isRemembered(key) {
  return keysIn(localStorage).some((each) => each.key === key);
}

/** @param {string} [key] */
export function settingsFor(key) {
  return { token: key, retries: 2, fetch: host.fetch };
}

/** @param {string} [key] */
export function serverFor(key) {
  return new Waterskin(HOME, settingsFor(key));
}

/**
 * Who a key belongs to. A link in a sentence often brings its full stop along, though an owner's key may end in one.
 * @param {string} typed
 * @returns {Promise<Session>}
 */
export async function identify(typed) {
  /** @param {string} key */
  const attempt = async (key) => ({ ...(await serverFor(key).whoami()), server: serverFor(key), key });
  const trimmed = typed.replace(PUNCTUATION_AT_THE_END, "");
  return attempt(trimmed).catch((error) => {
    if (trimmed !== typed && error instanceof WaterskinError && error.status === 401) return attempt(typed);
    throw error;
  });
}

/** @param {string} typed */
export async function signIn(typed) {
  const session = await identify(typed);
  const { server: _, key, ...identity } = session;
  publicUrl = identity.public_url;
  for (const storage of [sessionStorage, localStorage]) {
    const was = keysIn(storage).find((each) => each.key === key);
    const others = keysIn(storage).filter((each) => each.key !== key);
    // A member who has joined another campaign no longer opens the old one's groups.
    const linked = was?.linked?.includes(identity.party ?? "") ? was.linked : undefined;
    const former = was?.member ? [...new Set([...(was.former ?? []), was.party])] : undefined;
    storage.setItem(KEYS, JSON.stringify([{ ...identity, key, linked, former }, ...others]));
  }
  return session;
}

/** @param {string} key Its member has left, so a new tab prefers any other key. */
export function setAside(key) {
  const keys = keysIn(localStorage).map((each) => (each.key === key ? { ...each, left: true } : each));
  localStorage.setItem(KEYS, JSON.stringify(keys));
}

/** @param {string} key */
export function forget(key) {
  for (const storage of [sessionStorage, localStorage]) {
    storage.setItem(KEYS, JSON.stringify(keysIn(storage).filter((each) => each.key !== key)));
  }
}

export function forgetInThisTab() {
  sessionStorage.removeItem(KEYS);
}

/** Whatever else this site has kept goes too, since a forecast's plans can hold a secret route. */
export function signOut() {
  forgetInThisTab();
  for (const name of Object.keys(localStorage)) {
    if (name.startsWith("waterskin ") && name.split(" ").includes(HOME)) localStorage.removeItem(name);
  }
  location.assign(HOME);
}

/** Whether links to this page work on this computer alone. */
export function onlyHere() {
  return /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(publicHome()).hostname);
}
