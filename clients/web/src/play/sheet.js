/** One member in full, and the forms that change them. */

import { agrees, closingButton, openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { ask, untouched } from "../forms/form.js";
import { changes, described, labelOf, recordInWords, shape, without } from "../forms/schema.js";
import { inUnits } from "../forms/units.js";
import { host } from "../host.js";
import { Cancelled, facts, row, table } from "../parts.js";
import { openMemberLinks } from "../table/links.js";
import { actionButton, actionTypesOf, fieldFor } from "./actions.js";
import { newIds, pasteButton } from "./adding-members.js";
import { afflictions } from "./afflictions.js";
import { askForConditions } from "./conditions.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { LiveParty } from "../live.js" */

const SAME_NAME = new Intl.Collator("en", { sensitivity: "base", ignorePunctuation: true });
const NEED = { type: "number", minimum: 0, maximum: 1000, default: 1 };
const NEEDS = {
  ...shape({ food: { ...NEED, "x-label": "Food, times" }, water: { ...NEED, "x-label": "Water, times" } }),
  description: "Compared with what the rules say: 2 for a pack animal, perhaps, or 0 for a construct.",
  "x-rare": true,
};
const BURDEN = { type: "number", minimum: 0, maximum: 10_000_000, "x-rare": true };
const PACK = {
  animal: { type: "boolean", "x-wide": true, description: "It does no chores, such as foraging or keeping watch." },
  grazes: {
    type: "boolean",
    "x-wide": true,
    description: "An animal that grazes where it can, and else eats only fodder.",
  },
  carries_lb: { ...BURDEN, "x-label": "Can carry", description: "If left empty, what the rules allow." },
  other_load_lb: { ...BURDEN, default: 0, "x-label": "Other load", description: "Besides supplies, such as armour." },
  carries_slots: { ...BURDEN, "x-label": "Slots", description: "The most they can carry, in games that count slots." },
};

/**
 * @param {LiveParty} live
 * @param {string} id
 */
export function openSheet(live, id) {
  const find = () => live.party.members.find((each) => each.id === id);
  const { shapes } = live.rules.ruleset;
  const parts = /** @type {const} */ (["status", "effects", "stats"]);
  const titles = { status: "Status", effects: "Effects now", stats: "When well" };
  /**
   * @param {Schemas["MemberView"]} member
   * @param {() => void} close
   */
  const draw = (member, close) => [
    member.hardship !== "" && h("p", {}, member.hardship),
    afflictions(live, member),
    live.canPlay && tools(live, member, close),
    ...parts.flatMap((part) => {
      const [schema, values] = [
        inUnits(shapes[part], live.party.units),
        /** @type {Record<string, any>} */ (member[part]),
      ];
      const lists = Object.keys(schema.properties).filter((name) => schema.properties[name].items?.properties);
      const single = described(without(schema, ...lists), values);
      const list = facts(single.filter(([, words]) => part !== "status" || words !== "0"));
      const tables = lists.map((name) => records(schema.properties[name], name, values[name]));
      return [list && h("section", {}, h("h3", {}, titles[part]), list), ...tables];
    }),
  ];
  openDialog(find()?.name ?? "", (close) =>
    live.region(() => {
      const member = find();
      return member ? draw(member, close) : h("p", {}, "They have left the party.");
    }),
  );
}

/**
 * @param {import("../forms/schema.js").Schema} schema
 * @param {string} name
 * @param {Record<string, any>[]} [values]
 */
function records(schema, name, values = []) {
  const rows = values.map((record) => recordInWords(schema.items, record));
  if (rows.length === 0) return null;
  const columns = rows[0].map(([label]) => label);
  const cells = rows.map((each) => each.map(([, words]) => words));
  return h("section", {}, h("h3", {}, labelOf(schema, name)), table(columns, cells));
}

/**
 * @param {LiveParty} live
 * @param {Schemas["MemberView"]} member
 * @param {() => void} close
 */
function tools(live, member, close) {
  const { id, name } = member;
  const actionTypes = actionTypesOf(live.rules.ruleset, live.rules.kind).filter((actionType) => {
    const field = fieldFor(actionType, "member");
    if (actionType.type === "cure") return false; // Each affliction has a button of its own.
    return field === "member" || actionType.schema.required.includes(field);
  });
  return [
    member.alive &&
      row(actionTypes.map((actionType) => actionButton(live, actionType, { ref: "member", id, name }, close))),
    row(
      closingButton(close, "Edit", () => askForMember(live, member)),
      closingButton(close, "Own conditions", () => askForConditions(live, member)),
      host.isServer && closingButton(close, "Player's link", () => openMemberLinks(live, member)),
      closingButton(close, "Overrule the status", () => askForStatus(live, member)),
      closingButton(close, "Remove from the party", () => live.play(live.api.removeMember(id))),
    ),
  ];
}

/**
 * @param {LiveParty} live
 * @param {Schemas["MemberView"]} [member] Otherwise a new one.
 * @param {{ wholeCompany?: boolean }} [options] To edit everybody in the member's company.
 */
export function askForMember(live, member, { wholeCompany = false } = {}) {
  const { stats } = live.rules.ruleset.shapes;
  const called = wholeCompany ? "company" : "name";
  const fields = {
    [called]: { type: "string", maxLength: 200, "x-label": "Name" },
    stats: { ...stats, "x-label": "", "x-more": "More stats" },
    needs: NEEDS,
    ...PACK,
  };
  const schema = { ...inUnits(shape(fields, [called, "stats"]), live.party.units), "x-more": "Appetite and load" };
  const idFor = newIds();
  const before = member && untouched(schema, member, {});
  ask({
    title: member ? `Edit ${member[called]}` : "Add a member",
    before: !member && ((close) => pasteButton(live, close)),
    schema,
    value: member,
    verb: member ? "Save" : "Add",
    edits: Boolean(member),
    async send(typed) {
      const id = member?.id ?? idFor(typed.name);
      if (!wholeCompany && typed.name !== member?.name) await checkForNamesake(live, id, typed.name);
      if (!member) return live.play(live.api.putMember(id, typed));
      // Only what was edited is sent, so that what a tabletop or another tab changed meanwhile stays.
      const edited = changes(before, typed) ?? {};
      // The box for an animal stays ticked when grazing is taken away, so the member must stay one.
      if (member.grazes && !typed.grazes && typed.animal) edited.animal = true;
      return live.play(live.api.updateMember(member.id, wholeCompany ? { ...edited, whole_company: true } : edited));
    },
  });
}

/**
 * @param {LiveParty} live
 * @param {string} id
 * @param {string} name
 */
async function checkForNamesake({ party }, id, name) {
  const namesake = party.members.find((each) => each.id !== id && SAME_NAME.compare(each.name, name) === 0);
  if (!namesake) return;
  const question = {
    title: `Another ${namesake.name}?`,
    intro: `The party has ${namesake.alive ? "a" : "a dead"} member of that name. The journal won't tell the two apart.`,
    yes: "Use it anyway",
    no: "Change the name",
  };
  if (!(await agrees(question))) throw new Cancelled();
}

/**
 * @param {LiveParty} live
 * @param {Schemas["MemberView"]} member
 */
function askForStatus(live, member) {
  const status = { ...inUnits(live.rules.ruleset.shapes.status, live.party.units), "x-label": "" };
  const schema = shape({ alive: { type: "boolean" }, status });
  const before = untouched(schema, member, {});
  ask({
    title: `Overrule the status: ${member.name}`,
    intro: "For a cure, a curse or a slip. The rules carry on from what you set.",
    schema,
    value: member,
    edits: true,
    verb: "Save",
    send: (typed) => live.play(live.api.act({ type: "set-status", member: member.id, ...changes(before, typed) })),
  });
}
