/** Finding an operation by the words that people use for it. */

import { partsOf, resolved } from "./tree.js";

/** @import { Schema } from "../forms/schema.js" */

const FILLERS = new Set("a an the to of for in on my our i we do does can how".split(" "));
/** The reference's own word, and what people type for it. */
const EVERYDAY_WORDS = {
  create: "make new start begin",
  advance: "next day tomorrow night wait skip tick",
  read: "get show see view fetch",
  member: "character hero pc npc mount",
  delete: "remove",
  remove: "delete kick",
  undo: "revert mistake",
  journal: "log history",
  forecast: "odds chance predict",
  export: "backup save",
  token: "login password invite",
};

/**
 * How well an operation answers a search: 0 if it lacks any of the words, and more for each that is nearer its heading.
 * @param {string} typed
 * @param {string[]} texts From `textsOf`.
 */
export function relevance(typed, texts) {
  const words = typed.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [typed.trim()];
  const telling = words.filter((word) => !FILLERS.has(word));
  const scores = (telling.length ? telling : words).map((word) => {
    const meant = Object.entries(EVERYDAY_WORDS).filter(([, others]) => others.split(" ").includes(word));
    const inHeading = meant.some(([own]) => texts[0].includes(own));
    const place = inHeading ? 0 : texts.findIndex((text) => text.includes(word));
    return place < 0 ? 0 : texts.length - place;
  });
  return scores.includes(0) ? 0 : scores.reduce((sum, score) => sum + score);
}

/**
 * Three texts in lower case: its heading, its description, and the names and descriptions of what it takes.
 * @param {Schema} operation
 * @param {Schema} contract
 */
export function textsOf(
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
  const texts = [
    [summary, operationId],
    [method, path, description, ...tags],
    [...named, ...fields],
  ];
  return texts.map((parts) => parts.join(" ").toLowerCase());
}
