/** Dialogs, which ask before they lose what has been typed in them. */

import { controlName, fill, focusOn, h, newId } from "./dom.js";
import { button, note, row } from "./parts.js";

/** @import { Content } from "./dom.js" */

export function frontDialog() {
  return /** @type {HTMLDialogElement | undefined} */ ([...document.querySelectorAll("dialog[open]")].at(-1));
}

/**
 * A button that closes its dialog first, since what it does may open another.
 * @param {() => void} close
 * @param {string} label
 * @param {() => unknown} press
 * @param {Parameters<typeof button>[2]} [attributes]
 */
export function closingButton(close, label, press, attributes = { class: "small" }) {
  const leave = () => {
    close();
    return press();
  };
  return button(label, leave, attributes);
}

/**
 * @param {string} title
 * @param {(close: () => void) => Content} draw
 */
export function openDialog(title, draw) {
  const id = newId();
  const opener = controlName(document.activeElement);
  const dialog = h("dialog", { "aria-labelledby": id });
  const close = () => dialog.close();
  const leave = async () => {
    if (typedIn(dialog) === atFirst || (await agrees(DISCARD))) close();
  };
  // Escape is taken here, because a browser lets a page refuse its own `cancel` only once in a row.
  dialog.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.isComposing) return;
    event.preventDefault();
    leave();
  });
  // A phone's Back button comes this way.
  dialog.addEventListener("cancel", (event) => {
    if (event.target !== dialog || !event.cancelable) return;
    event.preventDefault();
    leave();
  });
  dialog.addEventListener("close", () => {
    dialog.remove();
    // What opened it may have been drawn again since.
    if (document.activeElement === document.body) focusOn(document.body, opener);
  });
  const cross = button("×", leave, { class: "quiet cross", "aria-label": "Close" });
  fill(dialog, h("div", { class: "heading" }, h("h2", { id }, title), cross), draw(close));
  const atFirst = typedIn(dialog);
  document.body.append(dialog);
  dialog.showModal();
  const first = /** @type {HTMLElement | null} */ (dialog.querySelector("input, select, textarea, [autofocus]"));
  first?.focus();
  // Or typing 1 before a ready-made 0 would give 10.
  if (first instanceof HTMLInputElement && first.matches(".number")) first.select();
  return dialog;
}

/**
 * All that its form holds. A field that is marked `data-saved` takes effect at once, and so can't be lost.
 * @param {HTMLDialogElement} dialog
 */
function typedIn(dialog) {
  const fields = /** @type {NodeListOf<HTMLInputElement>} */ (
    dialog.querySelectorAll("form :is(input, select, textarea):not([data-saved])")
  );
  return JSON.stringify([...fields].map(({ value, checked }) => [value, checked]));
}

/** @typedef {{ title: string, intro?: string, yes: string, no: string }} YesOrNo */

/** @type {YesOrNo} */
const DISCARD = { title: "Discard what you entered?", yes: "Discard", no: "Keep editing" };

/**
 * Enter and Escape both answer no.
 * @param {YesOrNo} question
 * @returns {Promise<boolean>}
 */
export function agrees({ title, intro, yes, no }) {
  return new Promise((resolve) => {
    let agreed = false;
    const dialog = openDialog(title, (close) => {
      const agree = () => {
        agreed = true;
        close();
      };
      return [intro && note(intro), row(button(no, close, { class: "primary", autofocus: true }), button(yes, agree))];
    });
    dialog.addEventListener("close", () => resolve(agreed));
  });
}
