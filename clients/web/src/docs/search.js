/** The words by which an operation can be found. */

import { partsOf, resolved } from "./tree.js";

/** @import { Schema } from "../forms/schema.js" */

/**
 * Its heading and description, and the names and descriptions of what it takes, in lower case.
 * @param {Schema} operation
 * @param {Schema} contract
 */
export function wordsOf(
  { method, path, summary, operationId, description, tags, parameters = [], requestBody },
  contract,
) {
  const bodies = Object.values(requestBody?.content ?? {}).flatMap(({ schema = {} }) => partsOf(schema, contract));
  const fields = bodies.flatMap(({ title, properties = {} }) => [
    title,
    ...Object.entries(properties).flatMap(([name, field]) => {
      const { description, enum: values = [] } = resolved(field, contract);
      return [name, description, ...values];
    }),
  ]);
  const named = parameters.map((/** @type {Schema} */ { name }) => name);
  return [method, path, summary, operationId, description, ...tags, ...named, ...fields].join(" ").toLowerCase();
}
