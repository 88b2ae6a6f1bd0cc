/** The links and tokens that let others in. */

import { fill, h } from "../dom.js";
import { ask } from "../forms/form.js";
import { shape } from "../forms/schema.js";
import { button, copyBox, fold, note, panel, report, row } from "../parts.js";
import { linkFor, onlyHere } from "../session.js";
import { realTime } from "../words.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { Content } from "../dom.js" */
/** @import { LiveParty } from "../live.js" */

/**
 * Makes a token, and gives an element that shows it for as long as it hasn't been withdrawn.
 * @typedef {(role: "player" | "gm", name: string, draw: (token: string) => Content) => Promise<HTMLElement>} TokenMaker
 */

/** @type {Record<string, string>} */
const ROLES = { player: "Can only look", member: "Plays one member", gm: "Can run the party" };
const NAME = { maxLength: 200, description: "The journal names it beside whatever is done with it." };
export const SHOWN_ONCE = "It is shown only this once. You can always make another.";

export function reachWarning() {
  const words =
    "This address works on this computer alone. For other devices, start Waterskin with --host 0.0.0.0, " +
    "and open this page by the computer's address on your network.";
  return onlyHere() && h("p", { class: "warning" }, words);
}

/** @param {LiveParty} live */
export function linksPanel(live) {
  /** @type {Schemas["TokenView"][]} */
  let tokens = [];
  const refresh = async () => {
    tokens = (await live.api.listTokens({ limit: 1000 })).data;
    live.redraw();
  };
  const list = live.region(
    () => tokens,
    (now) => now.map((token) => entry(live, token, refresh)),
    h("ul", { class: "listing" }),
  );
  // Links are also made and withdrawn elsewhere, and that tells no event.
  live.alsoCheck(() => list.isConnected && refresh());
  /** @type {TokenMaker} */
  const makeToken = async (role, name, draw) => {
    const { id, token } = await live.api.createToken({ role, name });
    await refresh();
    if (!token) throw new Error("The connection dropped before it could be shown. Make another.");
    return live.region(
      () => tokens.some((each) => each.id === id),
      (works) => works && [h("div", { class: "region" }, draw(token)), note(SHOWN_ONCE)],
    );
  };
  const fresh = h("div", { class: "region" });
  /**
   * @param {"player" | "gm"} role
   * @param {string} name
   * @param {string} label
   */
  const makeLink = async (role, name, label) => {
    fill(fresh, await makeToken(role, name, (token) => [copyBox(label, linkFor(token)), reachWarning()]));
  };
  const askWhose = () =>
    ask({
      title: "A game master's link",
      schema: shape({ name: { ...NAME, "x-label": "Whose it is" } }, ["name"]),
      verb: "Make it",
      send: ({ name }) => makeLink("gm", name, `The link for ${name}`),
    });
  const players = "The players' link";
  refresh().catch(report);
  const node = panel(
    "Players",
    null,
    note("With their link, players can follow the party and run forecasts, but change nothing."),
    row(
      button("Make a players' link", () => makeLink("player", players, players), { class: "primary" }),
      button("Make a game master's link", askWhose),
    ),
    fresh,
    fold("Who has been let in", list),
  );
  return { node, makeToken };
}

/**
 * @param {LiveParty} live
 * @param {Schemas["TokenView"]} token
 * @param {() => Promise<void>} refresh
 */
function entry(live, { id, name, role, created_at }, refresh) {
  const title = name ?? (role === "gm" ? "A game master's token" : "A player's token");
  const rename = () =>
    ask({
      title: `Rename ${title}`,
      schema: shape({ name: NAME }, ["name"]),
      value: { name },
      verb: "Save",
      send: (body) => live.api.updateToken(id, body).then(refresh),
    });
  const withdraw = () =>
    ask({
      title: "Withdraw it?",
      intro: `${title} stops working at once, for everybody who uses it.`,
      verb: "Withdraw",
      grave: true,
      send: () => live.api.revokeToken(id).then(refresh),
    });
  const about = h("div", {}, h("strong", {}, title), note(`${ROLES[role]} · made ${realTime(created_at)}`));
  return h(
    "li",
    {},
    about,
    button("Rename", rename, { class: "small" }),
    button("Withdraw", withdraw, { class: "small" }),
  );
}
