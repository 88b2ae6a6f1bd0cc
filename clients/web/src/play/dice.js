/** The table's own dice: whether it rolls them, and asking for each roll by name. */

import { openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { control, Fault, textField } from "../forms/fields.js";
import { form } from "../forms/form.js";
import { button, Cancelled, note, row } from "../parts.js";
import { computed } from "../regions.js";
import { capital, signed } from "../words.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { LiveParty } from "../live.js" */

/** @param {LiveParty} live */
function storageKey(live) {
  return `waterskin table dice ${live.party.id}`;
}

/** @param {LiveParty} live */
function usesOwnDice(live) {
  return live.canPlay && localStorage.getItem(storageKey(live)) !== null;
}

/**
 * @param {LiveParty} live
 * @returns {import("../requests.js").Roller}
 */
export function tableRoller(live) {
  return {
    rollsFor(type) {
      const { ruleset, kind, parts } = live.rules;
      const rolls = [ruleset, kind, ...Object.values(parts)].some(({ actions }) => actions[type]?.["x-rolls"]);
      return usesOwnDice(live) && rolls;
    },
    ask: (roll) => askForRoll(roll, live.party.members.find(({ id }) => id === roll.member)?.name),
  };
}

/**
 * This browser remembers the choice for each party.
 * @param {LiveParty} live
 */
export function diceSwitch(live) {
  const draw = () => {
    const checked = computed(() => usesOwnDice(live));
    const onchange = () => {
      if (checked) localStorage.removeItem(storageKey(live));
      else localStorage.setItem(storageKey(live), "on");
      live.redraw();
    };
    const box = h("input", { type: "checkbox", name: "table-dice", "data-saved": true, checked, onchange });
    return h("label", {}, box, "We roll our own dice");
  };
  return live.region(draw, h("div", { class: "ticks own-dice" }));
}

/**
 * @param {Schemas["NeededRoll"]} roll
 * @param {string} [name] Of who rolls.
 * @returns {Promise<(number | null)[] | null>}
 */
function askForRoll({ text, dice, bonus }, name) {
  const [count, sides] = dice.split("d").map(Number);
  const title = `${capital(name ? `${name}, ${text}` : text)}: roll ${dice}`;
  const fields = Array.from({ length: count }, (_, index) => faceField(count > 1 ? `Die ${index + 1}` : "Die", sides));
  const how = `Type what ${count > 1 ? "each die" : "the die"} shows.${bonus ? ` Waterskin adds the ${signed(bonus)}.` : ""}`;
  return new Promise((resolve, reject) => {
    const dialog = openDialog(title, (close) => {
      /** @param {(number | null)[] | null} faces */
      const answer = (faces) => {
        resolve(faces);
        close();
      };
      const leave = row(
        button("Let Waterskin roll this one", () => answer([null]), { class: "small" }),
        button("Let it roll all the rest", () => answer(null), { class: "small" }),
      );
      const inputs = h("div", { class: "fields map" }, ...fields.map(({ node }) => node));
      const use = () => answer(fields.map((field, index) => field.read(`faces[${index}]`)));
      return form([note(how), inputs, leave], "Use this roll", use, { cancel: close });
    });
    dialog.addEventListener("close", () => reject(new Cancelled()));
  });
}

/**
 * @param {string} label
 * @param {number} sides
 */
function faceField(label, sides) {
  const text = textField({ schema: {}, label, required: true, known: {} });
  text.node.querySelector("input")?.setAttribute("inputmode", "numeric");
  return control(text.node, { label }, (at) => {
    const typed = text.read(at);
    // A ten-sided die shows its 10 as "0", and a pair of them show 100 as "00".
    if (/^0+$/.test(typed) && (sides === 10 || (sides === 100 && typed !== "0"))) return sides;
    if (/^\d+$/.test(typed) && Number(typed) >= 1 && Number(typed) <= sides) return Number(typed);
    throw new Fault(at, `A d${sides} shows a number from 1 to ${sides}.`);
  });
}
