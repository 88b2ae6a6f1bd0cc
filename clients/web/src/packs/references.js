/** What the fields of a stock can name: its lines, the catalogue's items, and their units. */

import { fill, h } from "../dom.js";
import { numberField, selectField, textField } from "../forms/fields.js";
import { spoken } from "../words.js";
import { offeredUnits, plural, scaleOf, scaleOfLine } from "./amounts.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { Field, Group, Known } from "../forms/fields.js" */

/**
 * @param {Schemas["ItemView"][]} items
 * @param {Schemas["LineView"][]} [lines]
 * @param {Pick<Schemas["PartyView"], "members" | "units">} [party]
 * @returns {Known}
 */
export function stockReferences(items, lines = [], { members, units } = { members: [], units: "imperial" }) {
  /** @param {Schemas["LineView"]} line */
  const say = (line) => {
    const owner = members.find(({ id }) => id === line.owner);
    return `${line.label} (${line.words.amount}${owner ? `, ${owner.name}'s` : ""})`;
  };
  return {
    line: {
      choices: () => lines.map((line) => [line.id, say(line)]),
      nameOf: (id) => lines.find((line) => line.id === id)?.label,
    },
    item: {
      choices(value) {
        const unlisted = value && !items.some(({ id }) => id === value) ? [{ id: value, name: value }] : [];
        return [...unlisted, ...items].map(({ id, name }) => [id, spoken(name)]);
      },
      empty: "Other food or drink",
      first: items[0]?.id,
    },
    portion: { control: (field, group) => portionField(field, group, lines, units) },
    unit: { control: (field, group) => unitField(field, group, items, units) },
  };
}

/**
 * How much of a line, whose label names the unit of the line that is chosen beside it.
 * @param {Field} field
 * @param {Group} group
 * @param {Schemas["LineView"][]} lines
 * @param {import("../words.js").Units} units
 */
function portionField(field, group, lines, units) {
  const amount = numberField(field);
  const label = /** @type {HTMLElement} */ (amount.node.querySelector("label"));
  const choice = group.controls.get("id")?.node.querySelector("select");
  const nameUnit = () => {
    const line = choice && lines[choice.selectedIndex];
    const unit = line && scaleOfLine(line, units).unit;
    label.textContent = unit && unit !== "each" ? `${field.label}, ${plural(unit)}` : field.label;
  };
  choice?.addEventListener("change", nameUnit);
  nameUnit();
  return amount;
}

/**
 * The unit of a line, which offers whatever the item beside it can be counted in.
 * @param {Field} field
 * @param {Group} group
 * @param {Schemas["ItemView"][]} items
 * @param {import("../words.js").Units} units
 */
function unitField(field, group, items, units) {
  const item = group.controls.get("item");
  if (!item) return textField(field);
  const node = h("div", { class: "region" });
  const chosen = () => item.read(item.node.dataset.at ?? "");
  /** @param {string | undefined} value */
  const draw = (value) => {
    // Gear may be counted in anything, such as feet of rope.
    const known = items.find((each) => each.id === chosen() && each.id !== "gear");
    const now = { ...field, value: value ?? (known && scaleOf(known.unit, units).unit), required: Boolean(known) };
    const choices =
      known &&
      offeredUnits(known.units, units, now.value).map((unit) => /** @type {[string, string]} */ ([unit, spoken(unit)]));
    const drawn = choices ? selectField(now, choices) : textField(now);
    fill(node, drawn.node);
    return drawn;
  };
  let unit = draw(field.value ?? undefined);
  item.node.addEventListener("change", () => {
    unit = draw(undefined);
    // Goods that the catalogue lacks must be named or described, and the fields for that are folded away.
    if ([undefined, "gear"].includes(chosen())) group.unfold();
  });
  return { node, read: (/** @type {string} */ at) => unit.read(at) };
}
