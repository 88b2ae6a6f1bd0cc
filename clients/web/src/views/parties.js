/** The owner's first screen. */

import { clockAt } from "../../../js/src/game-time.js";
import { fill, h } from "../dom.js";
import { button, fold, note, notify, report } from "../parts.js";
import { exportsIn, importAll, saveAll, wantedOf } from "../party-files.js";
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
  const presses = new Presses();
  const [listing, trouble] = [h("div", { class: "region" }), h("div", { class: "region", role: "alert" })];
  const draw = async () => fill(listing, await contentOf(server, presses, () => picker.click()));
  const picker = h("input", { type: "file", accept: ".json", hidden: true, "aria-label": "An exported party" });
  const showOutcome = () => {
    fill(trouble);
    listing.inert = false;
    return draw();
  };
  const importPicked = async () => {
    const [file] = picker.files ?? [];
    picker.value = "";
    if (!file) return;
    const exports = await wantedOf(server, await exportsIn(file));
    if (exports.length === 0) return;
    fill(trouble, h("p", {}, "Importing…"), h("progress", { "aria-label": "Importing" }));
    listing.inert = true;
    // Even an import that is cut short may have added some.
    const { created, refusals, words } = await importAll(server, exports, presses).finally(showOutcome);
    if (exports.length === 1) return goTo(created[0]);
    fill(
      trouble,
      refusals.map((refusal) => h("p", { class: "warning" }, refusal)),
    );
    notify([words]);
  };
  picker.addEventListener("change", () => importPicked().catch(report));
  await draw();
  return frame(session, null, h("div", { class: "narrow" }, trouble, listing, picker));
}

/**
 * @param {Session["server"]} server
 * @param {Presses} presses
 * @param {() => void} pickFile
 */
async function contentOf(server, presses, pickFile) {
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
  const starts = h(
    "div",
    { class: parties.length > 0 ? "starts brief" : "starts" },
    start("Try a sample party", "Four travellers, their camels, and a desert to cross.", async () =>
      goTo(await presses.send("sample", ({ idempotencyKey }) => server.createParty(SAMPLE_PARTY, { idempotencyKey }))),
    ),
    start("Make a new party", "Pick a game and a starter, and paste the members.", () => location.assign("#/new")),
    start("Import a party", "From a file that Waterskin exported.", pickFile),
    parties.length > 0 && start("Save all parties", "To one file.", () => saveAll(server)),
  );
  return [opening, starts, lists].flat();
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
