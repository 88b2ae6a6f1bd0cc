/** The links that let others in. */

import { openDialog } from "../dialogs.js";
import { fill, h, svg } from "../dom.js";
import { ask } from "../forms/form.js";
import { button, copyBox, fold, note, panel, report, row } from "../parts.js";
import { linkFor, onlyHere } from "../session.js";
import { followLeftovers } from "./leftovers.js";
import { followTokens, tokenSchema } from "./tokens.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { LiveParty } from "../live.js" */

const QR_MARGIN = 4;

/** @param {LiveParty} live */
export function linksPanel(live) {
  const leftovers = followLeftovers(live);
  const { list, makeToken, names } = followTokens(live, undefined, leftovers.refresh);
  const fresh = h("div", { class: "region" });
  /** @param {{ name: string }} typed */
  const send = async (typed) => {
    const draw = (/** @type {string} */ token) => [linkBox(typed.name, token), qrCode(live, token)];
    fill(fresh, await makeToken({ ...typed, role: "player" }, draw));
  };
  const makePlayers = () => {
    const value = { name: unusedName("The players' link", names()) };
    // The first takes one press. Any more need names to be told apart by.
    if (value.name === "The players' link" && live.groups.length < 2) return send(value);
    return ask({ title: "A players' link", schema: tokenSchema(live, "player"), value, verb: "Make it", send });
  };
  const askWhose = () =>
    ask({
      title: "A game master's link",
      schema: tokenSchema(live, "gm"),
      verb: "Make it",
      async send({ name }) {
        fill(fresh, await makeToken({ role: "gm", name }, (token) => linkBox(`The link for ${name}`, token)));
      },
    });
  const node = panel(
    "Players",
    null,
    note("With their link, players can follow the party and run forecasts, but change nothing."),
    note("To let a player run their own pack, press their member's card, and then Player's link."),
    row(
      button("Make a players' link", makePlayers, { class: "primary" }),
      button("Make a game master's link", askWhose),
    ),
    fresh,
    fold("Who has been let in", list),
    leftovers.node,
  );
  return { node, makeToken };
}

/**
 * @param {LiveParty} live
 * @param {Schemas["MemberView"]} member
 */
export function openMemberLinks(live, { id, name }) {
  const { list, makeToken, names } = followTokens(
    live,
    ({ member, party }) => member === id && party === live.party.id,
  );
  const fresh = h("div", { class: "region" });
  const draw = (/** @type {string} */ token) => [qrCode(live, token), linkBox(`The link for ${name}`, token)];
  const make = () =>
    ask({
      title: `A link for ${name}`,
      schema: tokenSchema(live, "member"),
      value: { name: unusedName(name, names()) },
      verb: "Make it",
      send: async (typed) => fill(fresh, await makeToken({ ...typed, role: "member", member: id }, draw)),
    });
  openDialog(`Player's link: ${name}`, () => [
    note(`With it, a player sees what all players see, and can eat, give, light and write notes as ${name}.`),
    fresh,
    list,
    row(button("Make a link", make, { class: "primary" })),
  ]);
}

/**
 * @param {string} name
 * @param {(string | null)[]} taken
 */
function unusedName(name, taken) {
  let unused = name;
  for (let number = 2; taken.includes(unused); number++) unused = `${name} ${number}`;
  return unused;
}

/**
 * @param {string} label
 * @param {string} token
 */
function linkBox(label, token) {
  const words =
    "This address works on this computer alone. For other devices, start Waterskin with --host 0.0.0.0, " +
    "and open this page by the computer's address on your network.";
  return [copyBox(label, linkFor(token)), onlyHere() && h("p", { class: "warning" }, words)];
}

/**
 * A link for a phone's camera. It is black on white in the dark too, since not every camera reads the reverse.
 * @param {LiveParty} live
 * @param {string} token
 */
function qrCode(live, token) {
  const code = svg("svg", { class: "qr", role: "img", "aria-label": "The link, as a QR code" });
  /** @param {{ rows: string[] }} symbol */
  const draw = ({ rows }) => {
    const size = rows.length + 2 * QR_MARGIN;
    const squares = rows.flatMap((cells, y) => [...cells].map((cell, x) => (cell === "1" ? `M${x} ${y}h1v1h-1z` : "")));
    code.setAttribute("viewBox", `${-QR_MARGIN} ${-QR_MARGIN} ${size} ${size}`);
    fill(code, svg("path", { d: squares.join("") }));
  };
  live.session.server.makeQrCode({ text: linkFor(token) }).then(draw, report);
  return code;
}
