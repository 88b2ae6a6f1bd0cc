import { h } from "../dom.js";
import { build } from "../forms/build.js";
import { textField } from "../forms/fields.js";
import { form } from "../forms/form.js";
import { inUnits, UNITS } from "../forms/units.js";
import { picker, rulesPicker } from "../house/picker.js";
import { stockIn } from "../packs/amounts.js";
import { stockReferences } from "../packs/references.js";
import { note } from "../parts.js";
import { Presses } from "../presses.js";
import { rulesInfo } from "../rules.js";
import { frame } from "./frame.js";
import { goTo } from "./parties.js";

/** @import { Session } from "../session.js" */

/** @param {Session} session */
export async function newPartyScreen(session) {
  const { server } = session;
  const [rules, kinds, items] = await Promise.all([
    rulesPicker(server, "imperial"),
    server.listSupplies(),
    server.listItems({ limit: 1000 }),
  ]);

  const name = textField({ schema: { maxLength: 200 }, label: "Name", value: "The party", required: true, known: {} });
  const units = build({ schema: UNITS, label: "Units", required: true, known: {} });
  const supplies = picker("Supplies", kinds.data.map(rulesInfo), "imperial", ({ shapes: { setup } }, units, value) =>
    build({
      schema: inUnits(setup, units),
      label: "",
      value: stockIn(units, value ?? setup.examples?.[0] ?? {}),
      required: true,
      known: stockReferences(items.data, [], { members: [], units }),
    }),
  );
  units.node.addEventListener("change", () => {
    for (const each of [rules, supplies]) each.showIn(units.read("units"));
  });
  const presses = new Presses();
  const create = async () => {
    const party = {
      name: name.read("name"),
      units: units.read("units"),
      ruleset: /** @type {any} */ (rules.chosen().id),
      options: rules.read("options"),
      supplies: { kind: supplies.chosen().id, ...supplies.read("supplies") },
    };
    goTo(await presses.send(party, ({ idempotencyKey }) => server.createParty(party, { idempotencyKey })));
  };
  const fields = [name.node, units.node, rules.node, supplies.node, note("Members come next.")];
  const made = form(fields, "Make the party", create, { cancel: () => location.assign("#/") });
  return frame(session, null, h("div", { class: "narrow" }, h("h1", {}, "A new party"), made));
}
