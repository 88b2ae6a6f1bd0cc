/** The owner's first screen. */

import { clockAt } from "../../../js/src/game-time.js";
import { h } from "../dom.js";
import { button, fold, note, report } from "../parts.js";
import { Presses } from "../presses.js";
import { counted, plain, realTime } from "../words.js";
import { frame } from "./frame.js";
import { SAMPLE_PARTY } from "./sample.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { Session } from "../session.js" */

/** @param {{ party: { id: string } }} created */
export function goTo({ party }) {
  location.hash = `#/party/${party.id}`;
}

/** @param {Session} session */
export async function partiesScreen(session) {
  const { server } = session;
  const rulesets = (await server.listRulesets()).data;
  /** @type {Schemas["PartySummary"][]} */
  const parties = [];
  for await (const party of server.listParties({ limit: 1000 })) parties.push(party);
  /** @param {Schemas["PartySummary"]} party A new one is waiting for its members, unless it came with a campaign. */
  const isEmpty = ({ member_count, version, campaign }) => member_count === 0 && (version !== 1 || Boolean(campaign));
  /** @param {Schemas["PartySummary"][]} some */
  const list = (some) => h("ul", { class: "parties" }, ...some.toReversed().map((party) => entry(party, rulesets)));
  const emptied = parties.filter(isEmpty);
  const lists = [
    list(parties.filter((party) => !isEmpty(party))),
    emptied.length > 0 && fold(`With nobody in them (${emptied.length})`, list(emptied)),
  ];
  const pitch =
    "Waterskin counts a party's food and water, applies your rules when they run short, and tells you the odds before they set out.";
  const opening =
    parties.length > 0 ? h("h1", {}, "Your parties") : [h("h1", {}, "Will they make it?"), h("p", {}, pitch)];
  const presses = new Presses();
  const picker = h("input", { type: "file", accept: ".json", hidden: true, "aria-label": "An exported party" });
  picker.addEventListener("change", () => importFrom(picker, session, presses).catch(report));
  const starts = h(
    "div",
    { class: parties.length > 0 ? "starts brief" : "starts" },
    start("Try a sample party", "Four travellers, their camels, and a desert to cross.", async () =>
      goTo(await presses.send("sample", ({ idempotencyKey }) => server.createParty(SAMPLE_PARTY, { idempotencyKey }))),
    ),
    start("Make a new party", "Pick a game and a starter, and paste the members.", () => location.assign("#/new")),
    start("Import a party", "From a file that Waterskin exported.", () => picker.click()),
  );
  return frame(session, null, h("div", { class: "narrow" }, opening, starts, lists, picker));
}

/**
 * @param {string} title
 * @param {string} words
 * @param {() => unknown} press
 */
function start(title, words, press) {
  return button([h("strong", {}, title), " ", h("span", { class: "note" }, words)], press, { class: "tile" });
}

/**
 * @param {Schemas["PartySummary"]} party
 * @param {Schemas["RulesetSummary"][]} rulesets
 */
function entry(party, rulesets) {
  if (party.problem) return h("li", { class: "tile" }, h("strong", {}, "A damaged party"), note(plain(party.problem)));
  const rules = rulesets.find(({ id }) => id === party.ruleset)?.name;
  const made = party.created_at && `made ${realTime(party.created_at)}`;
  const about = [`Day ${clockAt(party.hour ?? 0).day}`, counted(party.member_count ?? 0, "member"), rules, made];
  const words = about.filter(Boolean).join(" · ");
  return h("li", {}, h("a", { class: "tile", href: `#/party/${party.id}` }, h("strong", {}, party.name), note(words)));
}

/**
 * @param {HTMLInputElement} picker
 * @param {Session} session
 * @param {Presses} presses
 */
async function importFrom(picker, { server }, presses) {
  const [file] = picker.files ?? [];
  picker.value = "";
  if (!file) return;
  const exported = await new Response(file).json().catch(() => null);
  if (!exported?.format) throw new Error(`“${file.name}” isn't a party that Waterskin exported.`);
  goTo(await presses.send(exported, ({ idempotencyKey }) => server.importParty(exported, { idempotencyKey })));
}
