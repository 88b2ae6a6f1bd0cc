/** The fields of one leg, in a route or in a way of the atlas. */

import { KM_IN_A_MILE } from "../../../js/src/measures.js";
import { fill, h } from "../dom.js";
import { build } from "../forms/build.js";
import { Fault } from "../forms/fields.js";
import { changes } from "../forms/schema.js";
import { note } from "../parts.js";
import { called, chosenFields, keepingUnshown } from "./editing.js";
import {
  chosenGround,
  groundChoices,
  groundDetails,
  groundFields,
  groundLabel,
  showBoatsOn,
  wholeLegSchema,
} from "./ground.js";

/** @import { Control } from "../forms/fields.js" */
/** @import { LiveParty } from "../live.js" */

export const LENGTHS = { miles: "Miles", km: "Kilometres", hexes: "Hexes", days: "Days" };
// It has a group for each of those, in their order.
const TYPED_UNIT = /(?<![a-z])(?:(mi|miles?)|(kms?|kilomet(?:re|er)s?)|(hex|hexes)|(days?))\.?\s*$/i;

/**
 * @typedef {object} LegOptions
 * @property {boolean} [isPresent] The party is on it.
 * @property {boolean} [mustEnd] It needs a length.
 */

/**
 * @param {LiveParty} live
 * @param {any} leg
 * @param {LegOptions} [options]
 * @returns {Control}
 */
export function legControl(live, leg, options = {}) {
  if (leg.place) return stopControl(live, leg);
  const node = h("div", { class: "group" });
  let fields = legFields(live, leg, options);
  /** @type {Record<string, any>} What was typed here outlasts each change of ground. */
  let typed = {};
  node.append(fields.node);
  node.addEventListener("change", ({ target }) => {
    if (target !== fields.groundSelect) return;
    const [was, ground] = [fields.leg, fields.ground()];
    showBoatsOn(node, ground.land);
    if (!(options.isPresent || was.region || ground.region)) return;
    // The desert doesn't keep the river's water, nor its name.
    const { length, ...more } = fields.typedSoFar();
    typed = { ...typed, ...more };
    fields = legFields(live, { ...typed, ...length, ...ground, way: was.way }, options);
    fill(node, fields.node, (leg.land || leg.region) && note("Its old name and details went with the old ground."));
    showBoatsOn(node, ground.land);
    fields.groundSelect.focus();
  });
  return { node, read: (at) => fields.read(at) };
}

/**
 * @param {LiveParty} live
 * @param {any} leg
 * @param {LegOptions} options
 */
function legFields(live, leg, { mustEnd }) {
  const [whole, shown, grounds] = [wholeLegSchema(live), shownLength(live, leg), groundChoices(live)];
  const first = grounds.findIndex(([each]) => each === chosenGround(grounds, leg));
  const schema = chosenFields(whole, {
    name: called("Name"),
    ground: called(groundLabel(live), "", {
      enum: [...grounds.keys()],
      "x-words": grounds.map(([, words]) => words),
      default: first,
    }),
    length: { ...whole.properties.miles, ...called("Length", "", { "x-empty": mustEnd ? "" : "No end" }) },
    counted_in: called("Counted in", "", { enum: Object.keys(LENGTHS), "x-words": LENGTHS, default: shown.unit }),
    ...groundDetails(live, leg, Boolean(leg.region)),
  });
  const value = { ...leg, length: shown.length };
  const fields = groundFields(live, schema, value);
  fields.node.classList.add("leg");
  const groundSelect = /** @type {HTMLSelectElement} */ (fields.node.querySelector("select"));
  const ground = () => grounds[groundSelect.selectedIndex][0];
  const atFirst = fields.read("");
  fields.node.addEventListener("change", () => takeTypedUnit(fields.node));
  /**
   * A length that was only converted to be shown goes back as it came.
   * @param {any} read
   */
  const lengthOf = ({ length, counted_in: unit }) =>
    length === shown.length && unit === shown.unit && shown.given ? shown.given : { [unit]: length };
  return {
    node: fields.node,
    leg,
    groundSelect,
    ground,
    /** Its length, and whatever else has been changed in these fields. */
    typedSoFar() {
      try {
        const now = fields.read("");
        const changed = changes(atFirst, now) ?? {};
        const names = Object.keys(changed).filter((name) => !["ground", "length", "counted_in"].includes(name));
        const typed = names.map((name) => [name, name === "conditions" ? changed.conditions : now[name]]);
        return { ...Object.fromEntries(typed), length: lengthOf(now) };
      } catch (error) {
        if (error instanceof Fault) return { length: shown.given };
        throw error;
      }
    },
    /** @param {string} at */
    read(at) {
      takeTypedUnit(fields.node);
      const { ground: chosen, length, counted_in, ...rest } = fields.read(at);
      if (mustEnd && length === undefined) throw new Fault(`${at}.length`, "Give its length.");
      const unshown = Object.fromEntries(Object.entries(leg).filter(([name]) => !(name in LENGTHS)));
      const kept = keepingUnshown(schema, unshown, rest);
      return { ...kept, ...((chosen !== first || !leg.region) && ground()), ...lengthOf({ length, counted_in }) };
    },
  };
}

/**
 * A unit that was typed with the length, as in "30 miles", becomes the one that it is counted in.
 * @param {HTMLElement} node
 */
function takeTypedUnit(node) {
  const length = /** @type {HTMLInputElement} */ (node.querySelector('[data-label="Length"] input'));
  const unit = /** @type {HTMLSelectElement} */ (node.querySelector('[data-label="Counted in"] select'));
  const found = TYPED_UNIT.exec(length.value);
  const figure = found && length.value.slice(0, found.index).trim();
  if (!figure) return;
  length.value = figure;
  unit.selectedIndex = found.slice(1).findIndex(Boolean);
}

/**
 * Miles and kilometres are shown in the party's units, whichever they were given in.
 * @param {LiveParty} live
 * @param {any} leg
 */
function shownLength({ party }, leg) {
  const usual = party.units === "metric" ? "km" : "miles";
  const unit = Object.keys(LENGTHS).find((name) => typeof leg[name] === "number");
  if (!unit) return { unit: usual };
  const given = { [unit]: leg[unit] };
  if (unit === usual || !["miles", "km"].includes(unit)) return { unit, length: leg[unit], given };
  const length = unit === "miles" ? leg.miles * KM_IN_A_MILE : leg.km / KM_IN_A_MILE;
  return { unit: usual, length: Number(length.toFixed(2)), given };
}

/**
 * A place along the route. All but the stay there is the atlas's to change.
 * @param {LiveParty} live
 * @param {any} leg
 * @returns {Control}
 */
function stopControl(live, leg) {
  const schema = chosenFields(wholeLegSchema(live), { days: called("Days there", "", { "x-empty": "Only passing" }) });
  const fields = build({ schema, label: leg.place, value: leg, known: live.known });
  return { node: fields.node, read: (at) => ({ ...leg, miles: null, days: fields.read(at).days ?? null }) };
}
