/** Setting up Foundry and Roll20. */

import { fromRoll20, toRoll20 } from "../../../js/src/index.js";
import { fill, h } from "../dom.js";
import { Fault, textField } from "../forms/fields.js";
import { form } from "../forms/form.js";
import { button, copyBox, copyButton, fold, note, notify, panel, report, row } from "../parts.js";
import { HOME, publicHome } from "../session.js";
import { complaint } from "../words.js";

/** @import { Content } from "../dom.js" */
/** @import { LiveParty } from "../live.js" */

/** @param {Content[]} each */
function steps(...each) {
  return h(
    "ol",
    { class: "steps" },
    each.map((step) => h("li", {}, step)),
  );
}

/** @param {import("./tokens.js").TokenMaker} makeToken */
export function foundryPanel(makeToken) {
  const show = async () => {
    fill(token, await makeToken({ role: "gm", name: "Foundry" }, (made) => copyBox("The token for Foundry", made)));
    token.querySelector("button")?.focus();
  };
  const token = h("div");
  const how = steps(
    [
      "In Foundry's setup screen, choose Add-on Modules, then Install Module, and paste this.",
      copyBox("The manifest URL", `${publicHome()}foundry/module.json`),
    ],
    "In your world, turn on Waterskin under Manage Modules.",
    [
      "In the Actors tab, press Waterskin, then Set up, then Link an existing party. Give it these.",
      copyBox("The server's address", publicHome().replace(/\/$/, "")),
      row(button("Make a token for Foundry", show)),
      token,
    ],
  );
  const intro = note("The module takes food and water off your players' sheets as the world's clock moves.");
  return panel("Foundry", null, intro, fold("Set up Foundry", how));
}

/** @param {LiveParty} live */
export function roll20Panel(live) {
  const address = `${HOME}roll20/waterskin.js`;
  const script = h("div", { class: "row" }, h("a", { href: address, target: "_blank" }, "See the script"));
  const setUp = fold(
    "Set up Roll20",
    steps(
      ["Paste the script into a new Mod script in your game's settings. That needs Roll20 Pro.", script],
      "Give the members here the names of their characters.",
      "Give each character items called Rations and Water, in pints. Don't list that food here too.",
      "Carry both lines across once, as below.",
    ),
  );
  // Fetched beforehand, because some browsers copy only in the instant of a press.
  const offerScript = async () => {
    const response = await fetch(address);
    if (!response.ok) throw new Error("The server wouldn't give the Roll20 script.");
    const text = await response.text();
    script.prepend(copyButton("Copy the script", () => text, "Copy the script"));
  };
  setUp.addEventListener("toggle", () => offerScript().catch(report), { once: true });
  const line = live.region(() => [
    copyBox("The line for Roll20's chat", toRoll20(live.party)),
    note("Paste it whenever time has passed."),
  ]);
  const intro = note("Roll20's scripts can't reach the network, so you carry a line each way by copy and paste.");
  return panel(
    "Roll20",
    null,
    intro,
    setUp,
    fold("Carry the lines", h("div", { class: "stack" }, line, exportForm(live))),
  );
}

/** @param {LiveParty} live */
function exportForm(live) {
  const how = "Type !waterskin export in Roll20's chat when players have bought, lost or swapped food.";
  const pasted = textField({ schema: {}, label: "Roll20's answer", note: how, required: true, known: {} });
  const sync = () => {
    const text = pasted.read("export");
    try {
      return fromRoll20(text, live.party);
    } catch (error) {
      throw new Fault("export", complaint(error));
    }
  };
  const takeIn = async () => {
    const { events } = await live.play(live.api.act(sync()));
    if (events.length === 0) notify(["The party is in step with the sheets."]);
    made.reset();
  };
  const made = form(pasted.node, "Take in the sheets", takeIn);
  return made;
}
