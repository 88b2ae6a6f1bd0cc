/** A form for each question that the rules can answer without a party. */

import { fill, h } from "../dom.js";
import { build } from "../forms/build.js";
import { selectField } from "../forms/fields.js";
import { form } from "../forms/form.js";
import { expand, hinted, inWords, labelOf, noteOf, without } from "../forms/schema.js";
import { inUnits } from "../forms/units.js";
import { facts, note, panel, table } from "../parts.js";
import { serverFor } from "../session.js";
import { frame } from "./frame.js";

/** @import { Content } from "../dom.js" */
/** @import { Schema } from "../forms/schema.js" */
/** @import { Session } from "../session.js" */
/** @import { Units } from "../words.js" */

const PREFIX = "/v1/rules/";
// Each of these has its form in an editor, such as that of house rules.
const IN_AN_EDITOR = ["custom/describe", "calendar/months", "encounters/read", "members/read"].map(
  (path) => PREFIX + path,
);

/**
 * @param {Session | undefined} session Calculators need none.
 * @param {import("../../../js/src/index.js").Schemas["PartyView"]} [party] The one that was on view.
 */
export async function calculatorsScreen(session, party) {
  const server = session?.server ?? serverFor();
  const contract = /** @type {Schema} */ (await server.getOpenapi());
  const units = party?.units ?? "imperial";
  const paths = Object.keys(contract.paths).filter((path) => path.startsWith(PREFIX) && !IN_AN_EDITOR.includes(path));
  const own = paths.find((path) => path.startsWith(`${PREFIX}${party?.ruleset}/`));
  const question = selectField(
    { schema: {}, label: "Question", value: own, required: true, known: {} },
    paths.map((path) => [path, contract.paths[path].post.summary]),
  );
  const body = h("div", { class: "stack" });
  const draw = () => {
    const path = question.read("");
    const name = /** @type {any} */ (path.slice(PREFIX.length));
    fill(
      body,
      calculator(contract, path, units, (asked) => server.calculate(name, asked)),
    );
  };
  question.node.addEventListener("change", draw);
  draw();
  const back = party && h("a", { href: `#/party/${party.id}` }, `Back to ${party.name}`);
  const intro = note("Ask the rules a question. Nothing happens to any party.");
  return frame(
    session,
    null,
    h("div", { class: "narrow" }, back, h("h1", {}, "Calculators"), intro, question.node, body),
  );
}

/**
 * @param {Schema} contract
 * @param {string} path
 * @param {Units} units
 * @param {(question: any) => Promise<any>} calculate
 */
function calculator(contract, path, units, calculate) {
  const { requestBody, responses } = contract.paths[path].post;
  const [asks, answers] = [requestBody, responses[200]].map(({ content }) =>
    inUnits(expand(content["application/json"].schema, contract.components.schemas), units),
  );
  const schema = hinted(without(asks, "seed"), (_, name) => (name === "options" ? { "x-rare": true } : {}));
  const fields = build({ schema, label: "", value: asks.examples?.[0], known: {} });
  const result = h("div", { role: "status" });
  const send = async () => {
    fill(result);
    const answer = await calculate(fields.read(""));
    fill(result, panel("The answer", null, shown(answers, answer)));
    result.scrollIntoView({ block: "nearest" });
  };
  const made = form([note(noteOf(asks, "")), fields.node], "Work it out", send);
  // An answer mustn't stand beneath another question than its own.
  made.addEventListener("input", () => fill(result));
  return [made, result];
}

/**
 * An answer's single values, and then a table for each list of records and a section for each group.
 * @param {Schema} schema
 * @param {Record<string, any>} values
 * @returns {Content}
 */
function shown(schema, values) {
  /** @type {[string, Content][]} */
  const singles = [];
  const sections = [];
  for (const [name, field] of Object.entries(schema.properties)) {
    const [label, value] = [labelOf(field, name), values[name]];
    if (value === null || value === undefined || value.length === 0) continue;
    const inner = field.properties ? shown(field, value) : field.items?.properties && records(field.items, value);
    if (inner) sections.push(h("section", {}, h("h3", {}, label), inner));
    else singles.push([label, [h("strong", {}, inWords(field, value)), note(noteOf(field, label))]]);
  }
  return [facts(singles), ...sections];
}

/**
 * @param {Schema} schema
 * @param {Record<string, any>[]} values
 */
function records(schema, values) {
  const columns = Object.entries(schema.properties);
  const made = table(
    columns.map(([name, field]) => labelOf(field, name)),
    values.map((record) => columns.map(([name, field]) => inWords(field, record[name]))),
  );
  return h("div", { class: "sideways", tabindex: 0, role: "group", "aria-label": "Table" }, made);
}
