/** Sending a form, and putting a refusal beside the field that caused it. */

import { openDialog } from "../dialogs.js";
import { h, newId } from "../dom.js";
import { button, Cancelled, note, notify, report, row } from "../parts.js";
import { complaint, suspects } from "../words.js";
import { build } from "./build.js";
import { Fault } from "./fields.js";

/** @import { Content } from "../dom.js" */
/** @import { Known } from "./fields.js" */
/** @import { Schema } from "./schema.js" */

/**
 * @param {Content} content
 * @param {string} verb
 * @param {() => unknown} send
 * @param {{ known?: Known, cancel?: () => void, cancelWord?: string, grave?: boolean }} [options]
 */
export function form(content, verb, send, { known = {}, cancel, cancelWord = "Cancel", grave } = {}) {
  const submit = h("button", { class: grave ? "grave" : "primary" }, verb);
  const buttons = row(submit, cancel && button(cancelWord, cancel));
  buttons.classList.add("buttons");
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (submit.ariaDisabled) return;
    clearFault(node);
    submit.ariaDisabled = "true";
    try {
      await send();
    } catch (error) {
      if (node.isConnected && !(error instanceof Cancelled)) showFault(node, error, known);
      else report(error);
    } finally {
      submit.ariaDisabled = null;
    }
  };
  /** @param {CustomEvent} event */
  const onfailed = (event) => {
    event.preventDefault();
    clearFault(node);
    if (!(event.detail instanceof Cancelled)) showFault(node, event.detail, known);
  };
  const node = h("form", { novalidate: true, onsubmit, onfailed }, content, buttons);
  return node;
}

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} [intro]
 * @property {Schema} [schema]
 * @property {Record<string, any>} [value]
 * @property {Known} [known]
 * @property {false | ((close: () => void) => Content)} [before] Shown above the fields.
 * @property {Content} [after] Shown beneath the fields.
 * @property {string} verb
 * @property {string} [cancelWord]
 * @property {boolean} [grave]
 * @property {boolean} [edits] The fields hold what is so already, and if they are left alone nothing is sent.
 * @property {(value: any) => unknown} send The dialog stays open if this fails.
 */

/** @param {Question} question */
export function ask({ title, intro, schema, value, known = {}, before, after, verb, cancelWord, grave, edits, send }) {
  const fields = schema && build({ schema, label: "", value, known });
  const isAsItWas = edits && fields ? unchangedTest(() => fields.read("")) : undefined;
  openDialog(title, (close) => {
    const answer = async () => {
      if (isAsItWas?.()) sayNothingChanged();
      else await send(fields?.read(""));
      close();
    };
    const above = [intro && note(intro), before && h("div", {}, before(close))];
    return form([...above, fields?.node, h("div", { class: "region" }, after)], verb, answer, {
      known,
      cancel: close,
      cancelWord,
      grave,
    });
  });
}

/**
 * Makes a test of whether a form still reads as it does now. Sent back, its values could restart a count, lose what the
 * form has no place for, or write over a change that was made meanwhile.
 * @param {() => unknown} read
 */
export function unchangedTest(read) {
  try {
    const atFirst = JSON.stringify(read());
    return () => JSON.stringify(read()) === atFirst;
  } catch (error) {
    if (error instanceof Fault) return () => false;
    throw error;
  }
}

export function sayNothingChanged() {
  notify(["That changed nothing."]);
}

/**
 * What a form would send if nothing in it were touched.
 * @param {Schema} schema
 * @param {Record<string, any>} value
 * @param {Known} known
 */
export function untouched(schema, value, known) {
  return build({ schema: { ...schema, required: [] }, label: "", value, known }).read("");
}

/** @param {HTMLFormElement} node */
function clearFault(node) {
  for (const fault of node.querySelectorAll(".fault")) fault.remove();
  for (const input of node.querySelectorAll("[aria-invalid]")) {
    input.removeAttribute("aria-invalid");
    input.removeAttribute("aria-errormessage");
  }
}

/**
 * @param {HTMLFormElement} node
 * @param {unknown} error
 * @param {Known} known
 */
function showFault(node, error, known) {
  const places = [.../** @type {NodeListOf<HTMLElement>} */ (node.querySelectorAll("[data-at]"))];
  /** @param {string} name */
  const placeOf = (name) =>
    places.find(({ dataset }) => dataset.at === name) ?? places.find(({ dataset }) => dataset.at?.endsWith(`.${name}`));
  /** @param {string} name */
  const labelOf = (name) =>
    placeOf(name)?.dataset.label ||
    Object.values(known)
      .map((reference) => reference?.nameOf?.(name))
      .find(Boolean);
  const found = (error instanceof Fault ? [error.at] : suspects(error))
    .filter(Boolean)
    .flatMap((name) => placeOf(name) ?? []);
  const place = found.find((each) => each.matches(".field")) ?? found[0];
  const fault = h("p", { class: "fault", role: "alert", id: newId() }, complaint(error, labelOf));
  if (!place) {
    node.lastElementChild?.before(fault);
    return fault.scrollIntoView({ block: "nearest" });
  }
  place.append(fault);
  for (let folded = place.closest("details"); folded; folded = folded.parentElement?.closest("details") ?? null) {
    folded.open = true;
  }
  const input = /** @type {HTMLElement | null} */ (place.querySelector("input, select, textarea"));
  input?.setAttribute("aria-invalid", "true");
  input?.setAttribute("aria-errormessage", fault.id);
  input?.focus();
  fault.scrollIntoView({ block: "nearest" });
}
