/** The controls that the panel and the dialogs are made of. */

import { html } from "../html.js";

/**
 * @param {string} action
 * @param {string} label
 * @param {{value: string, of?: string, pressed?: boolean}} [more] `of` says whose it is, to those who can't see its row.
 */
export function button(action, label, more) {
  const value = more && html` data-value="${more.value}"`;
  const named = more?.of && html` aria-label="${label} ${more.of}"`;
  const pressed = more?.pressed !== undefined && html` aria-pressed="${String(more.pressed)}"`;
  return html`<button type="button" data-action="${action}"${value}${named}${pressed}>${label}</button>`;
}

/**
 * @param {string} label
 * @param {string} name
 * @param {Record<string, string>} choices Words by their values.
 * @param {string | undefined} chosen
 */
export function select(label, name, choices, chosen) {
  const options = Object.entries(choices).map(
    ([value, words]) => html`<option value="${value}" ${value === chosen && "selected"}>${words}</option>`,
  );
  return html`<select name="${name}" aria-label="${label}">${options}</select>`;
}

/**
 * A line for each label that has a value.
 * @param {Record<string, string | undefined>} values
 */
export function facts(values) {
  return Object.entries(values).map(([label, value]) => value && html`<p><strong>${label}:</strong> ${value}</p> `);
}

/**
 * @param {string} label
 * @param {unknown} control
 */
export function labelled(label, control) {
  return html`<div class="form-group"><label>${label}</label> ${control}</div>`;
}
