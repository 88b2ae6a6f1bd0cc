/** A list within a form whose order matters, such as the legs of a route. */

import { rowList } from "../forms/rows.js";

/** @import { Control } from "../forms/fields.js" */

/**
 * An entry that was never touched reads back exactly as it came, so saving the list leaves it alone.
 * @param {string} noun
 * @param {any[]} values
 * @param {(value: any, isNew: boolean) => Control} controlFor
 */
export function entryList(noun, values, controlFor) {
  /**
   * @param {any} value
   * @param {boolean} isNew
   * @returns {Control}
   */
  const make = (value, isNew) => {
    const { node, read } = controlFor(value, isNew);
    let touched = isNew;
    node.addEventListener("input", () => {
      touched = true;
    });
    return {
      node,
      read(at) {
        // It is read in any case, because that tells its fields where a refusal should be shown.
        const typed = read(at);
        return touched ? typed : value;
      },
    };
  };
  const first = values.map((value) => make(value, false));
  const list = rowList(first, { noun, ordered: true });
  return {
    node: list.node,
    add: (/** @type {any} */ value) => list.add(make(value, true)),
    read: (/** @type {string} */ at) => list.all().map((each, index) => each.read(`${at}[${index}]`)),
  };
}
