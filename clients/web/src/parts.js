/** The pieces that every screen is made of. */

import { fill, h, newId } from "./dom.js";
import { complaint } from "./words.js";

/** @import { Attributes, Content } from "./dom.js" */

export const NOTICE_MS = 7000;
const DOUBLE_CLICK_MS = 200;
let noticeTimer = 0;
/** @type {{ on?: unknown, at: number }} */
let lastClick = { at: 0 };

/** The user backed out of something, which needs no telling. */
export class Cancelled extends Error {}

/**
 * Says something in passing, to the eye and to a screen reader.
 * @param {string[]} sentences
 * @param {"news" | "trouble" | "unseen"} [kind] What is unseen is for a screen reader alone.
 */
export function notify(sentences, kind = "news") {
  const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));
  notice.className = kind;
  fill(
    notice,
    sentences.map((sentence) => h("p", {}, sentence)),
  );
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => fill(notice), NOTICE_MS * Math.max(sentences.length / 2, 1));
}

/** A notice is about the last press, so the next one, on the notice or anywhere else, clears it away. */
export function dismissNotice() {
  notify([]);
}

/** @param {unknown} error */
export function report(error) {
  if (!(error instanceof Cancelled)) notify([complaint(error)], "trouble");
}

/**
 * @param {Content} label
 * @param {() => unknown} press If it fails, the page says why.
 * @param {Attributes} [attributes] With `data-repeats`, a press counts even while the last is unanswered.
 */
export function button(label, press, attributes = {}) {
  const onclick = async () => {
    if (control.ariaDisabled) return;
    if (!attributes["data-repeats"]) control.ariaDisabled = "true";
    try {
      await press();
    } catch (error) {
      // A notice would lie dimmed behind an open dialog, so a form's own buttons leave the telling to the form.
      const failed = new CustomEvent("failed", { detail: error, bubbles: true, cancelable: true });
      if (control.dispatchEvent(failed)) report(error);
    } finally {
      control.ariaDisabled = null;
    }
  };
  const control = h("button", { type: "button", onclick, ...attributes }, label);
  return control;
}

/**
 * A double-click is one press. Its second half would repeat the first, or fall on whatever that has uncovered.
 * A button that is made to be tapped again and again takes every click but the quickest.
 * @param {MouseEvent} click
 */
export function ignoreSecondClick(click) {
  const pressed = click.target instanceof Element && click.target.closest("button");
  const deliberate = pressed === lastClick.on && click.timeStamp - lastClick.at >= DOUBLE_CLICK_MS;
  lastClick = { on: pressed, at: click.timeStamp };
  if (click.detail < 2 || !pressed || (deliberate && pressed.hasAttribute("data-repeats"))) return;
  click.preventDefault();
  click.stopPropagation();
}

/** @param {Content[]} content */
export function row(...content) {
  return h("div", { class: "row" }, ...content);
}

/** @param {Content[]} content */
export function note(...content) {
  return h("p", { class: "note" }, ...content);
}

/**
 * @param {string} title
 * @param {Content} tools Shown beside the title.
 * @param {Content[]} content
 */
export function panel(title, tools, ...content) {
  const id = newId();
  const heading = h("div", { class: "heading" }, h("h2", { id }, title), tools);
  return h("section", { class: "panel", "aria-labelledby": id }, heading, ...content);
}

/**
 * @param {string} summary
 * @param {Content[]} content
 */
export function fold(summary, ...content) {
  return h("details", {}, h("summary", {}, summary), ...content);
}

/**
 * A radio button, as a tile.
 * @param {string} group
 * @param {string} name
 * @param {boolean} checked
 * @param {() => void} onchange
 * @param {string} [about]
 */
export function choiceTile(group, name, checked, onchange, about) {
  const radio = h("input", { type: "radio", name: group, checked, onchange });
  const remark = about ? [" ", h("span", { class: "note" }, about)] : [];
  return h("label", { class: "tile" }, radio, h("strong", {}, name), remark);
}

/** @param {[string, Content][]} pairs */
export function facts(pairs) {
  const entries = pairs.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value)));
  return pairs.length > 0 && h("dl", { class: "facts" }, entries);
}

/**
 * @param {string[]} columns
 * @param {string[][]} rows Each is headed by its first cell.
 */
export function table(columns, rows) {
  const head = columns.map((name) => h("th", { scope: "col" }, name));
  const body = rows.map(([first, ...rest]) => {
    const cells = rest.map((words) => h("td", {}, words));
    return h("tr", {}, h("th", { scope: "row" }, first), cells);
  });
  return h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body));
}

/** @param {string[]} words */
export function chips(words) {
  const items = words.map((word) => h("li", {}, word));
  return words.length > 0 && h("ul", { class: "chips" }, items);
}

/**
 * @param {string} label
 * @param {string} text
 */
export function copyBox(label, text) {
  const box = h("input", { id: newId(), readonly: true, value: text, onfocus: () => box.select() });
  const copy = copyButton(`Copy ${label.charAt(0).toLowerCase()}${label.slice(1)}`, () => text);
  return h("div", { class: "copy" }, h("label", { for: box.id }, label), box, copy);
}

/**
 * @param {string} name
 * @param {() => string | Promise<string>} text
 * @param {string} [label]
 */
export function copyButton(name, text, label = "Copy") {
  const copy = async () => {
    await toClipboard(await text());
    fill(control, "Copied");
    setTimeout(() => fill(control, label), 2000);
  };
  const control = button(label, copy, { "aria-label": name });
  return control;
}

/** @param {string} text */
async function toClipboard(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // A page served over plain HTTP has only the old way.
  /** @param {ClipboardEvent} event */
  const supply = (event) => {
    event.preventDefault();
    event.clipboardData?.setData("text/plain", text);
  };
  document.addEventListener("copy", supply);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", supply);
  if (!copied) throw new Error("This browser wouldn't copy it. Select the text, and copy it yourself.");
}

/**
 * @param {string} name The file's, without its ending.
 * @param {string} json
 */
export function saveJson(name, json) {
  const href = URL.createObjectURL(new Blob([json], { type: "application/json" }));
  h("a", { href, download: `${name}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
