/** Choosing rules or supplies, each with its own fields beneath. */

import { fill, h, newId } from "../dom.js";
import { build } from "../forms/build.js";
import { Fault } from "../forms/fields.js";
import { inUnits } from "../forms/units.js";
import { choiceTile, fold, note } from "../parts.js";
import { rulesInfo } from "../rules.js";
import { ruleEditor } from "./editor.js";

/** @import { Waterskin } from "../../../js/src/index.js" */
/** @import { Control } from "../forms/fields.js" */
/** @import { RulesInfo } from "../rules.js" */
/** @import { Units } from "../words.js" */
/** @import { HouseRule } from "./fitting.js" */

export const HOUSE_RULES = "custom";

/**
 * @typedef {object} Start
 * @property {string} [id] What is chosen at first.
 * @property {Record<string, any>} [value] Its fields' values.
 * @property {(info: RulesInfo) => void} [onChoice]
 */

/** @typedef {(info: RulesInfo, units: Units, value?: Record<string, any>) => Control} FieldsOf */

/**
 * @param {string} legend
 * @param {RulesInfo[]} infos
 * @param {Units} units
 * @param {FieldsOf} fieldsOf Called when one is first chosen, and again with its values when the units change.
 * @param {Start} [start]
 */
export function picker(legend, infos, units, fieldsOf, { id, value, onChoice } = {}) {
  const [group, own] = [newId(), h("div")];
  /** @type {Map<RulesInfo, Control>} Kept, so that a look at another choice loses nothing. */
  const made = new Map();
  let chosen = infos.find((info) => info.id === id) ?? infos[0];
  const fields = () => made.get(chosen) ?? fieldsOf(chosen, units);
  /** @param {Control} control */
  const show = (control) => {
    made.set(chosen, control);
    fill(own, control.node);
  };
  /**
   * @param {string[]} wanted
   * @param {{ brief?: boolean }} [look] A brief tile has only the name.
   */
  const tiles = (wanted, { brief } = {}) => {
    const some = wanted.flatMap((id) => infos.find((info) => info.id === id) ?? []);
    const each = some.map((info) => {
      const choose = () => {
        chosen = info;
        show(fields());
        onChoice?.(info);
      };
      return choiceTile(group, info.name, info === chosen, choose, brief ? "" : info.description);
    });
    return h("div", { class: brief ? "tiles compact" : "tiles" }, each);
  };
  const ids = infos.map((info) => info.id);
  show(fieldsOf(chosen, units, value));
  return {
    node: h("fieldset", { class: "picker" }, h("legend", {}, legend), tiles(ids), own),
    // A screen may lay out these three by itself, in place of `node`.
    ids,
    tiles,
    fields: own,
    chosen: () => chosen,
    read: (/** @type {string} */ at) => fields().read(at),
    /** @param {Units} others */
    showIn(others) {
      units = others;
      for (const [info, control] of made) {
        try {
          made.set(info, fieldsOf(info, units, control.read("")));
        } catch (error) {
          // Fields that are half filled in stay as they are, and their labels still name their units.
          if (!(error instanceof Fault)) throw error;
        }
      }
      show(fields());
    },
  };
}

/**
 * A choice of ruleset, which reads its options.
 * @param {Waterskin} server
 * @param {Units} units
 * @param {Start & { onRule?: (rule: HouseRule) => void }} [start]
 */
export async function rulesPicker(server, units, { onRule, ...start } = {}) {
  const [rulesets, presets] = await Promise.all([
    server.listRulesets().then(({ data }) => Promise.all(data.map(({ id }) => server.getRuleset(id)))),
    server.listPresets(),
  ]);
  /** @type {FieldsOf} */
  const fieldsOf = ({ id, shapes, credit }, units, value) => {
    const options = build({ schema: inUnits(shapes.options, units), label: "", value, known: {} });
    const folded = fold("Options of these rules", options.node, note(credit));
    if (id !== HOUSE_RULES) return { ...options, node: folded };
    const editor = ruleEditor({ server, presets: presets.data, units, rule: value?.rule, onRule });
    const read = (/** @type {string} */ at) => ({ ...options.read(at), rule: editor.read() });
    return { node: h("div", { class: "group" }, editor.node, folded), read };
  };
  return picker("Rules", rulesets.map(rulesInfo), units, fieldsOf, start);
}
