/** A whole request, to paste into a terminal. */

import { HOME } from "../session.js";

/** @import { Schema } from "../forms/schema.js" */

/**
 * The shell's `$TOKEN` and `$PARTY` stand for the reader's own. All else comes from the examples.
 * @param {Schema} operation
 * @param {unknown} [body]
 */
export function curlFor({ method, path, parameters = [], "x-needs": needs }, body) {
  /** @type {(whole: string, name: string) => string} */
  const example = (_, name) => parameters.find((/** @type {Schema} */ each) => each.name === name).example;
  const address =
    HOME +
    path
      .slice(1)
      .replace("parties/{id}", "parties/$PARTY")
      .replace(/\{(\w+)\}/g, example);
  const lines = [
    `curl ${method === "GET" ? "" : `-X ${method} `}"${address}"`,
    needs !== "nothing" && `-H "Authorization: Bearer $TOKEN"`,
    body !== undefined && `-H "Content-Type: application/json"`,
    body !== undefined && `-d '${JSON.stringify(body).replaceAll("'", "'\\''")}'`,
  ];
  return lines.filter(Boolean).join(" \\\n  ");
}
