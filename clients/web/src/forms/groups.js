/** Choices that belong together, such as a crew's sailors, are offered as one. Each is still within reach. */

import { h } from "../dom.js";
import { fold } from "../parts.js";
import { control, fieldset, selectField, ticksField } from "./fields.js";

/** @import { Choice, Field } from "./fields.js" */

// Fewer than this, such as two mules, are quicker to choose among by name.
const SMALLEST_GROUP = 4;

/**
 * @param {Choice[]} choices
 * @returns {{ single: Choice[], groups: [string, Choice[]][] }}
 */
function sorted(choices) {
  const names = [...new Set(choices.flatMap(([, , group]) => group ?? []))];
  /** @type {[string, Choice[]][]} */
  const all = names.map((name) => [name, choices.filter(([, , group]) => group === name)]);
  const groups = all.filter(([, its]) => its.length >= SMALLEST_GROUP);
  return { single: choices.filter(([, , group]) => !groups.some(([name]) => name === group)), groups };
}

/**
 * Choosing a group means its first, and uncovers a list of the others.
 * @param {Field} field
 * @param {Choice[]} choices
 */
export function oneOfField(field, choices) {
  const { single, groups } = sorted(choices);
  if (groups.length === 0) return selectField(field, choices);
  const lists = groups.map(([name, its]) => {
    const which = selectField({ ...field, label: "Which one", note: undefined, required: true }, its);
    return { which, words: `${name}…`, holds: its.some(([each]) => each === field.value) };
  });
  const value = lists.find(({ holds }) => holds)?.which ?? field.value;
  /** @type {Choice[]} */
  const asOne = lists.map(({ which, words }) => [which, words]);
  const main = selectField({ ...field, value }, [...single, ...asOne]);
  const chosenList = () => lists.find(({ words }) => main.node.querySelector("select")?.value === words)?.which;
  const uncover = () => {
    for (const { which } of lists) which.node.hidden = which !== chosenList();
  };
  main.node.append(...lists.map(({ which }) => which.node));
  main.node.addEventListener("input", uncover);
  uncover();
  return control(main.node, field, (at) => (chosenList() ?? main).read(at));
}

/**
 * @param {Field} field
 * @param {Choice[]} choices
 */
export function someOfField(field, choices) {
  const { single, groups } = sorted(choices);
  if (groups.length === 0) return ticksField(field, choices);
  const bare = { schema: {}, label: "", value: field.value, known: {} };
  const parts = [ticksField(bare, single), ...groups.map(([name, its]) => groupTicks(name, ticksField(bare, its)))];
  const nodes = parts.map(({ node }) => node);
  return control(fieldset(field, nodes), field, (at) => {
    const ticked = parts.flatMap(({ read }) => read(at));
    const chosen = choices.map(([value]) => value).filter((value) => ticked.includes(value));
    return chosen.length > 0 || !(field.required || field.schema.nullable) ? chosen : undefined;
  });
}

/**
 * One tick for them all, and a number for only some. Both work the ticks of each, which are folded away.
 * @param {string} name
 * @param {import("./fields.js").Control} each
 */
function groupTicks(name, each) {
  const boxes = [...each.node.querySelectorAll("input")];
  const ticked = () => boxes.filter((box) => box.checked);
  /** @param {number} wanted Those who are ticked already are the last to lose it. */
  const tick = (wanted) => {
    const order = [...ticked(), ...boxes.filter((box) => !box.checked)];
    for (const [index, box] of order.entries()) box.checked = index < wanted;
  };
  const all = h("input", { type: "checkbox", oninput: () => tick(all.checked ? boxes.length : 0) });
  const limits = { type: "number", min: 0, max: boxes.length, "aria-label": `How many of the ${name}` };
  const count = h("input", { ...limits, oninput: () => tick(count.valueAsNumber) });
  /** @param {Event} [event] */
  const show = (event) => {
    const { length } = ticked();
    Object.assign(all, { checked: length === boxes.length, indeterminate: length > 0 && length < boxes.length });
    if (event?.target !== count) count.value = String(length);
  };
  show();
  const heading = h("div", { class: "ticks" }, h("label", {}, all, name), h("label", {}, count, `of ${boxes.length}`));
  const node = h("div", { class: "several", oninput: show }, heading, fold("Choose them by name", each.node));
  return { node, read: each.read };
}
