/** A party's name and rules, its export, and its end. */

import { clockAt } from "../../../js/src/game-time.js";
import { ask, untouched } from "../forms/form.js";
import { changes, shape } from "../forms/schema.js";
import { inUnits, UNITS } from "../forms/units.js";
import { host } from "../host.js";
import { rulesButtons } from "../house/tools.js";
import { button, facts, fold, note, notify, panel, row, saveJson } from "../parts.js";
import { showWarnings } from "../party-files.js";
import { forget } from "../session.js";

/** @import { LiveParty } from "../live.js" */

/** @param {LiveParty} live */
export function keepingPanel(live) {
  const { ruleset, kind } = live.rules;
  return panel(
    "This party",
    null,
    facts([
      ["Rules", ruleset.name],
      ["Supplies", kind.name],
    ]),
    row(
      button("Name and options", () => askForOptions(live)),
      rulesButtons(live),
      button("Export", () => download(live)),
      button("Delete", () => askToDelete(live)),
    ),
    note(
      "An export is a file with the party, any groups split from it, and their journals. “Import a party” reads it.",
    ),
    fold("Whose rules these are", note(ruleset.credit), note(kind.credit)),
  );
}

/** @param {LiveParty} live */
function askForOptions(live) {
  const options = { ...live.rules.ruleset.shapes.options, "x-label": "Options of the rules", "x-note": "" };
  const fields = { name: { type: "string", maxLength: 200 }, units: UNITS, options };
  const schema = inUnits(shape(fields, ["name"]), live.party.units);
  const before = untouched(schema, live.party, {});
  ask({
    title: "Name and options",
    schema,
    value: live.party,
    edits: true,
    verb: "Save",
    send: (typed) => live.play(live.api.update(changes(before, typed) ?? {})),
  });
}

/** @param {LiveParty} live */
async function download({ api, party }) {
  const exported = await api.export({ campaign: true });
  saveJson(`${party.name}, day ${clockAt(party.hour).day}`, JSON.stringify(exported));
  showWarnings([exported]);
}

/** @param {LiveParty} live */
function askToDelete(live) {
  const survivor = live.groups.find(({ id }) => id !== live.party.id);
  const goes = survivor || !host.isServer ? "members, supplies and journal" : "members, journal, schedule and links";
  ask({
    title: `Delete ${live.party.name}?`,
    intro: `Its ${goes} go with it. This can't be undone, so export it first if you may want it.`,
    verb: "Delete for good",
    grave: true,
    async send() {
      live.stop();
      await live.api.delete().catch((error) => {
        live.follow();
        throw error;
      });
      if (!survivor && live.session.role !== "admin") forget(live.session.key);
      location.assign(survivor ? `#/party/${survivor.id}` : "#/");
      notify([`${live.party.name} has been deleted.`]);
    },
  });
}
