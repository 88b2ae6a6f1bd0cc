/** A campaign's tokens: making them, and the list in which they are renamed and withdrawn. */

import { h } from "../dom.js";
import { ask } from "../forms/form.js";
import { labelOf, shape } from "../forms/schema.js";
import { button, note, report, row } from "../parts.js";
import { watched } from "../regions.js";
import { listed, realTime } from "../words.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { Content } from "../dom.js" */
/** @import { LiveParty } from "../live.js" */

/**
 * Makes a token, and gives an element that shows it for as long as it hasn't been withdrawn.
 * @typedef {(body: Schemas["NewToken"], draw: (token: string) => Content) => Promise<HTMLElement>} TokenMaker
 */

const GRANTS = ["forage", "subsist", "hunt", "cast"];
const CAME_WITH_IT = "It is for programs. Unless you gave it out, nobody else has it.";
const SHOWN_ONCE = "It is shown only this once. You can always make another.";

/**
 * @param {LiveParty} live
 * @param {(token: Schemas["TokenView"]) => boolean} [isListed]
 * @param {() => Promise<void>} [alsoRefresh] What else to read whenever the tokens are.
 */
export function followTokens(live, isListed = () => true, alsoRefresh = async () => {}) {
  const state = watched({ tokens: /** @type {Schemas["TokenView"][]} */ ([]) });
  const refresh = async () => {
    [{ data: state.tokens }] = await Promise.all([live.api.listTokens({ limit: 1000 }), alsoRefresh()]);
    live.redraw();
  };
  const list = live.region(
    () =>
      state.tokens
        .filter(isListed)
        .toSorted((one, other) => Number(!one.name) - Number(!other.name))
        .map((token) => entry(live, token, refresh)),
    h("ul", { class: "listing" }),
  );
  // Tokens are also made and withdrawn elsewhere, and that tells no event.
  live.alsoCheck(() => list.isConnected && refresh());
  refresh().catch(report);
  /** @type {TokenMaker} */
  const makeToken = async (body, draw) => {
    const { id, token } = await live.api.createToken(body);
    await refresh();
    if (!token) throw new Error("The connection dropped before it could be shown. Make another.");
    const shown = [h("div", { class: "region" }, draw(token)), note(SHOWN_ONCE)];
    return live.region(() => state.tokens.some((each) => each.id === id) && shown);
  };
  return { list, makeToken, names: () => state.tokens.map(({ name }) => name) };
}

/**
 * The form for a token's name, and for what it may do and see.
 * @param {LiveParty} live
 * @param {Schemas["TokenView"]["role"]} role
 * @param {string | null} [group] The one that a players' link would be held to.
 */
export function tokenSchema(live, role, group) {
  const name = { maxLength: 200, description: "The journal names it beside whatever is done with it." };
  const grants = [...GRANTS.filter((type) => type in live.rules.ruleset.actions), "lead"];
  const may = {
    type: "array",
    items: { enum: grants, "x-words": Object.fromEntries(grants.map((type) => [type, grantWords(live, type)])) },
    "x-label": "They may also",
    description: "A leader chooses the way, the pace and the rations. The rest are once a day, with Waterskin's dice.",
  };
  const own = role === "member" ? "Only their own group" : `Only ${groupName(live, group ?? live.party.id)}`;
  const sees = {
    enum: ["all-groups", "own-group"],
    default: "all-groups",
    "x-words": { "all-groups": "Every group", "own-group": own },
    "x-label": "They see",
    description: "Whoever sees a group that has played ahead also sees the weather to come.",
  };
  const choosesSight = role === "member" || (role === "player" && live.groups.length > 1);
  return shape({ name, ...(role === "member" && { may }), ...(choosesSight && { sees }) }, ["name"]);
}

/**
 * @param {LiveParty} live
 * @param {string | null} id
 */
function groupName(live, id) {
  return live.groups.find((group) => group.id === id)?.name ?? "one group";
}

/**
 * @param {LiveParty} live
 * @param {string} type
 */
function grantWords(live, type) {
  return type === "lead" ? "Lead their group" : labelOf(live.rules.ruleset.actions[type] ?? {}, type);
}

/**
 * @param {LiveParty} live
 * @param {Schemas["TokenView"]} token
 */
function powers(live, { role, member, party, may, active, sees }) {
  if (role === "gm") return "Can run the party";
  if (role === "player") return `Can only look${sees === "own-group" ? `, and only at ${groupName(live, party)}` : ""}`;
  const members = party === live.party.id ? live.party.members : live.groups.find(({ id }) => id === party)?.members;
  const name = members?.find(({ id }) => id === member)?.name;
  if (!(active && name)) return "Doesn't work, as its member has left";
  const granted = listed(may.map((type) => grantWords(live, type).toLowerCase()));
  return `Plays ${name}${granted && `, and may ${granted}`}${sees === "own-group" ? " · sees no other group" : ""}`;
}

/**
 * Whether it is one of the two that are made with a party. A party's time is rounded to the millisecond.
 * @param {LiveParty} live
 * @param {Schemas["TokenView"]} token
 */
function cameWithParty(live, { name, created_at }) {
  return (
    !name && live.groups.some((group) => Math.abs(Date.parse(group.created_at ?? "") - Date.parse(created_at)) <= 1)
  );
}

/**
 * @param {LiveParty} live
 * @param {Schemas["TokenView"]} token
 * @param {() => Promise<void>} refresh
 */
function entry(live, token, refresh) {
  const { id, name, role, created_at } = token;
  const first = cameWithParty(live, token);
  const title =
    name ?? `A ${role === "gm" ? "game master's" : "player's"} token${first ? " that came with the party" : ""}`;
  const edit = () =>
    ask({
      title,
      schema: tokenSchema(live, role, token.party),
      value: token,
      edits: true,
      verb: "Save",
      send: (body) => live.api.updateToken(id, body).then(refresh),
    });
  const withdraw = () =>
    ask({
      title: "Withdraw it?",
      intro: `The link called “${title}” stops working at once, for everybody who uses it.`,
      verb: "Withdraw",
      grave: true,
      send: () => live.api.revokeToken(id).then(refresh),
    });
  return h(
    "li",
    {},
    h(
      "div",
      {},
      h("strong", {}, title),
      note(`${powers(live, token)} · made ${realTime(created_at)}`),
      first && note(CAME_WITH_IT),
    ),
    row(
      button(role === "member" || (role === "player" && live.groups.length > 1) ? "Change" : "Rename", edit, {
        class: "small",
      }),
      button("Withdraw", withdraw, { class: "small" }),
    ),
  );
}
