/** One line of the packs: its row in a list, and the dialog with all that can be done to it. */

import { closingButton, openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { without } from "../forms/schema.js";
import { button, note, row } from "../parts.js";
import { actionButton } from "../play/actions.js";
import { linesOf } from "../rules.js";
import { capital, weight } from "../words.js";
import { addMore, askToConsume, askToGive, askToLight, askToRemove, askToUse } from "./questions.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { LiveParty } from "../live.js" */

/** @typedef {Schemas["LineView"]} Line */
/** @typedef {(type: string, line: Line) => boolean} May Whether to offer an action. The server has the last word. */

const NOURISHMENT = ["food_days", "pounds", "calories", "pints"];
const LANTERNS = ["lantern", "lamp"];
const FOR_GEAR = ["lit", "relight", "burn_hours", "catches", "catches_at_most"];

/**
 * The fields of a line that mean nothing for its kind.
 * @param {Line["kind"]} kind
 * @param {string | null} item
 */
export function needlessFields(kind, item) {
  const others = kind === "gear" ? [...NOURISHMENT, "for", "reserved", "tainted"] : FOR_GEAR;
  return item === "water" ? others : [...others, "capacity", "refills_to"];
}

/** @param {Line} line */
export function canRefill({ capacity, refills_to, tainted, quantity }) {
  return (capacity ?? (tainted ? 0 : (refills_to ?? 0))) > quantity;
}

/**
 * @param {LiveParty} live
 * @param {Line} line
 * @param {May} may
 */
export function lineRow(live, line, may) {
  const label = capital(line.label);
  const opener = {
    class: "opener",
    "aria-haspopup": "dialog",
    "aria-label": line.owner && `${label}, ${nameOf(live, line.owner)}'s`,
  };
  const name =
    offers(live, line, may).length > 0 ? button(label, () => openLine(live, line, may), opener) : h("span", {}, label);
  const remarks = capital(line.words.remarks.join(" · "));
  return h(
    "li",
    { class: line.lit > 0 && "lit" },
    h("div", {}, name, remarks && note(remarks)),
    quickButton(live, line, may),
    h("strong", {}, line.words.amount),
  );
}

/**
 * @param {LiveParty} live
 * @param {string} id
 */
function nameOf({ party }, id) {
  return party.members.find((member) => member.id === id)?.name ?? "Somebody";
}

/**
 * Whether all whom a line was kept for have left or died.
 * @param {LiveParty} live
 * @param {Line} line
 */
function isForNobody({ party }, line) {
  return line.for?.every((id) => !party.members.some((member) => member.id === id && member.alive)) ?? false;
}

/**
 * The one thing that a line may need at a single press.
 * @param {LiveParty} live
 * @param {Line} line
 * @param {May} may
 */
function quickButton(live, line, may) {
  const { id, lit, quantity } = line;
  const about = `${line.label}${line.owner ? `, ${nameOf(live, line.owner)}'s` : ""}`;
  /**
   * @param {string} label
   * @param {Schemas["Action"]} action
   */
  const press = (label, action) =>
    may(action.type, line) &&
    button(label, () => live.play(live.api.act(action)), { class: "small", "aria-label": `${label}: ${about}` });
  if (quantity === 0) return null;
  if (isForNobody(live, line)) return press("Free it", { type: "edit-stock", id, for: null });
  // With a lantern in the packs, it is the lantern that one lights.
  if (
    line.item === "lamp-oil" &&
    !lit &&
    linesOf(live.party)?.some((each) => LANTERNS.includes(each.item ?? "") && each.quantity > 0)
  )
    return null;
  return line.burn_hours ? press(lit ? "Put out" : "Light", { type: "light", id, lit: lit ? 0 : 1 }) : null;
}

/**
 * What can be done to a line as it stands, each with its button's label.
 * @param {LiveParty} live
 * @param {Line} line
 * @param {May} may
 */
function offers(live, line, may) {
  const some = line.quantity > 0;
  const room = (line.capacity ?? 0) > line.quantity;
  const inVessels = line.capacity !== null && live.rules.kind.tables.vessels.includes(line.unit);
  const refill = () => live.play(live.api.act({ type: "refill", id: line.id }));
  /** @type {[string, string, boolean, (live: LiveParty, line: Line) => unknown][]} */
  const all = [
    ["refill", "Refill", canRefill(line), refill],
    ["add-stock", "Add more", line.capacity === null || room || inVessels, addMore],
    ["consume", "Eat or drink", some && line.kind !== "gear", askToConsume],
    ["use-stock", "Use", some, askToUse],
    ["light", "Light several, or keep one lit", some && Boolean(line.burn_hours), askToLight],
    ["give", "Give", some || room, askToGive],
    ["remove-stock", "Take some away", some || room, askToRemove],
  ];
  return all.filter(([type, , possible]) => possible && may(type, line));
}

/**
 * @param {LiveParty} live
 * @param {Line} line
 * @param {May} may
 */
function openLine(live, line, may) {
  const name = capital(line.label);
  const find = () => linesOf(live.party)?.find(({ id }) => id === line.id);
  openDialog(name, (close) =>
    live.region(() => {
      const now = find();
      if (!now) return h("p", {}, "It is no longer in the packs.");
      const { units } = live.party;
      const where = now.owner ? `Carried by ${nameOf(live, now.owner)}` : "In the common packs";
      const pounds = now.weight_lb * now.quantity;
      const buttons = offers(live, now, may).map(([, label, , act]) =>
        closingButton(close, label, () => act(live, now)),
      );
      const schema = without(live.rules.kind.actions["edit-stock"], ...needlessFields(now.kind, now.item));
      const edit =
        may("edit-stock", now) &&
        actionButton(live, { type: "edit-stock", schema }, { ref: "line", id: now.id, name, now }, close);
      return [
        h("p", {}, [now.words.amount, ...now.words.remarks].join(" · ")),
        note([where, pounds > 0 && weight(pounds, units)].filter(Boolean).join(" · ")),
        row(buttons, edit),
      ];
    }),
  );
}
