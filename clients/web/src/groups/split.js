/** Some members leave, as another group of the same campaign. */

import { openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { textField, tickField } from "../forms/fields.js";
import { form } from "../forms/form.js";
import { note } from "../parts.js";
import { listed } from "../words.js";
import { FOR_GOOD, leaversControl } from "./leavers.js";

/** @import { LiveParty } from "../live.js" */

/** @param {LiveParty} live */
export function askToSplit(live) {
  const leavers = leaversControl(live, live.party, { label: "Who leaves" });
  const name = textField({ schema: { maxLength: 200 }, label: "Name of their party", known: {} });
  const atHand = atHandControl(live);
  openDialog("Split the party", (close) => {
    const send = async () => {
      const { members = [], supplies } = leavers.read();
      await live.play(live.api.split({ members, supplies, name: name.read("name"), linked: true, ...atHand?.read() }));
      close();
    };
    return form([note(FOR_GOOD), atHand?.node, leavers.node, name.node], "Split", send, {
      known: live.known,
      cancel: close,
    });
  });
}

/**
 * Those who leave keep the party's conditions, and so would carry a town's free meals into the wilds.
 * @param {LiveParty} live
 */
function atHandControl({ party: { conditions, condition_sources } }) {
  const names = /** @type {const} */ (["food_at_hand", "water_at_hand"]).filter((name) => conditions[name]);
  if (names.length === 0) return undefined;
  const free = listed(names.map((name) => name.replace("_at_hand", "")));
  const warning = h("p", { class: "warning" }, `This party has ${free} at hand, and so will they, wherever they go.`);
  if (names.some((name) => !["party", "passing"].includes(condition_sources[name]))) {
    warning.append(" That comes from the route, so give them another once they have left.");
    return { node: warning, read: () => ({}) };
  }
  const leave = tickField({ schema: {}, label: `They leave that ${free} behind`, known: {} });
  const without = Object.fromEntries(names.map((name) => [name, false]));
  return {
    node: h("div", { class: "stack" }, warning, leave.node),
    read: () => (leave.read("conditions") ? { conditions: without } : {}),
  };
}
