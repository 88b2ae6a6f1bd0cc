/** A player's own screen: how their member is, what they still need today, and their pack. */

import { h } from "../dom.js";
import { expand, without } from "../forms/schema.js";
import { lineRow } from "../packs/line.js";
import { memberPack } from "../packs/packs.js";
import { button, note, panel, row } from "../parts.js";
import { actionButton, fieldFor } from "../play/actions.js";
import { rationDials } from "../play/conditions.js";
import { journalPanel } from "../play/journal.js";
import { howTheyAre, severityBadge } from "../play/members.js";
import { openSheet } from "../play/sheet.js";
import { linesOf } from "../rules.js";
import { capital } from "../words.js";
import { LEADING, leadingPanel } from "./leading.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { LiveParty } from "../live.js" */
/** @import { May } from "../packs/line.js" */

const OWN_LINES_ONLY = ["give", "remove-stock"];

/**
 * The member for whom this session acts, if they are in this party.
 * @param {LiveParty} live
 */
export function ownMember({ session, party }) {
  return session.party === party.id ? party.members.find(({ id }) => id === session.member) : undefined;
}

/** @param {LiveParty} live */
export function playerTab(live) {
  const id = live.session.member ?? "";
  /** @type {May} */
  const may = (type, line) => {
    // A player may change a line only to light it, which has buttons of its own.
    if (!(type in live.ownActions) || type === "edit-stock" || !ownMember(live)?.alive) return false;
    return line.owner === id || !OWN_LINES_ONLY.includes(type);
  };
  const packs = linesOf(live.party) && [panel("Your pack", null, memberPack(live, id, may)), commonPacks(live, may)];
  const member = live.region(() => {
    const own = ownMember(live);
    return own && memberCard(live, own);
  });
  const leading = leadingPanel(live, () => Boolean(ownMember(live)?.alive));
  return h(
    "div",
    { class: "play" },
    h("div", { class: "stack" }, member, leading, doings(live), packs),
    journalPanel(live),
  );
}

/**
 * @param {LiveParty} live
 * @param {Schemas["MemberView"]} member
 */
function memberCard(live, member) {
  const { words, date } = live.party;
  const needs = /** @type {const} */ (["food", "water"]).map((name) => {
    const { need, lacking } = member.today[name];
    const left = lacking > 0 ? `${member.today.words[name].lacking} to go` : need > 0 ? "Had enough" : "Needs none";
    return h(
      "div",
      { class: `gauge worded ${name}` },
      note(`${capital(member.today.words[name].name)} today`),
      h("strong", {}, left),
    );
  });
  const made = panel(
    member.name,
    severityBadge(member.severity),
    note([capital(words.time), date?.text].filter(Boolean).join(" · ")),
    howTheyAre(live, member),
    member.alive && h("div", { class: "needs" }, needs),
    member.alive &&
      member.today.still_needs &&
      note("As time passes, you eat and drink from the packs without pressing anything."),
    row(button("See everything", () => openSheet(live, member.id), { class: "link" })),
  );
  made.classList.add("own", member.severity);
  return made;
}

/** @param {LiveParty} live */
function doings(live) {
  const buttons = live.region(() => {
    const alive = ownMember(live)?.alive;
    // The server takes an action that names nobody as the member's own.
    const offered = Object.entries(live.ownActions)
      .filter(([type]) => !LEADING.includes(type))
      .map(([type, schema]) => ({ type, schema: without(expand(schema), "member", "members") }))
      .filter((each) => each.type !== "set-conditions" && !fieldFor(each, "line") && (alive || each.type === "note"));
    return row(offered.map((each) => actionButton(live, each)));
  });
  const dials = live.region(() => {
    const member = ownMember(live);
    return member?.alive && rationDials(live, member);
  });
  return panel("What you do", null, buttons, dials);
}

/**
 * @param {LiveParty} live
 * @param {May} may
 */
function commonPacks(live, may) {
  const body = live.region(() => {
    const { supplies } = live.party;
    const lines = (linesOf(live.party) ?? []).filter(({ owner, quantity }) => !owner && quantity > 0);
    const shared = "sharing" in supplies && supplies.sharing !== "own";
    if (lines.length === 0) return note("There is nothing in them.");
    const rows = lines.map((line) => lineRow(live, line, (type) => shared && !line.reserved && may(type, line)));
    return h("div", { class: "packs" }, h("div", { class: "carrier" }, h("ul", {}, rows)));
  });
  return panel("The common packs", null, body);
}
