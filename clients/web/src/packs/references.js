/** What the fields of a stock can name: its lines, the catalogue's items, and their units. */

import { fill, h } from "../dom.js";
import { selectField, textField } from "../forms/fields.js";
import { counted, spoken } from "../words.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { Field, Group, Known } from "../forms/fields.js" */

/**
 * @param {Schemas["ItemView"][]} items
 * @param {Schemas["LineView"][]} [lines]
 * @returns {Known}
 */
export function stockReferences(items, lines = []) {
  return {
    line: {
      choices: () => lines.map(({ id, label, quantity, unit }) => [id, `${label} (${counted(quantity, unit)})`]),
      nameOf: (id) => lines.find((line) => line.id === id)?.label,
    },
    item: {
      choices(value) {
        const unlisted = value && !items.some(({ id }) => id === value) ? [{ id: value, name: value }] : [];
        return [...unlisted, ...items].map(({ id, name }) => [id, spoken(name)]);
      },
      empty: "Something else",
      first: items[0]?.id,
    },
    unit: { control: (field, group) => unitField(field, group, items) },
  };
}

/**
 * The unit of a line, which offers whatever the item beside it can be counted in.
 * @param {Field} field
 * @param {Group} group
 * @param {Schemas["ItemView"][]} items
 */
function unitField(field, group, items) {
  const item = group.controls.get("item");
  if (!item) return textField(field);
  const node = h("div", { class: "region" });
  const chosen = () => item.read(item.node.dataset.at ?? "");
  /** @param {string | undefined} value */
  const draw = (value) => {
    const known = items.find((each) => each.id === chosen());
    const now = { ...field, value: value ?? known?.unit, required: Boolean(known) };
    const choices = known?.units.map((unit) => /** @type {[string, string]} */ ([unit, spoken(unit)]));
    const drawn = choices ? selectField(now, choices) : textField(now);
    fill(node, drawn.node);
    return drawn;
  };
  let unit = draw(field.value ?? undefined);
  item.node.addEventListener("change", () => {
    unit = draw(undefined);
    // Goods that the catalogue lacks must be described, and the fields for that are folded away.
    if (chosen() === undefined) group.unfold();
  });
  return { node, read: (/** @type {string} */ at) => unit.read(at) };
}
