/** What every screen says at its foot: where the parties are kept, and what a server would add. */

import { fill, h } from "../../../web/src/dom.js";
import { button, note } from "../../../web/src/parts.js";
import { FILED, lastSaved, saveAll } from "../../../web/src/party-files.js";
import { realTime } from "../../../web/src/words.js";
import { worksOffline } from "./builds.js";

/** @import { Session } from "../../../web/src/session.js" */

const KEPT = "Your parties are kept only in this browser, and clearing its data deletes them.";
const AT_RISK = "Your parties are kept only in this browser, which may delete them to make room or if left unused.";
const NOT_OFFLINE = "This browser couldn't keep a copy of Waterskin, so it won't open offline.";
const A_SERVER_ADDS =
  "A Waterskin server adds players' links, Foundry, Roll20, Discord and schedules. " +
  "To move there or back, save your parties and import the file.";

const keeping = h("div", { class: "region" });
/** @type {Session["server"] | undefined} */
let server;
/** @type {Promise<boolean> | undefined} */
let asked;
let isKept = false;

/**
 * @param {Session} session
 * @param {HTMLElement} newBuild
 */
export function footnote(session, newBuild) {
  server = session.server;
  showKeeping();
  const offline = h("div", { class: "region" });
  worksOffline().then((works) => fill(offline, !works && note(NOT_OFFLINE)));
  return h("div", { class: "footnote" }, newBuild, keeping, offline, note(A_SERVER_ADDS));
}

async function showKeeping() {
  const api = server;
  // The screen itself says so if the parties can't be read.
  const parties = await api?.listParties({ limit: 1 }).catch(() => undefined);
  if (!api || !parties?.data.length) return void fill(keeping);
  const [where, moment] = [h("span", {}, isKept ? KEPT : AT_RISK), lastSaved()];
  const save = button("Save them to a file", () => saveAll(api), { class: "link" });
  fill(keeping, h("p", {}, where, ` Last download started: ${moment ? realTime(moment) : "never"}. `, save));
  // Firefox puts this to the user, so it waits until there is a party to keep.
  asked ??= navigator.storage?.persist().catch(() => false);
  isKept = Boolean(await asked);
  if (isKept) fill(where, KEPT);
}

addEventListener(FILED, showKeeping);
addEventListener("storage", showKeeping);
