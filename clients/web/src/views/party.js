/** A party's screens, and how well the page is in touch with it. */

import { fill, h } from "../dom.js";
import { forecastTab } from "../forecast/tab.js";
import { groupLinks } from "../groups/panel.js";
import { host } from "../host.js";
import { button } from "../parts.js";
import { playTab } from "../play/tab.js";
import { ownMember, playerTab } from "../player/tab.js";
import { signIn, strongerKey } from "../session.js";
import { tableTab } from "../table/tab.js";
import { realTime } from "../words.js";
import { frame } from "./frame.js";

/** @import { LiveParty } from "../live.js" */

/** @type {Record<string, string>} By how the stream ended, or else by the refusal's status. */
const LOST = {
  revoked: "This link has been withdrawn, so the page has stopped following the party.",
  deleted: "This party has been deleted.",
  401: "This link no longer works. It was withdrawn, or the party was deleted.",
  403: "This link no longer shows this group.",
  404: "This party has been deleted.",
  410: "The page has fallen too far behind. Reload it.",
};

/** @param {LiveParty} live */
export function partyScreen(live) {
  const own = ownMember(live);
  const tabs = [
    ...(own ? [{ id: "own", label: "You", draw: playerTab }] : []),
    { id: "play", label: live.canPlay ? "Play" : "Party", draw: playTab },
    { id: "forecast", label: "Forecast", draw: forecastTab },
    ...(live.canPlay ? [{ id: "set-up", label: "Set-up", draw: tableTab }] : []),
  ];
  const links = tabs.map(({ id, label }) => h("a", { href: `#/party/${live.party.id}/${id}` }, label));
  /** @type {HTMLElement[]} Kept, so that a forecast is still there after a look at the party. */
  const drawn = [];
  const body = h("div");
  const title = live.region(
    () => {
      const { name } = live.party;
      document.title = `${name} · Waterskin`;
      return name;
    },
    h("h1", { class: "name" }),
  );
  const top = [title, host.isServer && touchSign(live), h("nav", { "aria-label": "This party" }, links)];
  return {
    live,
    content: frame(live.session, top, [touchWarning(live), wayBack(live), groupLinks(live), body]),
    /** @param {string | undefined} id */
    showTab(id) {
      const index = Math.max(
        tabs.findIndex((tab) => tab.id === id),
        0,
      );
      document.title = `${live.party.name} · Waterskin`;
      for (const link of links) link.ariaCurrent = link === links[index] ? "page" : null;
      drawn[index] ??= tabs[index].draw(live);
      fill(body, drawn[index]);
    },
  };
}

/**
 * For a game master who is trying out a player's link.
 * @param {LiveParty} live
 */
function wayBack({ session, party }) {
  const key = strongerKey(session, party.id);
  if (!key) return null;
  const back = async () => {
    await signIn(key);
    location.reload();
  };
  const way = button("Go back to your own view", back, { class: "link" });
  return h("p", { class: "warning way-back" }, "This is what a player sees. ", way);
}

/** @param {LiveParty} live */
function touchSign(live) {
  const words = live.canPlay || ownMember(live) ? "Live" : "Live, read-only";
  return live.region(() =>
    live.outOfTouchSince ? h("span", { class: "touch out" }, "Out of touch") : h("span", { class: "touch" }, words),
  );
}

/** @param {LiveParty} live */
function touchWarning(live) {
  return live.region(
    () => {
      const [since, lost] = [live.outOfTouchSince, live.lost?.ended ?? live.lost?.status];
      const waiting = since && `Can't reach Waterskin. This is how things stood at ${realTime(since)}. Still trying…`;
      return since && h("p", { class: "warning" }, lost ? LOST[lost] : waiting);
    },
    h("div", { role: "alert" }),
  );
}
