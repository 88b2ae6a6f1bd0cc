/** All that is set up once, and then left alone. */

import { h } from "../dom.js";
import { groupsPanel } from "../groups/panel.js";
import { host } from "../host.js";
import { keepingPanel } from "./keeping.js";
import { linksPanel } from "./links.js";
import { schedulePanel } from "./schedule.js";
import { foundryPanel, roll20Panel } from "./tabletops.js";
import { webhooksPanel } from "./webhooks.js";

/** @param {import("../live.js").LiveParty} live */
export function tableTab(live) {
  if (!host.isServer) return h("div", { class: "pair" }, keepingPanel(live), groupsPanel(live));
  const links = linksPanel(live);
  const sharing = h("div", { class: "stack" }, links.node, schedulePanel(live), webhooksPanel(live));
  const tabletops = [foundryPanel(links.makeToken), roll20Panel(live)];
  const keeping = h("div", { class: "stack" }, keepingPanel(live), groupsPanel(live), tabletops);
  return h("div", { class: "pair" }, sharing, keeping);
}
