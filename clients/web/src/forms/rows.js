/** A list within a form, whose rows can be added, removed and perhaps moved. */

import { h } from "../dom.js";
import { button } from "../parts.js";

/**
 * It tells of each change as a field does, with an `input` event. Whatever adds to it should stand right after it.
 * @template {{ node: HTMLElement }} Row
 * @param {Row[]} first
 * @param {{ noun?: string, ordered?: boolean }} [more]
 */
export function rowList(first, { noun = "", ordered } = {}) {
  const node = h("div", { class: "entries" });
  /** @type {WeakMap<Element, Row>} */
  const rows = new WeakMap();
  const changed = () => node.dispatchEvent(new Event("input", { bubbles: true }));
  /** @param {Row} row */
  const append = (row) => {
    const raise = () => {
      entry.previousElementSibling?.before(entry);
      up.focus();
      changed();
    };
    const remove = () => {
      entry.remove();
      node.nextElementSibling?.querySelector("button")?.focus();
      changed();
    };
    const up = button("↑", raise, { class: "quiet cross up", "aria-label": `Move this ${noun} up` });
    const cross = button("×", remove, { class: "quiet cross", "aria-label": `Remove this ${noun}`.trim() });
    const entry = h("div", {}, row.node, h("div", { class: "handles" }, cross, ordered && up));
    rows.set(entry, row);
    node.append(entry);
    return entry;
  };
  for (const row of first) append(row);
  return {
    node,
    /** @param {Row} row */
    add(row) {
      const entry = append(row);
      entry.scrollIntoView({ block: "nearest" });
      const opening = entry.querySelector(":scope > details:not([open]) > summary, input, select");
      /** @type {HTMLElement} */ (opening).focus();
      changed();
    },
    all: () => [...node.children].flatMap((entry) => rows.get(entry) ?? []),
  };
}
