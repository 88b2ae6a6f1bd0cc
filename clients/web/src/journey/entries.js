/** A list within a form whose order matters, such as the legs of a route. */

import { h } from "../dom.js";
import { button } from "../parts.js";

/** @import { Control } from "../forms/fields.js" */

/**
 * An entry that was never touched reads back exactly as it came, so saving the list leaves it alone.
 * @param {string} noun
 * @param {any[]} values
 * @param {(value: any, isNew: boolean) => Control} controlFor
 */
export function entryList(noun, values, controlFor) {
  const node = h("div", { class: "entries ordered" });
  /** @type {WeakMap<Element, Control["read"]>} */
  const readers = new WeakMap();
  /**
   * @param {any} value
   * @param {boolean} isNew
   */
  const append = (value, isNew) => {
    const made = controlFor(value, isNew);
    let touched = isNew;
    const oninput = () => {
      touched = true;
    };
    const moveUp = () => {
      entry.previousElementSibling?.before(entry);
      up.focus();
    };
    const remove = () => {
      entry.remove();
      /** @type {HTMLElement | null} */ (node.nextElementSibling?.querySelector("button") ?? null)?.focus();
    };
    const up = button("↑", moveUp, { class: "quiet cross up", "aria-label": `Move this ${noun} up` });
    const cross = button("×", remove, { class: "quiet cross", "aria-label": `Remove this ${noun}` });
    const entry = h("div", { oninput }, made.node, h("div", {}, cross, up));
    readers.set(entry, (at) => {
      // It is read in any case, because that tells its fields where a refusal should be shown.
      const read = made.read(at);
      return touched ? read : value;
    });
    node.append(entry);
    return entry;
  };
  for (const value of values) append(value, false);
  return {
    node,
    /** @param {any} value */
    add(value) {
      const entry = append(value, true);
      entry.scrollIntoView({ block: "nearest" });
      /** @type {HTMLElement} */ (entry.querySelector("summary, input")).focus();
    },
    /** @param {string} at */
    read: (at) => [...node.children].map((entry, index) => readers.get(entry)?.(`${at}[${index}]`)),
  };
}
