/** The one screen for play. */

import { h } from "../dom.js";
import { interruptionCard } from "../encounters/card.js";
import { encountersPanel } from "../encounters/panel.js";
import { settingOutCard } from "../forecast/setting-out.js";
import { hexPanel } from "../journey/going.js";
import { journeyPanel } from "../journey/panel.js";
import { clockPanel } from "./clock.js";
import { conditionsPanel } from "./conditions.js";
import { journalPanel } from "./journal.js";
import { membersPanel } from "./members.js";
import { suppliesPanel } from "./supplies.js";

/** @param {import("../live.js").LiveParty} live */
export function playTab(live) {
  const pair = h("div", { class: "pair" }, suppliesPanel(live), conditionsPanel(live));
  const party = h("div", { class: "stack" }, membersPanel(live), pair, encountersPanel(live));
  return h(
    "div",
    { class: "play" },
    clockPanel(live),
    interruptionCard(live),
    hexPanel(live),
    settingOutCard(live),
    journeyPanel(live),
    party,
    journalPanel(live),
  );
}
