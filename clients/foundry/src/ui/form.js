/** @import { World } from "../world.js" */

/** @typedef {Record<string, string | undefined>} Fields */

import { html } from "../html.js";
import { explain } from "../remote.js";

const AWAY = "The server isn't answering properly. Try again in a moment.";

/**
 * The dialog comes back with what went wrong, as it was filled in, until it is saved or closed.
 * @param {World} world
 * @param {{title: string, fields: Fields, draw(fields: Fields): unknown, save(fields: Fields): Promise<unknown>}} form
 * @param {string} [trouble]
 * @returns {Promise<void>}
 */
export async function askUntilSaved(world, form, trouble) {
  const warning = trouble && html`<p class="waterskin-trouble" role="alert">${trouble}</p>`;
  const fields = await world.fillIn(form.title, [warning, await form.draw(form.fields)]);
  if (!fields) return;
  try {
    await form.save(fields);
  } catch (error) {
    await askUntilSaved(world, { ...form, fields }, explain(error, AWAY));
  }
}
