/** Adding something to the packs: what it is called, what it is, and how much. */

import { closingButton, openDialog } from "../dialogs.js";
import { fill, h, newId } from "../dom.js";
import { build } from "../forms/build.js";
import { fieldset, numberField, selectField, textField } from "../forms/fields.js";
import { form } from "../forms/form.js";
import { hinted, without } from "../forms/schema.js";
import { inUnits } from "../forms/units.js";
import { note, row } from "../parts.js";
import { capital, counted } from "../words.js";
import { offeredUnits, plural, scaleOf } from "./amounts.js";
import { needlessFields } from "./line.js";
import { askForList } from "./pasting.js";
import { packChoices } from "./questions.js";
import { reader } from "./reading.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { Control } from "../forms/fields.js" */
/** @import { LiveParty } from "../live.js" */
/** @import { Reading } from "./reading.js" */

/** @typedef {Schemas["ItemView"]} Item */
/** @typedef {"food" | "drink" | "gear"} Kind */

/** @type {Record<Kind, { label: string, item: string, intro: string }>} What stands in for a thing with no entry. */
const KINDS = {
  food: { label: "Food", item: "ration", intro: "It will be eaten. A ration feeds one person for a day." },
  drink: { label: "Drink", item: "water", intro: "It will be drunk, and is as good as water." },
  gear: { label: "Gear", item: "gear", intro: "It is carried, and never eaten or drunk." },
};
const ASKED_FIRST = ["item", "name", "quantity", "unit", "owner", "capacity", "lit", "weight_lb"];

/** @param {LiveParty} live */
export function askToAdd(live) {
  const names = live.rules.items
    .filter(({ id }) => id !== "gear")
    .flatMap((item) => [item, ...item.other_names].map(({ name }) => name));
  const schema = { maxLength: 200 };
  const name = textField({ schema, label: "What", required: true, known: {} });
  const input = /** @type {HTMLInputElement} */ (name.node.querySelector("input"));
  const options = names.map((value) => h("option", { value }));
  const suggestions = h("datalist", { id: newId() }, options);
  input.setAttribute("list", suggestions.id);
  input.placeholder = "Rations, waterskins, torches, a canoe…";
  const quantity = numberField({ schema: { minimum: 0 }, label: "Quantity", required: true, known: {} });
  const count = /** @type {HTMLInputElement} */ (quantity.node.querySelector("input"));
  const owner = selectField({ schema: {}, label: "Carried in", required: true, known: {} }, packChoices(live.party));
  owner.node.classList.add("wide");

  /** @type {Reading | undefined} */
  let reading;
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
    const id = reading?.known ? reading.line.item : reading && kind && KINDS[kind].item;
    const item = live.rules.items.find((each) => each.id === id);
    asked = item && particulars(live, item, reading?.known ? reading : undefined);
    kinds.hidden = reading?.known ?? true;
    fill(beside, asked?.beside);
    fill(below, asked?.below);
    explain(item);
  };
  /** @param {Item} [item] */
  const explain = (item) => {
    const what = reading?.known ? item && described(item) : reading && kind && KINDS[kind].intro;
    const words = [reading && isCounted(reading) && `Read as ${reading.text}.`, what].filter(Boolean).join(" ");
    fill(about, words && note(words));
  };
  const read = reader(live, input, ([now]) => {
    const was = reading;
    reading = now;
    if (now && isCounted(now)) count.placeholder = "1";
    else count.removeAttribute("placeholder");
    // Drawing again would wipe what has been typed below.
    if (fieldsFor(now) !== fieldsFor(was)) draw();
    else explain(live.rules.items.find(({ id }) => id === now?.line.item));
  });
  draw();

  openDialog("Add supplies", (close) => {
    const send = async () => {
      name.read("name");
      await read();
      if (!(asked && reading)) throw new Error("Say whether it is food, drink or gear.");
      const { known, line: one } = reading;
      const times = isCounted(reading) && !count.value.trim() ? 1 : quantity.read("quantity");
      const line = { ...asked.read(known ? times : times * one.quantity), owner: owner.read("owner") };
      await live.play(
        live.api.act({ type: "add-stock", top_up: true, items: [known ? line : { ...line, name: one.name }] }),
      );
      close();
    };
    const fields = h("div", { class: "fields" }, quantity.node, beside, owner.node);
    const content = [
      name.node,
      suggestions,
      kinds,
      about,
      fields,
      below,
      row(closingButton(close, "Paste a list", () => askForList(live))),
    ];
    return form(content, "Add", send, { known: live.known, cancel: close });
  });
}

/**
 * Whether the name says how much there is, as "Torches (6)" does.
 * @param {Reading} reading
 */
function isCounted({ line }) {
  return line.quantity !== 1;
}

/**
 * Names that ask the same questions have the same key.
 * @param {Reading} [reading]
 */
function fieldsFor(reading) {
  return reading?.known
    ? `${reading.line.item} ${reading.line.unit} ${isCounted(reading) && reading.typed}`
    : Boolean(reading);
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
function described({ kind, keeps_days }) {
  if (kind === "fodder") return "Food for animals that graze. A ration feeds one of them for a day.";
  return `${KINDS[kind].label}${keeps_days ? `, which keeps for ${counted(keeps_days, "day")}` : ""}.`;
}

/**
 * The fields that depend on what is being added.
 * @param {LiveParty} live
 * @param {Item} item
 * @param {Reading} [usual] If it is absent, the item only stands in for something that the catalogue lacks.
 */
function particulars(live, item, usual) {
  const { units } = live.party;
  const withCount = usual && isCounted(usual) ? usual : undefined;
  const first = scaleOf(usual?.line.unit ?? item.unit, units).unit;
  const countable =
    withCount || ["each", "set"].includes(item.unit) ? [] : item.units.filter((each) => !usual || each !== "each");
  /** @type {[string, string][]} */
  const choices = offeredUnits(countable, units, first).map((each) => [
    each,
    each === "each" ? "Pieces" : capital(plural(each)),
  ]);
  const unitField = { schema: {}, label: "Counted in", value: first, required: true, known: {} };
  const unit = countable.length > 1 ? selectField(unitField, choices) : undefined;
  const all = inUnits(live.rules.kind.actions["add-stock"].properties.items.items, units);
  const { weight_lb: schema } = all.properties;
  const weight =
    item.kind === "gear" && !withCount ? numberField({ schema, label: schema["x-label"], known: {} }) : undefined;
  const containers = usual && !withCount && item.id === "water" ? containersField() : undefined;
  const rest = hinted(without(all, ...ASKED_FIRST, ...needlessFields(item.kind, item.id)), () => ({ "x-rare": true }));
  const details = build({ schema: { ...rest, required: [], "x-more": "Details" }, label: "", known: live.known });
  return {
    beside: [unit?.node, weight?.node],
    below: [containers?.node, details.node],
    /** @param {number} quantity */
    read(quantity) {
      // The server reads the name again, and multiplies.
      if (withCount) return { ...details.read(""), item: withCount.typed, quantity };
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

/** @returns {Control} */
function containersField() {
  return selectField({ schema: {}, label: "Containers", value: "none", required: true, known: {} }, [
    ["none", "Any empty ones are filled first"],
    ["full", "New containers, full"],
    ["empty", "New containers, empty"],
  ]);
}
