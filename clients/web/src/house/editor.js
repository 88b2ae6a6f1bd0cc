/** Building a house rule: its form, its presets and files, and what it comes to as it is typed. */

import { fill, h, newId } from "../dom.js";
import { Fault } from "../forms/fields.js";
import { button, facts, note, report, row, saveJson } from "../parts.js";
import { complaint, suspects } from "../words.js";
import { howLong } from "./lasting.js";
import { ruleForm } from "./rule-form.js";

/** @import { Schemas, Waterskin } from "../../../js/src/index.js" */
/** @import { Units } from "../words.js" */
/** @import { HouseRule } from "./fitting.js" */

const AT = "options.rule";
const PAUSE_MS = 400;
const LARGEST_FILE = 200_000;
const BLANK = { name: "Our table's rule" };

/**
 * @typedef {object} Workbench
 * @property {Waterskin} server
 * @property {Schemas["PresetView"][]} presets
 * @property {Units} units
 * @property {HouseRule} [rule] Otherwise the first preset.
 * @property {(rule: HouseRule) => void} [onRule] Hears of each version that has no mistake.
 */

/** @param {Workbench} bench */
export function ruleEditor({ server, presets, units, rule, onRule }) {
  let form = ruleForm(rule ?? presets[0].rule, units);
  let [timer, asking] = [0, new AbortController()];
  const [lasting, words] = [h("div", { "aria-live": "polite" }), h("div", { class: "said" })];
  /**
   * @param {any} rule
   * @param {AbortSignal} [signal]
   */
  const describe = (rule, signal) => server.calculate("custom/describe", { rule, units }, { signal });

  const preview = async () => {
    asking.abort();
    asking = new AbortController();
    const { signal } = asking;
    try {
      const checked = await describe(form.read(AT), signal);
      fill(
        words,
        h(
          "ul",
          {},
          checked.sentences.map((sentence) => h("li", {}, sentence)),
        ),
      );
      onRule?.(checked.rule);
      lasting.ariaBusy = "true";
      const figures = await howLong(server, checked.rule, signal).catch((error) => complaint(error));
      if (!signal.aborted) fill(lasting, typeof figures === "string" ? note(figures) : facts(figures));
    } catch (error) {
      if (signal.aborted) return;
      fill(words, h("p", { class: "warning" }, mistake(error, form.node)));
      fill(lasting, note("That shows once the rule is complete."));
    }
    if (!signal.aborted) lasting.ariaBusy = null;
  };
  const oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(preview, PAUSE_MS);
  };
  const holder = h("div", { oninput }, form.node);
  /** @param {HouseRule} other */
  const startFrom = (other) => {
    form = ruleForm(other, units);
    fill(holder, form.node);
    preview();
  };
  const checked = async () => (await describe(form.read(AT))).rule;
  const load = async (/** @type {File} */ file) => startFrom((await describe(await ruleIn(file))).rule);
  const save = () => checked().then((rule) => saveJson(`${rule.name}`, JSON.stringify(rule, null, 2)));
  const tools = row(fileButton(load), button("Save to a file", save, { class: "small" }));
  const outcome = h(
    "div",
    { class: "outcome" },
    h("div", {}, h("h3", {}, "How long a typical member lasts"), lasting),
    h("div", {}, h("h3", {}, "What the rule says"), words),
  );
  const top = h("div", { class: "group start" }, presetChoice(presets, !rule, startFrom), tools);
  preview();
  return {
    node: h("div", { class: "house" }, top, outcome, holder),
    /** The rule as typed. */
    read: () => form.read(AT),
    /** The rule as the server would keep it. */
    checked,
  };
}

/**
 * @param {Schemas["PresetView"][]} presets
 * @param {boolean} isNew
 * @param {(rule: HouseRule) => void} startFrom
 */
function presetChoice(presets, isNew, startFrom) {
  const starts = [
    ...(isNew ? [] : [{ name: "—", description: "", rule: undefined }]),
    ...presets,
    { name: "Nothing", description: "An empty form.", rule: BLANK },
  ];
  const about = note();
  const show = () =>
    fill(about, `${starts[select.selectedIndex].description} Choosing another replaces the form below.`);
  const onchange = () => {
    const { rule } = starts[select.selectedIndex];
    if (rule) startFrom(rule);
    show();
  };
  const select = h(
    "select",
    { id: newId(), onchange },
    starts.map(({ name }) => h("option", {}, name)),
  );
  show();
  return h(
    "div",
    { class: "field" },
    h("label", { for: select.id }, isNew ? "Start from" : "Start again from"),
    select,
    about,
  );
}

/** @param {(file: File) => Promise<void>} load */
function fileButton(load) {
  const onchange = async () => {
    const [file] = input.files ?? [];
    try {
      if (file) await load(file);
    } catch (error) {
      report(new Error(`That file can't be loaded. ${complaint(error)}`));
    }
    input.value = "";
  };
  const input = h("input", { type: "file", accept: ".json,application/json", hidden: true, onchange });
  return [input, button("Load from a file", () => input.click(), { class: "small" })];
}

/**
 * A file holds a rule alone, or under `rule` as a preset's does.
 * @param {File} file
 */
async function ruleIn(file) {
  const read = file.size <= LARGEST_FILE && (await new Response(file).json().catch(() => null));
  const rule = read?.rule ?? read;
  if (!(rule?.rules || rule?.tracks || rule?.need)) throw new Error("It isn't a rule that was saved from Waterskin.");
  return rule;
}

/**
 * What is wrong, and where it is, in the form's own words.
 * @param {unknown} error
 * @param {HTMLElement} form
 */
function mistake(error, form) {
  const at = error instanceof Fault ? error.at : `options.${suspects(error)[1]}`;
  const places = /** @type {NodeListOf<HTMLElement>} */ (form.querySelectorAll("[data-at]"));
  const place = [...places].find(({ dataset }) => dataset.at === at);
  const entry = place?.closest(".entries > div > details")?.querySelector("summary")?.textContent;
  const where = [entry, place?.dataset.label].filter(Boolean).map((words) => `“${words}”`);
  return `${where.length > 0 ? `${where.join(", ")}: ` : ""}${complaint(error)}`;
}
