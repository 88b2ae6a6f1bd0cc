/** A new party: the game, the starter and the members, with all else folded away. */

import { fill, h } from "../dom.js";
import { build } from "../forms/build.js";
import { textField, tickField } from "../forms/fields.js";
import { form, untouched } from "../forms/form.js";
import { inUnits, UNITS } from "../forms/units.js";
import { HOUSE_RULES, picker, rulesPicker } from "../house/picker.js";
import { stockIn } from "../packs/amounts.js";
import { stockReferences } from "../packs/references.js";
import { fold, note } from "../parts.js";
import { pastedMembers } from "../play/pasted-members.js";
import { Presses } from "../presses.js";
import { rulesInfo } from "../rules.js";
import { frame } from "./frame.js";
import { goTo } from "./parties.js";
import { starterPicker } from "./starters.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { Session } from "../session.js" */
/** @typedef {ReturnType<typeof picker>} Picker */

const COMMON_GAMES = ["dnd5e-2014", "dnd5e-2024", "pf2e", HOUSE_RULES];
const USUAL_NAME = "The party";

/** @param {Session} session */
export async function newPartyScreen(session) {
  const { server } = session;
  const [rules, kinds, items, starters] = await Promise.all([
    rulesPicker(server, "imperial", { id: COMMON_GAMES[0], onChoice: () => arrange() }),
    server.listSupplies(),
    server.listItems({ limit: 1000 }),
    server.listStarters(),
  ]);
  const starter = starterPicker(starters.data, () => arrange());
  const members = pastedMembers(server, () => ({ ruleset: rules.chosen().id, options: rules.read("options") }));
  const name = textField({ schema: { maxLength: 200 }, label: "Name", known: {} });
  const units = build({ schema: UNITS, label: "Units", required: true, known: {} });
  const supplies = suppliesPicker(kinds.data, items.data);
  const packsItself = tickField({ schema: {}, label: "Let the starter pack the supplies", value: true, known: {} });
  const isPacked = () => Boolean(starter.chosen() && packsItself.read(""));
  const usualName = () => starter.chosen()?.title ?? USUAL_NAME;

  const [aboutGame, houseRule, options] = [note(), h("div"), h("div")];
  const arrange = () => {
    const game = rules.chosen();
    fill(aboutGame, COMMON_GAMES.includes(game.id) ? game.description : `${game.name}. ${game.description}`);
    // Writing a house rule is the reason for choosing one, so it isn't folded away.
    const place = game.id === HOUSE_RULES ? houseRule : options;
    if (rules.fields.parentNode !== place) place.append(rules.fields);
    name.node.querySelector("input")?.setAttribute("placeholder", usualName());
    packsItself.node.hidden = !starter.chosen();
    supplies.fields.hidden = isPacked();
    members.refresh();
  };
  packsItself.node.addEventListener("change", arrange);
  rules.fields.addEventListener("change", members.refresh);
  units.node.addEventListener("change", () => {
    for (const each of [rules, supplies]) each.showIn(units.read("units"));
  });

  const presses = new Presses();
  const create = async () => {
    const party = {
      name: name.read("name") ?? usualName(),
      units: units.read("units"),
      ruleset: /** @type {any} */ (rules.chosen().id),
      starter: starter.chosen()?.id,
      options: starter.chosen() ? changedOptions(rules) : rules.read("options"),
      supplies: { kind: supplies.chosen().id, ...(isPacked() ? {} : supplies.read("supplies")) },
      members: await members.read(),
    };
    goTo(await presses.send(party, ({ idempotencyKey }) => server.createParty(party, { idempotencyKey })));
  };

  const otherGames = rules.ids.filter((id) => !COMMON_GAMES.includes(id));
  supplies.fields.before(packsItself.node);
  const more = h(
    "div",
    { class: "group" },
    name.node,
    units.node,
    section("Other games", rules.tiles(otherGames)),
    options,
    supplies.node,
  );
  const fields = [
    section("Game", rules.tiles(COMMON_GAMES, { brief: true }), aboutGame),
    houseRule,
    starter.node,
    members.node,
    fold("More", more),
  ];
  arrange();
  const made = form(fields, "Make the party", create, { cancel: () => location.assign("#/") });
  return frame(session, null, h("div", { class: "narrow" }, h("h1", {}, "A new party"), made));
}

/**
 * @param {string} legend
 * @param {HTMLElement[]} content
 */
function section(legend, ...content) {
  return h("fieldset", { class: "picker" }, h("legend", {}, legend), content);
}

/**
 * @param {Schemas["SuppliesKindView"][]} kinds
 * @param {Parameters<typeof stockReferences>[0]} items
 */
function suppliesPicker(kinds, items) {
  return picker("Supplies", kinds.map(rulesInfo), "imperial", ({ shapes: { setup } }, units, value) =>
    build({
      schema: inUnits(setup, units),
      label: "",
      value: stockIn(units, value ?? setup.examples?.[0] ?? {}),
      required: true,
      known: stockReferences(items, [], { members: [], units }),
    }),
  );
}

/**
 * A starter may set options of its own, which a default that was sent along would overrule.
 * @param {Picker} rules
 */
function changedOptions(rules) {
  const usual = untouched(rules.chosen().shapes.options, {}, {});
  const options = Object.entries(rules.read("options"));
  return Object.fromEntries(options.filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(usual[name])));
}
