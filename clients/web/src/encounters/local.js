/** The table and the odds of one leg, region or place. */

import { h } from "../dom.js";
import { build } from "../forms/build.js";
import { shape } from "../forms/schema.js";
import { called } from "../journey/editing.js";
import { listed } from "../words.js";
import { fromTheTop, smallDie } from "./odds.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { Reference } from "../forms/fields.js" */
/** @import { Schema } from "../forms/schema.js" */

/** The hints for the field `encounters` of a leg, a region or a place. */
export const LOCAL_ENCOUNTERS = { "x-ref": "local-encounters", "x-rare": true };

const AS_USUAL = { nullable: true, "x-empty": "As usual" };

/**
 * @param {Schemas["PartyView"]} party
 * @returns {Reference}
 */
export function localEncountersReference(party) {
  return {
    control({ value, known }) {
      const { encounters } = party;
      if (!encounters && !value) return { node: h("div", { hidden: true }), read: () => undefined };
      // The route may name a table that has since been removed.
      const names = [...new Set([...(encounters?.table_names ?? []), ...(value?.table ? [value.table] : [])])];
      const words = Object.fromEntries(names.map((name) => [name, name]));
      const schema = shape({
        table: called("Encounter table", "", { ...AS_USUAL, enum: names, "x-words": words }),
        at_least: { ...AS_USUAL, ...oddsSchema(encounters?.checks ?? [], value?.at_least) },
      });
      const fields = build({ schema, label: "Encounters here", value, known });
      /** @param {string} at */
      const read = (at) => {
        const own = fields.read(at);
        // An empty one isn't the same as none: it would have a town checked.
        return Object.keys(own).length > 0 || (value && Object.keys(value).length === 0) ? own : undefined;
      };
      return { node: fields.node, read };
    },
  };
}

/**
 * @param {Schemas["EncounterCheck"][]} checks
 * @param {number} [present]
 * @returns {Schema}
 */
function oddsSchema(checks, present = 1) {
  const dice = [...new Set(checks.map((check) => check.dice ?? "1d20"))];
  const sides = dice.length === 1 && smallDie(dice[0]);
  if (!sides || present < 1 || present > sides + 1) {
    return called("An encounter on at least", dice.length > 0 ? `On ${listed(dice)}.` : "", { type: "integer" });
  }
  const totals = Array.from({ length: sides + 1 }, (_, chances) => fromTheTop(chances, sides));
  const words = totals.map((total, chances) => [total, chances > 0 ? `${chances} in ${sides}` : "Never"]);
  return called("Encounter odds", "", { enum: totals, "x-words": Object.fromEntries(words) });
}
