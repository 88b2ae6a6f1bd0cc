/** One operation: what it takes, and what it answers. */

import { h } from "../dom.js";
import { copyButton, note, row } from "../parts.js";
import { lazyFold, prose } from "./prose.js";
import { curlFor } from "./request.js";
import { fieldList, resolved, schemaTree } from "./tree.js";

/** @import { Schema } from "../forms/schema.js" */

/** @type {Record<string, string>} */
const NEEDS = {
  admin: "admin key",
  gm: "gm token",
  member: "member token",
  player: "player token",
  anyone: "any token",
};

/**
 * @param {Schema} operation
 * @param {Schema} contract
 */
export function operationEntry(operation, contract) {
  const { method, path, summary, operationId, "x-needs": needs } = operation;
  const line = [
    h("code", { class: "route" }, h("b", {}, method), ` ${path}`),
    h("span", {}, summary),
    h("span", { class: "note" }, NEEDS[needs] ?? "no token"),
  ];
  return lazyFold(line, () => details(operation, contract), { id: operationId, class: "operation" });
}

/**
 * @param {Schema} operation
 * @param {Schema} contract
 */
function details(operation, contract) {
  const { operationId, description, parameters = [], requestBody, responses } = operation;
  const named = parameters.map((/** @type {Schema} */ { name, in: place, required, schema, description }) => ({
    name,
    required,
    place,
    schema: { ...schema, description },
  }));
  const answers = Object.entries(responses).map(([status, each]) => {
    const response = resolved(each, contract);
    const line = [h("b", {}, status), " ", prose(response.description)];
    if (!response.content) return h("p", {}, line);
    return lazyFold(line, () => body(response, contract), { open: status.startsWith("2") });
  });
  return [
    h("p", {}, prose(description), " ", h("a", { href: `#${operationId}` }, operationId)),
    wholeRequest(operation, contract),
    named.length > 0 && [h("h3", {}, "Parameters"), fieldList(named, contract)],
    requestBody && [h("h3", {}, "Body"), ...body(requestBody, contract)],
    h("h3", {}, "Answers"),
    answers,
  ];
}

/**
 * @param {Schema} operation
 * @param {Schema} contract
 */
function wholeRequest(operation, contract) {
  const media = operation.requestBody?.content["application/json"];
  const text = curlFor(operation, media && exampleOf(media, contract));
  const variables = [...new Set(text.match(/\$(PARTY|TOKEN)/g))].map((name) => name.slice(1));
  const copy = copyButton(`Copy the request for ${operation.operationId}`, () => text);
  const how = variables.length > 0 && note(`Set ${variables.join(" and ")} in your shell first.`);
  return [h("h3", {}, "Try it"), h("pre", { class: "request" }, text), row(copy, how)];
}

/**
 * @param {Schema} media
 * @param {Schema} contract
 */
function exampleOf({ example, examples = {} }, contract) {
  return example ?? Object.values(examples).map((each) => resolved(each, contract).value)[0];
}

/**
 * @param {Schema} message A request's body, or a response.
 * @param {Schema} contract
 */
function body(message, contract) {
  return Object.entries(message.content).flatMap(([mediaType, media]) => {
    const shown = exampleOf(media, contract);
    const text = typeof shown === "string" ? shown : JSON.stringify(shown, null, 2);
    const sample = () => h("pre", {}, text);
    return [
      mediaType !== "application/json" && h("p", {}, h("code", {}, mediaType)),
      h("div", {}, schemaTree(media.schema ?? {}, contract)),
      text && lazyFold("Example", sample, { open: text.length < 300 }),
    ];
  });
}
