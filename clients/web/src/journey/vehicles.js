/** What a leg, a region or the whole route goes by: a ready-made vehicle, or one of the table's own. */

import { fill, h } from "../dom.js";
import { build } from "../forms/build.js";
import { control, selectField } from "../forms/fields.js";
import { enumChoices } from "../forms/schema.js";
import { inUnits } from "../forms/units.js";
import { counted, distance } from "../words.js";
import { called, chosenFields } from "./editing.js";

/** @import { Control, Field, Known } from "../forms/fields.js" */
/** @import { Schema } from "../forms/schema.js" */
/** @import { LiveParty } from "../live.js" */

/**
 * The hints for a field `by`.
 * @param {string} empty What choosing nothing means.
 * @param {string} [note]
 */
export function goingBy(empty, note) {
  return called("Going by", note, { "x-ref": "vehicle", "x-empty": empty, "x-wide": true });
}

/**
 * What a form with such a field can refer to.
 * @param {LiveParty} live
 * @returns {Known}
 */
export function knownWithVehicles(live) {
  return { ...live.known, vehicle: { control: (field) => vehicleControl(live, field) } };
}

/**
 * @param {LiveParty} live
 * @param {Field} field
 * @returns {Control}
 */
function vehicleControl(live, field) {
  const [named, own] = ["enum", "properties"].map((key) =>
    field.schema.ways.find((/** @type {Schema} */ way) => way[key]),
  );
  const { route } = live.party;
  // A vehicle that has been typed once on this trip needn't be typed again.
  const inUse = [...(route ? [route, ...route.behind, ...route.legs].map(({ by }) => by) : []), field.value];
  const owned = new Map(inUse.flatMap((by) => (by?.name ? [[by.name, by]] : [])));
  /** @type {[any, string][]} */
  const choices = [
    ...readyMade(live, named).filter(([id, name]) => name !== field.schema["x-empty"] || id === field.value),
    ...[...owned].map(([name, vehicle]) => /** @type {[any, string]} */ ([vehicle, name])),
    [{}, "One of your own…"],
  ];
  const choice = selectField({ ...field, value: field.value ?? undefined }, choices);
  const details = h("div", { class: "region" });
  /** @type {Control | undefined} */
  let figures;
  const show = () => {
    const value = choice.read("");
    const schema = ownSchema(live, own);
    figures = typeof value === "object" ? build({ schema, label: "", value, required: true, known: {} }) : undefined;
    fill(details, figures?.node);
  };
  choice.node.addEventListener("change", show);
  show();
  return control(h("div", { class: "group" }, choice.node, details), field, (at) => (figures ?? choice).read(at));
}

/**
 * @param {LiveParty} live
 * @param {Schema} named
 * @returns {[string, string][]}
 */
function readyMade({ rules, party }, named) {
  return enumChoices({ ...named, "x-words": { foot: "On foot" } }).map(([id, name]) => {
    const { miles_per_hour: speed, hours } = rules.parts.route.tables.vehicles[id] ?? {};
    return [id, speed ? `${name}: ${distance(speed * hours, party.units)} in ${counted(hours, "hour")}` : name];
  });
}

/**
 * @param {LiveParty} live
 * @param {Schema} whole
 */
function ownSchema(live, whole) {
  const schema = chosenFields(whole, {
    name: called("The vehicle's name"),
    miles_per_hour: called("In an hour", "", { "x-empty": "The party's pace" }),
    hours: called("Hours a day"),
    carries_lb: called("Carries", "", { "x-empty": "No limit" }),
    goes_on: { "x-rare": false, "x-label": "Goes on", "x-note": "" },
    sheltered: { "x-wide": true },
    sails: { "x-rare": false, "x-wide": true },
    needs_animal: { "x-rare": false, "x-wide": true, "x-label": "Needs an animal" },
  });
  return inUnits(schema, live.party.units);
}
