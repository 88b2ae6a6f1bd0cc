/** A browser of the server's OpenAPI document. */

import { Waterskin } from "../../../js/src/index.js";
import { fill, h } from "../dom.js";
import { fold, note } from "../parts.js";
import { complaint } from "../words.js";
import { operationEntry } from "./operation.js";
import { prose } from "./prose.js";
import { relevance, textsOf } from "./search.js";

const page = /** @type {HTMLElement} */ (document.getElementById("page"));

/** @param {Record<string, any>} contract */
function show(contract) {
  const operations = Object.entries(contract.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ ...operation, path, method: method.toUpperCase() })),
  );
  const entries = operations.map((operation) => ({
    tags: operation.tags,
    texts: textsOf(operation, contract),
    node: operationEntry(operation, contract),
  }));
  /** @type {{ name: string, description: string }[]} */
  const tags = contract.tags;
  const sections = () =>
    tags.map(({ name, description }) => {
      const own = entries.filter((entry) => entry.tags.includes(name)).map(({ node }) => node);
      return h("section", { id: name }, h("h2", {}, name), note(description), own);
    });
  const matches = () => {
    const scored = entries.map(({ node, texts }) => ({ node, score: relevance(search.value, texts) }));
    const best = scored.filter(({ score }) => score).sort((one, other) => other.score - one.score);
    if (best.length === 0) return h("p", {}, "No operation has those words.");
    return h(
      "section",
      {},
      h("h2", {}, "Best matches first"),
      best.map(({ node }) => node),
    );
  };
  const listing = h("div", { class: "stack" });
  const list = () => fill(listing, search.value.trim() ? matches() : [intro, ...sections()]);
  const showAll = () => {
    search.value = "";
    list();
  };
  const search = h("input", {
    type: "search",
    "aria-label": "Find an operation",
    placeholder: "Find…",
    oninput: list,
  });
  const links = tags.map(({ name }) => h("a", { href: `#${name}`, onclick: showAll }, name));
  const intro = h("div", { class: "stack" }, introduction(contract.info.description));
  const contents = h("nav", { "aria-label": "Sections" }, search, links);
  list();
  fill(page, contents, listing);
}

/**
 * Its paragraphs, with each list folded away under the line before it.
 * @param {string} text
 */
function introduction(text) {
  return text.split(/\n\n(?!- )/).map((part) => {
    const [lead, ...items] = part.split(/\n+- /);
    if (items.length === 0) return h("p", {}, prose(lead));
    return fold(
      lead.replace(/:$/, ""),
      h(
        "ul",
        {},
        items.map((item) => h("li", {}, prose(item))),
      ),
    );
  });
}

function reveal() {
  const target = document.getElementById(location.hash.slice(1));
  if (target instanceof HTMLDetailsElement) target.open = true;
  target?.scrollIntoView();
}

try {
  show(await new Waterskin(new URL(".", location.href)).getOpenapi());
  addEventListener("hashchange", reveal);
  reveal();
} catch (error) {
  fill(page, h("p", { role: "alert" }, complaint(error)));
}
