/** The camp: its card in the journey's panel, and its editor. */

import { h } from "../dom.js";
import { build } from "../forms/build.js";
import { called, chosenFields, openEditor } from "./editing.js";

/** @import { LiveParty } from "../live.js" */

/** @type {Record<string, string>} */
const FIRES = { auto: "When it is needed, or wood is free", always: "Every night", never: "Never" };

/** @param {LiveParty} live */
export function campCard({ party: { camp } }) {
  return camp && h("p", { class: camp.exposed.length > 0 ? "camp exposed" : "camp" }, camp.text);
}

/** @param {LiveParty} live */
export function campInWords({ party: { camp } }) {
  return camp && `A fire: ${FIRES[camp.fire].toLowerCase()}.${camp.gathers_wood ? "" : " No wood is gathered."}`;
}

/**
 * A camp needs no settings, so adding one is a single press.
 * @param {LiveParty} live
 */
export function addOrEditCamp(live) {
  return live.party.camp ? editCamp(live) : live.play(live.api.act({ type: "set-camp", camp: {} }));
}

/**
 * @param {LiveParty} live
 * @param {import("./editing.js").Editing} [editing]
 */
export function editCamp(live, editing = {}) {
  const schema = chosenFields(live.rules.parts.camp.shapes.setup, {
    fire: called("Light a fire", "It is needed on a cold night, and to melt snow or boil foul water.", {
      "x-words": FIRES,
    }),
    gathers_wood: {},
  });
  const fields = build({
    schema,
    label: "",
    value: editing.value ?? live.party.camp,
    required: true,
    known: live.known,
  });
  openEditor(live, editing, {
    part: "camp",
    title: "The camp",
    intro:
      "The party camps each night that it isn't in a town. Where there is no wood to gather, a fire takes a bundle of " +
      "firewood. Without a fire, a tent shelters two and a bedroll one.",
    content: [fields.node],
    read: () => fields.read("camp"),
  });
}
