/** How each group will stand after a split or a merge, as the server works it out. */

import { WaterskinError } from "../../../js/src/index.js";
import { fill, h } from "../dom.js";
import { Fault } from "../forms/fields.js";
import { note } from "../parts.js";
import { complaint, listed } from "../words.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { Content } from "../dom.js" */
/** @import { LiveParty } from "../live.js" */

const TYPING_MS = 200;

/**
 * It is worked out again whenever the party is read, so it stays true while a schedule runs.
 * @param {LiveParty} live
 * @param {() => Promise<Schemas["RegroupingPreview"]>} preview Throws a `Fault` while the form is unfinished.
 */
export function outlookControl(live, preview) {
  const node = h("div", { class: "stack", role: "status", "aria-label": "Afterwards" });
  let [asked, timer, shown] = [0, 0, ""];
  let sending = false;
  /** @type {Promise<HTMLElement[]> | undefined} */
  let latest;
  const refresh = async () => {
    if (sending || !node.isConnected) return;
    const thisOne = ++asked;
    latest = outlook(preview);
    const content = await latest;
    const words = content.map((each) => each.textContent).join();
    // A screen reader would read it all out again.
    if (thisOne !== asked || words === shown) return;
    shown = words;
    fill(node, content);
  };
  const update = () => {
    clearTimeout(timer);
    timer = setTimeout(refresh, TYPING_MS);
  };
  live.alsoCheck(refresh);
  update();
  /** @param {Content} fields Adding or removing a line is a click, and no input. */
  const follow = (fields) => h("div", { class: "stack", oninput: update, onclick: update }, fields);
  /** @param {() => Promise<unknown>} send Once it has gone through, the same request would be refused. */
  const pauseFor = (send) => async () => {
    sending = true;
    try {
      await latest;
      await send();
    } catch (error) {
      sending = false;
      throw error;
    }
  };
  return { node, follow, pauseFor };
}

/** @param {() => Promise<Schemas["RegroupingPreview"]>} preview */
async function outlook(preview) {
  try {
    const { party, other_party, text } = await preview();
    const groups = [party, other_party].filter(({ members }) => members.length > 0);
    return [note(text), h("div", { class: "tiles" }, groups.map(standing))];
  } catch (error) {
    if (error instanceof WaterskinError) return [h("p", { class: "warning" }, complaint(error))];
    // The form will say what is wrong with it when it is sent.
    if (error instanceof Fault) return [];
    throw error;
  }
}

/** @param {Schemas["RouteView"]} route */
export function whereabouts({ words }) {
  return [words.place, ...words.states, words.progress].filter(Boolean).join(" · ");
}

/** @param {Schemas["PartyView"]} group */
function standing({ name, members, companies, words, supplies, route }) {
  const left = /** @type {const} */ (["food", "water", "fodder"])
    .filter((what) => words[what])
    .map((what) => {
      const line = `${what[0].toUpperCase()}${what.slice(1)}: ${words[what]}`;
      return h("div", {}, supplies[`${what}_days`] === 0 ? h("strong", {}, line) : line);
    });
  const alone = members.filter(({ id }) => !companies.some((company) => company.members.includes(id)));
  const names = [
    ...alone.map((each) => each.name),
    ...companies.map((each) => `${each.name} (${each.members.length})`),
  ];
  const who = note(`${listed(names)} · ${words.time}`);
  const where = route && note(whereabouts(route));
  return h("div", { class: "outlook", role: "group", "aria-label": name }, h("strong", {}, name), who, where, left);
}
