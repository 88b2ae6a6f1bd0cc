/** The short forms that ask how much of a line, in the party's units. */

import { openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { numberField, selectField, tickField } from "../forms/fields.js";
import { form } from "../forms/form.js";
import { button, note } from "../parts.js";
import { capital } from "../words.js";
import { plural, scaleOfLine } from "./amounts.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { Control } from "../forms/fields.js" */
/** @import { LiveParty } from "../live.js" */
/** @import { Line } from "./line.js" */

/**
 * @typedef {object} AmountQuestion
 * @property {string} title
 * @property {string} verb
 * @property {string} [intro]
 * @property {number} [usual] What the quantity starts as.
 * @property {[string, number] | null} [most] A button's label, and the quantity that it stands for.
 * @property {Record<string, Control | false>} [more] Other fields, by their names in the action.
 * @property {(quantity: number, more: Record<string, any>, isMost: boolean) => Schemas["Action"]} action
 */

/**
 * @param {LiveParty} live
 * @param {Line} line
 * @param {AmountQuestion} question
 */
function askAmount(live, line, { title, verb, intro, usual, most = ["All of it", line.quantity], more = {}, action }) {
  const { units } = live.party;
  const scale = scaleOfLine(line, units);
  const label = line.unit === "each" ? "How many" : capital(plural(scale.unit));
  const amount = numberField({ schema: { minimum: 0 }, label, value: usual, required: true, known: {} });
  const input = /** @type {HTMLInputElement} */ (amount.node.querySelector("input"));
  const fillIn = () => {
    input.value = String(scale.shown(most?.[1] ?? 0));
  };
  const others = Object.entries(more).flatMap(([name, control]) => (control ? [{ name, control }] : []));
  const fields = [
    h("div", { class: "amount" }, amount.node, most && button(most[0], fillIn)),
    others.map(({ control }) => control.node),
  ];
  openDialog(`${title}: ${capital(line.label)}`, (close) => {
    const send = async () => {
      const typed = amount.read("quantity");
      // The figure on view is rounded, and stands for the exact one.
      const isMost = most !== null && typed === scale.shown(most[1]);
      const answers = Object.fromEntries(others.map(({ name, control }) => [name, control.read(name)]));
      await live.play(live.api.act(action(most && isMost ? most[1] : scale.meant(typed), answers, isMost)));
      close();
    };
    const lead = note([`Now: ${line.words.amount}.`, intro].filter(Boolean).join(" "));
    return form([lead, ...fields.flat()], verb, send, { known: live.known, cancel: close });
  });
}

/**
 * @param {string} label
 * @param {[string | null, string][]} choices
 * @param {string | null} [value]
 */
function choose(label, choices, value) {
  return selectField({ schema: {}, label, value, required: true, known: {} }, choices);
}

/** @param {string} label */
function tick(label) {
  return tickField({ schema: {}, label, known: {} });
}

/**
 * Where something can be put.
 * @param {Schemas["PartyView"]} party
 * @returns {[string | null, string][]}
 */
export function packChoices({ members }) {
  const living = members.filter(({ alive }) => alive);
  return [[null, "The common packs"], ...living.map(({ id, name }) => /** @type {[string, string]} */ ([id, name]))];
}

/**
 * @param {LiveParty} live
 * @param {Line} line
 */
export function addMore(live, line) {
  const room = Number(((line.capacity ?? 0) - line.quantity).toFixed(6));
  askAmount(live, line, {
    title: "Add more",
    verb: "Add",
    most: room > 0 ? ["All that fits", room] : null,
    action: (quantity) => ({ type: "add-stock", items: [{ id: line.id, quantity }] }),
  });
}

/**
 * @param {LiveParty} live
 * @param {Line} line
 */
export function askToUse(live, line) {
  askAmount(live, line, {
    title: "Use",
    verb: "Use",
    intro: line.kind === "gear" ? "" : "What is used feeds nobody.",
    usual: 1,
    more: { each_member: live.canPlay && tick("That much for each member") },
    action: (quantity, more) => ({ type: "use-stock", id: line.id, quantity, ...more }),
  });
}

/**
 * @param {LiveParty} live
 * @param {Line} line
 */
export function askToRemove(live, line) {
  askAmount(live, line, {
    title: "Take some away",
    verb: "Take it away",
    intro: "For what was lost or sold. The oldest goes first.",
    more: {
      fate:
        Boolean(line.capacity || line.refills_to) &&
        choose(
          "The containers",
          [
            ["kept", "Are kept: the water was poured out"],
            ["lost", "Are lost too"],
          ],
          line.quantity > 0 ? "kept" : "lost",
        ),
    },
    action: (quantity, { fate }) => ({ type: "remove-stock", id: line.id, quantity, containers: fate === "lost" }),
  });
}

/**
 * @param {LiveParty} live
 * @param {Line} line
 */
export function askToGive(live, line) {
  const takers = packChoices(live.party).filter(([id]) => id !== line.owner);
  askAmount(live, line, {
    title: "Give",
    verb: "Give",
    intro: line.capacity === null ? "" : "With all of it, the containers go too.",
    more: { to: choose("To", takers) },
    action: (quantity, { to }, all) => ({ type: "give", id: line.id, to, quantity: all ? null : quantity }),
  });
}

/**
 * @param {LiveParty} live
 * @param {Line} line
 */
export function askToConsume(live, line) {
  // A member's own link feeds only that member.
  const own = live.session.member;
  const eaters = packChoices(live.party).filter(([id]) => id && (own ? id === own : (line.for?.includes(id) ?? true)));
  const animal = line.kind === "fodder" ? live.party.members.find(({ grazes }) => grazes)?.id : undefined;
  askAmount(live, line, {
    title: "Eat or drink",
    verb: line.kind === "drink" ? "Drink" : "Eat",
    intro: "It counts toward today, and any excess toward tomorrow.",
    usual: 1,
    more: {
      member: choose("Member", eaters, own ?? animal ?? line.owner),
      unmelted: line.item === "snow" && tick("Eaten as it is, unmelted"),
    },
    action: (quantity, { member, unmelted }) => ({ type: "consume", id: line.id, quantity, member, unmelted }),
  });
}

/**
 * @param {LiveParty} live
 * @param {Line} line
 */
export function askToLight(live, line) {
  const schema = { type: "integer", minimum: 0 };
  const lit = numberField({ schema, label: "How many are lit", value: line.lit || 1, required: true, known: {} });
  const relight = tickField({ schema: {}, label: "When one is spent, light another", value: line.relight, known: {} });
  openDialog(`Light: ${capital(line.label)}`, (close) => {
    const send = async () => {
      const wanted = { lit: lit.read("lit"), relight: relight.read("relight") };
      await live.play(live.api.act({ type: "light", id: line.id, ...wanted }));
      close();
    };
    const intro = note("They burn hour by hour, until they are spent or you put them out.");
    return form([intro, lit.node, relight.node], "Light", send, { cancel: close });
  });
}
