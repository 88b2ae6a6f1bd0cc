/** A company's one card, and the dialog that lists its members. */

import { closingButton, openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { button, note, row } from "../parts.js";
import { askForMember, openSheet } from "./sheet.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { LiveParty } from "../live.js" */

/**
 * @param {LiveParty} live
 * @param {Schemas["CompanyView"]} company
 * @param {HTMLElement} badge
 */
export function companyCard(live, { name, severity, text, details, members }, badge) {
  const open = button(name, () => openCompany(live, name), { class: "opener", "aria-haspopup": "dialog" });
  const own = live.party.members.filter(({ id }) => members.includes(id));
  return h(
    "li",
    { class: `card ${severity}` },
    h("div", { class: "heading" }, h("h3", {}, open), badge),
    h("p", {}, text, own.every(({ ordinary }) => ordinary) && h("span", { class: "note" }, " · Ordinary figures")),
    details.map((each) => note(each)),
  );
}

/**
 * @param {LiveParty} live
 * @param {string} name
 */
function openCompany(live, name) {
  openDialog(name, (close) =>
    live.region(() => {
      const members = live.party.members.filter(({ company }) => company === name);
      if (members.length === 0) return h("p", {}, "They have left the party.");
      const [first] = members;
      return [
        h("p", {}, live.party.companies.find((each) => each.name === name)?.text),
        live.canPlay &&
          row(
            closingButton(close, "Edit them all", () => askForMember(live, first, { wholeCompany: true })),
            closingButton(close, "Remove them all", () =>
              live.play(live.api.removeMember(first.id, { wholeCompany: true })),
            ),
          ),
        h(
          "ul",
          { class: "readings", "aria-label": "Its members" },
          members.map((each) =>
            h(
              "li",
              {},
              closingButton(close, each.name, () => openSheet(live, each.id)),
              note(each.summary),
            ),
          ),
        ),
      ];
    }),
  );
}
