/** Some members leave, as another group of the same campaign. */

import { openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { textField, tickField } from "../forms/fields.js";
import { form } from "../forms/form.js";
import { note } from "../parts.js";
import { listed } from "../words.js";
import { leaversControl, UNDOABLE } from "./leavers.js";
import { outlookControl } from "./outlook.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { LiveParty } from "../live.js" */

/** @param {LiveParty} live */
export function askToSplit(live) {
  const leavers = leaversControl(live, live.party, { label: "Who leaves" });
  const name = textField({ schema: { maxLength: 200 }, label: "Name of their party", known: {} });
  const stay = live.party.route && tickField({ schema: {}, label: "They stay here while the rest go on", known: {} });
  const atHand = atHandControl(live);
  /** @returns {Schemas["Split"]} */
  const body = () => {
    const { members = [], supplies } = leavers.read();
    const manner = { stay: Boolean(stay?.read("stay")), keep_at_hand: !atHand?.read("keep_at_hand") };
    return { members, supplies, name: name.read("name"), linked: true, ...manner };
  };
  const outlook = outlookControl(live, () => live.api.previewSplit(body()));
  const fields = [leavers.node, stay?.node, atHand?.node, name.node];
  openDialog("Split the party", (close) => {
    const send = async () => {
      await live.play(live.api.split(body()));
      close();
    };
    return form([outlook.follow(fields), outlook.node, note(UNDOABLE)], "Split", outlook.pauseFor(send), {
      known: live.known,
      cancel: close,
    });
  });
}

/**
 * Those who leave keep the party's own conditions, and so would carry a town's free meals into the wilds. What the
 * route gives ends when they march on.
 * @param {LiveParty} live
 */
function atHandControl({ party: { conditions, condition_sources } }) {
  const names = /** @type {const} */ (["food_at_hand", "water_at_hand"]).filter(
    (name) => conditions[name] && ["party", "passing"].includes(condition_sources[name]),
  );
  if (names.length === 0) return undefined;
  const free = listed(names.map((name) => name.replace("_at_hand", "")));
  const warning = h("p", { class: "warning" }, `This party has ${free} at hand, and so will they, wherever they go.`);
  const leave = tickField({ schema: {}, label: `They leave that ${free} behind`, known: {} });
  return { node: h("div", { class: "stack" }, warning, leave.node), read: leave.read };
}
