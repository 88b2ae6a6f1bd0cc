/** A box for members, one to a line, which shows how the server read each. */

import { fill, h } from "../dom.js";
import { textField } from "../forms/fields.js";
import { note } from "../parts.js";

/** @import { Schemas, Waterskin } from "../../../js/src/index.js" */

const PAUSE_MS = 200;

/**
 * @param {Waterskin} server
 * @param {() => { ruleset: string, options?: unknown }} rules Asked at each reading. Call `refresh` when they change.
 */
export function pastedMembers(server, rules) {
  const box = textField({ schema: { "x-long": true }, label: "Members, one to a line", known: {} });
  const input = /** @type {HTMLTextAreaElement} */ (box.node.querySelector("textarea"));
  input.placeholder = "Ayla, Con 14, Wis 16\nBren 12\n2 mules\n40 sailors";
  input.rows = 5;
  const rows = h("ul", { class: "readings", "aria-label": "How each was read", "aria-live": "polite" });
  let [timer, answered] = [0, ""];
  /** @type {Schemas["ReadMember"][]} */
  let lines = [];
  const question = () => JSON.stringify({ ...rules(), text: input.value });

  /** @returns {Promise<void>} */
  const update = async () => {
    clearTimeout(timer);
    const asked = question();
    if (asked === answered) return;
    const answer = input.value.trim() ? await server.calculate("members/read", JSON.parse(asked)) : { lines: [] };
    if (asked !== question()) return update();
    [lines, answered] = [answer.lines, asked];
    fill(rows, lines.map(readingRow));
  };
  const refresh = () => {
    clearTimeout(timer);
    // If this fails, sending the form tries again and says why.
    timer = window.setTimeout(() => update().catch(() => {}), PAUSE_MS);
  };
  input.addEventListener("input", refresh);

  return {
    node: h("div", { class: "group" }, box.node, rows),
    refresh,
    /**
     * The new members, ready to send. It rejects while a line can't be read, so that nobody is left out.
     * @returns {Promise<any[]>}
     */
    async read() {
      await update();
      const unread = lines.find(({ member }) => !member);
      if (unread) throw new Error(`Mend or remove the line "${unread.typed}". ${unread.text}`);
      return lines.map(({ member }) => member);
    },
  };
}

/** @param {Schemas["ReadMember"]} line */
function readingRow({ typed, text, member }) {
  if (member) return h("li", {}, text);
  return h("li", {}, h("div", {}, h("strong", {}, `Can't be read: ${typed}`), note(text)));
}
