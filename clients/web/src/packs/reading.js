/** Having the server read the names in a field, as they are typed. */

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { LiveParty } from "../live.js" */

/** @typedef {Omit<Schemas["ReadName"], "line"> & { line: Record<string, any> }} Reading */

const PAUSE_MS = 200;
const MOST_NAMES = 200;
const LONGEST_NAME = 200;

/**
 * Returns a function for the form to wait on before it sends. That one rejects if the names can't be read.
 * @param {LiveParty} live
 * @param {HTMLInputElement | HTMLTextAreaElement} input One name to a line.
 * @param {(readings: Reading[]) => void} show
 */
export function reader(live, input, show) {
  let [timer, shown] = [0, ""];
  /** @returns {Promise<void>} */
  const read = async () => {
    clearTimeout(timer);
    const text = input.value;
    if (text === shown) return;
    const names = text
      .split("\n")
      .map((line) => line.trim())
      .filter((line) => /[\p{L}\p{N}]/u.test(line));
    if (names.length > MOST_NAMES) throw new Error(`That is over ${MOST_NAMES} things. Take it in steps.`);
    if (names.some((name) => name.length > LONGEST_NAME)) throw new Error("A line is too long. Put one thing on each.");
    const question = { names, units: live.party.units };
    const readings = names.length > 0 ? (await live.session.server.calculate("stock/read", question)).names : [];
    if (text !== input.value) return read();
    if (text !== shown) show(readings);
    shown = text;
  };
  input.addEventListener("input", () => {
    clearTimeout(timer);
    // If this fails, sending the form tries again and says why.
    timer = window.setTimeout(() => read().catch(() => {}), PAUSE_MS);
  });
  return read;
}
