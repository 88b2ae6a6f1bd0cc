import { fill, h, newId } from "../dom.js";
import { build } from "../forms/build.js";
import { textField } from "../forms/fields.js";
import { form } from "../forms/form.js";
import { stockReferences } from "../packs/references.js";
import { fold, note } from "../parts.js";
import { rulesInfo } from "../rules.js";
import { frame } from "./frame.js";
import { goTo } from "./parties.js";

/** @import { Control } from "../forms/fields.js" */
/** @import { RulesInfo } from "../rules.js" */
/** @import { Session } from "../session.js" */

/** @param {Session} session */
export async function newPartyScreen(session) {
  const { server } = session;
  const [rulesets, kinds, items] = await Promise.all([
    server.listRulesets().then(({ data }) => Promise.all(data.map(({ id }) => server.getRuleset(id)))),
    server.listSupplies(),
    server.listItems({ limit: 1000 }),
  ]);
  const known = stockReferences(items.data);
  const name = textField({ schema: { maxLength: 200 }, label: "Name", value: "The party", required: true, known });
  const rules = picker("Rules", rulesets.map(rulesInfo), ({ shapes, credit }) => {
    const options = build({ schema: shapes.options, label: "", known });
    return { ...options, node: fold("Options of these rules", options.node, note(credit)) };
  });
  const supplies = picker("Supplies", kinds.data.map(rulesInfo), ({ shapes: { setup } }) =>
    build({ schema: setup, label: "", value: setup.examples?.[0] ?? {}, required: true, known }),
  );
  const create = async () => {
    const [ruleset, kind] = [rules.chosen(), supplies.chosen()];
    const party = {
      name: name.read("name"),
      ruleset: /** @type {any} */ (ruleset.id),
      options: ruleset.read("options"),
      supplies: { kind: kind.id, ...kind.read("supplies") },
    };
    goTo(await server.createParty(party));
  };
  const fields = [name.node, rules.node, supplies.node, note("Members come next.")];
  const made = form(fields, "Make the party", create, { cancel: () => location.assign("#/") });
  return frame(session, null, h("div", { class: "narrow" }, h("h1", {}, "A new party"), made));
}

/**
 * A choice of one ruleset or kind of supplies, with its own fields beneath.
 * @param {string} legend
 * @param {RulesInfo[]} infos
 * @param {(rulesInfo: RulesInfo) => Control} fieldsOf
 */
function picker(legend, infos, fieldsOf) {
  const group = newId();
  const ways = infos.map((each) => ({ ...each, ...fieldsOf(each) }));
  let [chosen] = ways;
  const own = h("div", {}, chosen.node);
  const tiles = ways.map((way) => {
    const onchange = () => {
      chosen = way;
      fill(own, way.node);
    };
    const radio = h("input", { type: "radio", name: group, checked: way === chosen, onchange });
    const about = h("span", { class: "note" }, way.description);
    return h("label", { class: "tile" }, radio, h("strong", {}, way.name), " ", about);
  });
  const node = h("fieldset", { class: "picker" }, h("legend", {}, legend), h("div", { class: "tiles" }, tiles), own);
  return { node, chosen: () => chosen };
}
