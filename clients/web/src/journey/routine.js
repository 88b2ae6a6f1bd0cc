/** The editor for the standing orders. */

import { fill, h } from "../dom.js";
import { build } from "../forms/build.js";
import { Fault } from "../forms/fields.js";
import { button, fold, row } from "../parts.js";
import { called, chosenFields, openEditor } from "./editing.js";
import { entryList } from "./entries.js";
import { actionControl, testsControl } from "./order-fields.js";
import { orderActions, orderInWords, orderName, readyMadeOrders } from "./orders.js";

/** @import { Control, Known } from "../forms/fields.js" */
/** @import { LiveParty } from "../live.js" */

/**
 * @param {LiveParty} live
 * @param {import("./editing.js").Editing} [editing]
 */
export function editRoutine(live, editing = {}) {
  const { known } = live;
  const values = editing.value ?? live.party.routine ?? [];
  const orders = entryList("order", values, (order, isNew) => orderControl(live, order, isNew, known));
  const lacking = h("p", { class: "fault", role: "status" });
  const offers = [...readyMadeOrders(live), { order: { do: { type: "note" } } }].map(({ order, lacks }) => {
    let alike = values.filter((/** @type {any} */ each) => each.do.type === order.do.type).length;
    const add = () => {
      fill(lacking, lacks);
      // On a phone, the reason would be hidden behind the dialog's buttons.
      if (lacks) lacking.scrollIntoView({ block: "center" });
      else orders.add(forNextMember(live, order, alike++));
    };
    return button(order.name ?? "Something else", add, { class: "small" });
  });
  openEditor(live, editing, {
    part: "routine",
    title: "The routine",
    intro: "What the party does by itself as the days pass. Orders for the same hour run from the top.",
    content: [orders.node, h("fieldset", {}, h("legend", {}, "Add an order"), row(offers), lacking)],
    read: () => orders.read("routine"),
  });
}

/**
 * Each press of an order that needs a member gives it to the next one, so four presses send four out to forage.
 * @param {LiveParty} live
 * @param {any} order
 * @param {number} alike How many such orders there are already.
 */
function forNextMember(live, order, alike) {
  if (!orderActions(live)[order.do.type].required.includes("member")) return order;
  const able = live.party.members.filter((member) => member.alive && !member.animal);
  return { ...order, do: { ...order.do, member: able[alike % able.length]?.id } };
}

/**
 * An order in words, which unfolds to its fields. A new one starts unfolded if there is a choice to make.
 * @param {LiveParty} live
 * @param {any} order
 * @param {boolean} isNew
 * @param {Known} known
 * @returns {Control}
 */
function orderControl(live, order, isNew, known) {
  const whole = live.rules.parts.routine.actions["set-routine"].properties.routine.items;
  const timing = chosenFields(whole, {
    at: called("At hour", "From 0 to 23."),
    every_days: called("Days apart", "1 is every day."),
    name: called("Call it"),
  });
  const when = build({ schema: timing, label: "", value: order, known });
  const tests = testsControl(live, order.if, known);
  const action = actionControl(live, "Do this", order.do, known, true);
  const otherwise = actionControl(live, "Do this instead", order.else, known, false);
  /** @param {string} at */
  const read = (at) => {
    const only = tests.read(`${at}.if`);
    return { ...when.read(at), if: only, do: action.read(`${at}.do`), else: otherwise.read(`${at}.else`) };
  };
  const summary = h("summary");
  const describe = () => {
    let now = order;
    try {
      now = read("");
    } catch (error) {
      // The words stay as they were until the fields make sense.
      if (!(error instanceof Fault)) throw error;
      if (summary.hasChildNodes()) return;
    }
    fill(summary, h("strong", {}, orderName(live, now)), h("span", { class: "note" }, orderInWords(live, now)));
  };
  describe();
  const parts = [action.node, when.node, fold("Only if", tests.node), fold("If it can't be done", otherwise.node)];
  const open = isNew && (!order.if || "member" in order.do);
  const node = h("details", { class: "order", open, oninput: describe, onchange: describe }, summary, parts);
  return { node, read };
}
