/** A card for each member. */

import { HOURS_IN_A_DAY } from "../../../js/src/game-time.js";
import { h } from "../dom.js";
import { inWords, labelOf } from "../forms/schema.js";
import { askToSplit } from "../groups/split.js";
import { button, chips, note, panel, row } from "../parts.js";
import { SEVERITIES } from "../rules.js";
import { capital, percent, signed, spoken } from "../words.js";
import { actionButton, actionTypesOf } from "./actions.js";
import { afflictions } from "./afflictions.js";
import { companyCard } from "./companies.js";
import { conditionWords } from "./conditions.js";
import { askForMember, openSheet } from "./sheet.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { Schema } from "../forms/schema.js" */
/** @import { LiveParty } from "../live.js" */

// A cure is offered beside its affliction, and a loss with the supplies.
const ELSEWHERE = ["cure", "lose"];

/** @param {LiveParty} live */
export function membersPanel(live) {
  const add = live.canPlay && button("Add a member", () => askForMember(live), { class: "small" });
  const cards = live.region(() => {
    const { members, companies, hour } = live.party;
    if (members.length === 0) return note("Nobody is in this party yet.");
    const drawn = members.map((member) => {
      const company = companies.find(({ name }) => name === member.company);
      if (!company) return card(live, member, hour % HOURS_IN_A_DAY === 0);
      return company.members[0] === member.id && companyCard(live, company, severityBadge(company.severity));
    });
    return h("ul", { class: "cards" }, drawn);
  });
  const offered = actionTypesOf(live.rules.ruleset).filter(({ type }) => !ELSEWHERE.includes(type));
  const actions = row(offered.map((actionType) => actionButton(live, actionType)));
  const actionTypes = live.region(() => live.canPlay && live.party.members.some((member) => member.alive) && actions);
  const split = row(button("Split the party", () => askToSplit(live)));
  const splitting = live.region(() => live.canPlay && live.party.members.length > 1 && split);
  return panel("Members", add, cards, actionTypes, splitting);
}

/**
 * @param {LiveParty} live
 * @param {Schemas["MemberView"]} member
 * @param {boolean} dawn Nobody has eaten yet, and that is no hardship.
 */
function card(live, member, dawn) {
  const { name, severity, alive, today } = member;
  const open = button(name, () => openSheet(live, member.id), { class: "opener", "aria-haspopup": "dialog" });
  return h(
    "li",
    { class: `card ${severity}` },
    h("div", { class: "heading" }, h("h3", {}, open), severityBadge(severity)),
    howTheyAre(live, member),
    alive && member.ordinary && note("Ordinary figures"),
    alive && h("div", { class: "today" }, intake("food", today, dawn), intake("water", today, dawn)),
  );
}

/**
 * How a member is, what that costs them, and how their conditions differ from the party's.
 * @param {LiveParty} live
 * @param {Schemas["MemberView"]} member
 */
export function howTheyAre(live, member) {
  const { hardship, alive, effects, conditions, passing_conditions } = member;
  const own = conditionWords(live.rules, conditions, passing_conditions, live.party.units);
  return [
    hardship !== "" && h("p", {}, hardship),
    afflictions(live, member),
    alive && chips(penalties(live.rules.ruleset.shapes.effects, effects)),
    alive && own.length > 0 && note(`Unlike the party: ${own.join(", ")}`),
  ];
}

/** @param {(typeof SEVERITIES)[number]} severity */
export function severityBadge(severity) {
  const mark = severity === "dead" ? "†" : "▲".repeat(Math.max(SEVERITIES.indexOf(severity), 0));
  return h("span", { class: "severity" }, mark && h("span", { "aria-hidden": "true" }, mark), spoken(severity));
}

/**
 * @param {"food" | "water"} resource
 * @param {Schemas["TodayView"]} today
 * @param {boolean} dawn
 */
function intake(resource, today, dawn) {
  const { name, text } = today.words[resource];
  return note(h(today[resource].lacking > 0 && !dawn ? "strong" : "span", {}, `${capital(name)}: ${text}`));
}

/**
 * The effects that apply now, beyond those in the member's summary.
 * @param {Schema} schema
 * @param {Record<string, any>} effects
 * @returns {string[]}
 */
function penalties(schema, effects) {
  const phrases = schema["x-penalties"];
  return Object.keys(phrases ?? schema.properties).flatMap((name) => {
    const [field, value] = [schema.properties[name], effects[name]];
    if ("x-usual" in field ? value === field["x-usual"] : !value || !inWords(field, value)) return [];
    const phrase = phrases?.[name] ?? `${labelOf(field, name)}${value === true ? "" : " {}"}`;
    return phrase.replace(/\{([+%]?)\}/, (/** @type {string} */ _, /** @type {string} */ style) => {
      if (style === "+") return signed(value);
      return style === "%" ? percent(value) : inWords(field, value);
    });
  });
}
