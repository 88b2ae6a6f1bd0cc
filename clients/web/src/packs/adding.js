/** Adding something to the packs: what it is called, what it is, and how much. */

import { openDialog } from "../dialogs.js";
import { fill, h, newId } from "../dom.js";
import { build } from "../forms/build.js";
import { fieldset, numberField, selectField, textField } from "../forms/fields.js";
import { form } from "../forms/form.js";
import { hinted, without } from "../forms/schema.js";
import { inUnits } from "../forms/units.js";
import { note } from "../parts.js";
import { capital, counted } from "../words.js";
import { offeredUnits, plural, scaleOf } from "./amounts.js";
import { needlessFields } from "./line.js";
import { packChoices } from "./questions.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { Control } from "../forms/fields.js" */
/** @import { LiveParty } from "../live.js" */

/** @typedef {Schemas["ItemView"]} Item */
/** @typedef {{ item: Item, unit: string | null }} Usual */
/** @typedef {"food" | "drink" | "gear"} Kind */

/** @type {Record<Kind, { label: string, item: string, intro: string }>} What stands in for a thing with no entry. */
const KINDS = {
  food: { label: "Food", item: "ration", intro: "It will be eaten. A ration feeds one person for a day." },
  drink: { label: "Drink", item: "water", intro: "It will be drunk, and is as good as water." },
  gear: { label: "Gear", item: "gear", intro: "It is carried, and never eaten or drunk." },
};
const ASKED_FIRST = ["item", "name", "quantity", "unit", "owner", "capacity", "lit", "weight_lb"];

/**
 * What "Torches" and "torch" have in common.
 * @param {string} name
 */
function stem(name) {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.map((word) => word.replace(/e?s$|e$/, "")).join(" ");
}

/**
 * The catalogue, by every name that its items go by.
 * @param {Item[]} items
 * @returns {Map<string, Usual>}
 */
function byName(items) {
  const names = items.flatMap((item) =>
    [{ name: item.name, unit: null }, ...item.other_names].map(({ name, unit }) => ({ name, item, unit })),
  );
  return new Map(names.filter(({ item }) => item.id !== "gear").map(({ name, ...usual }) => [name, usual]));
}

/** @param {LiveParty} live */
export function askToAdd(live) {
  const usuals = byName(live.rules.items);
  const byStem = new Map([...usuals].map(([name, usual]) => [stem(name), usual]));
  const schema = { maxLength: 200 };
  const name = textField({ schema, label: "What", required: true, known: {} });
  const input = /** @type {HTMLInputElement} */ (name.node.querySelector("input"));
  const options = [...usuals.keys()].map((value) => h("option", { value }));
  const suggestions = h("datalist", { id: newId() }, options);
  input.setAttribute("list", suggestions.id);
  input.placeholder = "Rations, waterskins, torches, a canoe…";
  const quantity = numberField({ schema: { minimum: 0 }, label: "Quantity", required: true, known: {} });
  const owner = selectField({ schema: {}, label: "Carried in", required: true, known: {} }, packChoices(live.party));
  owner.node.classList.add("wide");

  /** @type {Usual | undefined} */
  let usual;
  /** @type {Kind | undefined} */
  let kind;
  /** @type {ReturnType<typeof particulars> | undefined} */
  let asked;
  const [about, beside, below] = [0, 1, 2].map(() => h("div", { class: "region" }));
  const kinds = kindSwitch((chosen) => {
    kind = chosen;
    draw();
  });
  const draw = () => {
    const item = usual?.item ?? live.rules.items.find(({ id }) => kind && id === KINDS[kind].item);
    asked = item && particulars(live, item, usual);
    kinds.hidden = Boolean(usual) || !input.value.trim();
    fill(about, usual ? note(described(usual.item)) : kind && !kinds.hidden && note(KINDS[kind].intro));
    fill(beside, asked?.beside);
    fill(below, asked?.below);
  };
  input.addEventListener("input", () => {
    const now = byStem.get(stem(input.value));
    // Drawing again would wipe what has been typed below.
    if (now === usual && kinds.hidden === (Boolean(now) || !input.value.trim())) return;
    usual = now;
    draw();
  });
  draw();

  openDialog("Add supplies", (close) => {
    const send = async () => {
      const typed = name.read("name");
      if (!asked) throw new Error("Say whether it is food, drink or gear.");
      const line = { ...asked.read(quantity.read("quantity")), owner: owner.read("owner") };
      await live.play(
        live.api.act({ type: "add-stock", top_up: true, items: [usual ? line : { ...line, name: typed }] }),
      );
      close();
    };
    const fields = h("div", { class: "fields" }, quantity.node, beside, owner.node);
    return form([name.node, suggestions, kinds, about, fields, below], "Add", send, {
      known: live.known,
      cancel: close,
    });
  });
}

/** @param {(kind: Kind) => void} choose */
function kindSwitch(choose) {
  const name = newId();
  const radios = Object.entries(KINDS).map(([kind, { label }]) => {
    const onchange = () => choose(/** @type {Kind} */ (kind));
    return h("label", {}, h("input", { type: "radio", name, onchange }), label);
  });
  return h("div", {}, fieldset({ label: "What is it?" }, h("div", { class: "switch" }, radios)));
}

/** @param {Item} item */
function described({ kind, keeps_days, burn_hours }) {
  if (kind === "fodder") return "Food for animals that graze. A ration feeds one of them for a day.";
  const more = keeps_days
    ? `keeps for ${counted(keeps_days, "day")}`
    : burn_hours && `burns for ${counted(burn_hours, "hour")}`;
  return `${KINDS[kind].label}${more ? `, which ${more}` : ""}.`;
}

/**
 * The fields that depend on what is being added.
 * @param {LiveParty} live
 * @param {Item} item
 * @param {Usual} [usual] If it is absent, the item only stands in for something that the catalogue lacks.
 */
function particulars(live, item, usual) {
  const { units } = live.party;
  const first = scaleOf(usual?.unit ?? item.unit, units).unit;
  const countable = item.unit === "each" ? [] : item.units.filter((each) => !usual || each !== "each");
  /** @type {[string, string][]} */
  const choices = offeredUnits(countable, units, first).map((each) => [
    each,
    each === "each" ? "Pieces" : capital(plural(each)),
  ]);
  const unitField = { schema: {}, label: "Counted in", value: first, required: true, known: {} };
  const unit = countable.length > 1 ? selectField(unitField, choices) : undefined;
  const all = inUnits(live.rules.kind.actions["add-stock"].properties.items.items, units);
  const { weight_lb: schema } = all.properties;
  const weight = item.id === "gear" ? numberField({ schema, label: schema["x-label"], known: {} }) : undefined;
  const containers = usual && item.id === "water" ? containersField(usual) : undefined;
  const rest = hinted(without(all, ...ASKED_FIRST, ...needlessFields(item.kind, item.id)), () => ({ "x-rare": true }));
  const details = build({ schema: { ...rest, required: [], "x-more": "Details" }, label: "", known: live.known });
  return {
    beside: [unit?.node, weight?.node],
    below: [containers?.node, details.node],
    /** @param {number} quantity */
    read(quantity) {
      const counting = unit?.read("unit") ?? item.unit;
      // Other food that is weighed is plain food, and not rations in their wrapping.
      const id = !usual && item.id === "ration" && !["ration", "each"].includes(counting) ? "food" : item.id;
      const filled = containers?.read("capacity") ?? "none";
      return {
        ...details.read(""),
        item: id,
        unit: counting,
        quantity: filled === "empty" ? 0 : quantity,
        ...(filled !== "none" && { capacity: quantity }),
        weight_lb: weight?.read("weight_lb"),
      };
    },
  };
}

/**
 * @param {Usual} usual A name such as “waterskins” gives the unit, and then the containers are meant too.
 * @returns {Control}
 */
function containersField({ unit }) {
  const note = "Once the party has containers, they can be refilled, and water that they can't hold is lost.";
  return selectField(
    { schema: {}, label: "Containers", note, value: unit ? "full" : "none", required: true, known: {} },
    [
      ["full", "New containers, full"],
      ["empty", "New containers, empty"],
      ["none", "No new containers"],
    ],
  );
}
