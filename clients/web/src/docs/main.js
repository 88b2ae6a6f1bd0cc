/** A browser of the server's OpenAPI document. */

import { Waterskin } from "../../../js/src/index.js";
import { fill, h } from "../dom.js";
import { fold, note } from "../parts.js";
import { complaint } from "../words.js";
import { operationEntry } from "./operation.js";
import { prose } from "./prose.js";
import { wordsOf } from "./search.js";

const page = /** @type {HTMLElement} */ (document.getElementById("page"));

/** @param {Record<string, any>} contract */
function show(contract) {
  const operations = Object.entries(contract.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ ...operation, path, method: method.toUpperCase() })),
  );
  const entries = operations.map((operation) => ({
    tags: operation.tags,
    words: wordsOf(operation, contract),
    node: operationEntry(operation, contract),
  }));
  /** @type {{ name: string, description: string }[]} */
  const tags = contract.tags;
  const sections = tags.map(({ name, description }) => {
    const own = entries.filter((entry) => entry.tags.includes(name)).map(({ node }) => node);
    return h("section", { id: name }, h("h2", {}, name), note(description), own);
  });
  const nothing = h("p", { hidden: true }, "No operation has those words.");
  const filter = () => {
    const wanted = search.value.toLowerCase().split(/\s+/);
    for (const { node, words } of entries) node.hidden = !wanted.every((word) => words.includes(word));
    for (const section of sections) section.hidden = !section.querySelector(".operation:not([hidden])");
    nothing.hidden = sections.some((section) => !section.hidden);
    intro.hidden = search.value !== "";
  };
  const search = h("input", {
    type: "search",
    "aria-label": "Find an operation",
    placeholder: "Find…",
    oninput: filter,
  });
  const links = tags.map(({ name }) => h("a", { href: `#${name}` }, name));
  const intro = h("div", { class: "stack" }, introduction(contract.info.description));
  const contents = h("nav", { "aria-label": "Sections" }, search, links);
  fill(page, contents, h("div", { class: "stack" }, intro, sections, nothing));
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
