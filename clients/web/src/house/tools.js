/** A party's rules in mid-campaign: reading or editing its house rule, and taking up other rules. */

import { openDialog } from "../dialogs.js";
import { fill, h } from "../dom.js";
import { alikeRows } from "../forms/alike.js";
import { build } from "../forms/build.js";
import { form, sayNothingChanged, unchangedTest } from "../forms/form.js";
import { changes } from "../forms/schema.js";
import { inUnits } from "../forms/units.js";
import { button, note } from "../parts.js";
import { ruleEditor } from "./editor.js";
import { houseRuleOf, statsSchema } from "./fitting.js";
import { HOUSE_RULES, rulesPicker } from "./picker.js";

/** @import { Control } from "../forms/fields.js" */
/** @import { Schema } from "../forms/schema.js" */
/** @import { LiveParty } from "../live.js" */

/** @param {LiveParty} live */
export function rulesButtons(live) {
  return [
    houseRuleOf(live.party) && button("Edit the rule", () => askForRule(live)),
    button("Change the rules", () => askForOtherRules(live)),
  ];
}

/** @param {LiveParty} live */
async function askForRule(live) {
  const { server } = live.session;
  const { data: presets } = await server.listPresets();
  const rule = houseRuleOf(live.party);
  const editor = ruleEditor({ server, presets, units: live.party.units, rule });
  const intro = "A track or a stat that keeps its name keeps its values. This can be undone.";
  const isAsItWas = unchangedTest(editor.read);
  openDialog("Edit the rule", (close) => {
    const save = async () => {
      if (isAsItWas()) sayNothingChanged();
      else await live.play(live.api.update({ options: { rule: changes(rule, await editor.checked()) } }));
      close();
    };
    return form([note(intro), editor.node], "Save", save, { cancel: close });
  });
}

/** @param {LiveParty} live */
async function askForOtherRules(live) {
  const stats = everybodysStats(live);
  const houseRule = houseRuleOf(live.party);
  let houseStats = houseRule && statsSchema(houseRule);
  const askForStats = () => stats.askFor(rules.chosen().id === HOUSE_RULES ? houseStats : rules.chosen().shapes.stats);
  const rules = await rulesPicker(live.session.server, live.party.units, {
    id: live.party.ruleset,
    value: live.party.options,
    onChoice: askForStats,
    onRule(rule) {
      houseStats = statsSchema(rule);
      askForStats();
    },
  });
  askForStats();
  const intro =
    "The clock, supplies, journey and journal stay. So does hardship, unless the game is another one: " +
    "then everybody alive starts well again. This can be undone.";
  const read = () => ({ ruleset: rules.chosen().id, options: rules.read("options"), stats: stats.read() });
  const isAsItWas = unchangedTest(read);
  openDialog("Change the rules", (close) => {
    const change = async () => {
      if (isAsItWas()) sayNothingChanged();
      else await live.play(live.api.act(/** @type {any} */ ({ type: "change-rules", ...read() })));
      close();
    };
    return form([note(intro), rules.node, stats.node], "Take up these rules", change, { cancel: close });
  });
}

/**
 * Each member's stats under the new rules, starting from those of the same name that they have now.
 * @param {LiveParty} live
 */
function everybodysStats({ party }) {
  const node = h("div", { class: "group" });
  /** @type {[string[], Control][]} */
  let controls = [];
  let asked = "";
  return {
    node,
    /** @param {Schema} [schema] */
    askFor(schema = { properties: {} }) {
      if (JSON.stringify(schema) === asked) return;
      asked = JSON.stringify(schema);
      const shown = { ...inUnits(schema, party.units), "x-more": "More stats" };
      const members = Object.keys(schema.properties).length > 0 ? party.members : [];
      controls = alikeRows(members, ({ stats }) => stats).map(({ label, members: alike }) => {
        const ids = alike.map(({ id }) => id);
        return [ids, build({ schema: shown, label, value: alike[0].stats, required: true, known: {} })];
      });
      fill(
        node,
        controls.length > 0 && h("h3", {}, "Their stats under these rules"),
        controls.map(([, each]) => each.node),
      );
    },
    read: () =>
      Object.fromEntries(controls.flatMap(([ids, each]) => ids.map((id) => [id, each.read(`stats.${ids[0]}`)]))),
  };
}
