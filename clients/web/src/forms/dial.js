/** A choice that takes effect as soon as it is picked. */

import { report } from "../parts.js";
import { selectField } from "./fields.js";

/**
 * @param {{ label: string, value: any, note?: string }} field
 * @param {[any, string][]} choices
 * @param {(value: any) => Promise<unknown>} set If it fails, the choice goes back to what it was.
 */
export function dial(field, choices, set) {
  const { node } = selectField({ ...field, schema: {}, required: true, known: {} }, choices);
  const select = /** @type {HTMLSelectElement} */ (node.querySelector("select"));
  // By its name it gets the focus back once it is drawn again.
  select.name = field.label;
  const first = select.selectedIndex;
  select.addEventListener("change", () =>
    set(choices[select.selectedIndex][0]).catch((error) => {
      select.selectedIndex = first;
      report(error);
    }),
  );
  return node;
}
