/** Adding pasted members to a party that exists. */

import { closingButton, openDialog } from "../dialogs.js";
import { form } from "../forms/form.js";
import { pastedMembers } from "./pasted-members.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { LiveParty } from "../live.js" */

/**
 * Makes the ids for one form. With a random part, a new id replaces nobody and clashes with nobody in a merge. A second
 * press gets the same one.
 */
export function newIds() {
  const random = crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
  return (/** @type {string} */ name) => `${name.toLowerCase().match(/[a-z0-9]{1,40}/)?.[0] ?? "member"}-${random}`;
}

/**
 * @param {LiveParty} live
 * @param {() => void} close Closes the form for one member.
 */
export function pasteButton(live, close) {
  return closingButton(close, "Paste a list, animals or a crew", () => askForMembers(live));
}

/** @param {LiveParty} live */
function askForMembers(live) {
  const pasted = pastedMembers(live.session.server, () => ({
    ruleset: live.party.ruleset,
    options: live.party.options,
  }));
  openDialog("Paste members", (close) => {
    const send = async () => {
      const members = await pasted.read();
      if (members.length === 0) throw new Error("There is nobody in the list to add.");
      /** @type {Schemas["AddMember"][]} */
      const actions = members.map((member) => ({ type: "add-member", member }));
      await live.play(live.api.act({ type: "batch", actions }));
      close();
    };
    return form(pasted.node, "Add them", send, { cancel: close });
  });
}
