/** @import { Keeper } from "../keeper.js" */
/** @import { Gear, Mapping } from "../types.js" */
/** @import { World } from "../world.js" */
/** @import { Fields } from "./form.js" */

import { html } from "../html.js";
import { KIND_LABELS } from "../kinds.js";
import { mappingKey } from "../pantry.js";
import { Trouble } from "../remote.js";
import { Table } from "../table.js";
import { select } from "./fields.js";
import { askUntilSaved } from "./form.js";

const NUMBERS = { rations: "Rations", pints: "Pints", keeps: "Keeps (days)" };
const MOST = 100_000;

/**
 * @param {World} world
 * @param {Keeper} keeper
 */
export async function askMappings(world, keeper) {
  const link = world.read("link");
  if (!link || !keeper.party) return;
  const { pantry, actors } = new Table(world, link, keeper.party);
  const items = pantry.gear(actors);
  /** @type {Fields} */
  const before = Object.assign({}, ...items.map((item, row) => written(pantry.mapping(item), row)));

  await askUntilSaved(world, {
    title: "What is food and drink?",
    fields: before,
    draw: (fields) => form(items, fields),
    async save(fields) {
      const mappings = new Map(world.read("mappings"));
      for (const [row, item] of items.entries()) {
        const mapping = read(fields, row, item.name);
        if (JSON.stringify(mapping) === JSON.stringify(read(before, row, item.name))) continue;
        if (mapping) mappings.set(mappingKey(item.name), mapping);
        else mappings.delete(mappingKey(item.name));
      }
      // What was drawn under the old mapping lands first.
      await keeper.catchUp();
      await keeper.inTurn(() => world.save("mappings", [...mappings]));
      await keeper.catchUp();
    },
  });
}

/**
 * @param {Mapping | undefined} mapping
 * @param {number} row
 * @returns {Fields}
 */
function written(mapping, row) {
  if (mapping?.kind) return { [`kind-${row}`]: mapping.kind };
  return {
    [`rations-${row}`]: mapping?.rations.toString(),
    [`pints-${row}`]: mapping?.pints.toString(),
    [`keeps-${row}`]: mapping?.keepsDays?.toString(),
    [`vessel-${row}`]: mapping?.vessel ? "on" : "",
  };
}

/**
 * @param {Fields} fields
 * @param {number} row
 * @param {string} name
 * @returns {Mapping | undefined}
 */
function read(fields, row, name) {
  const kind = fields[`kind-${row}`];
  if (kind) return { rations: 0, pints: 0, kind };
  const [rations, pints, keepsDays] = Object.keys(NUMBERS).map((column) => {
    const typed = fields[`${column}-${row}`];
    if (!typed) return undefined;
    const number = Number(typed);
    if (!(number >= 0 && number <= MOST)) throw new Trouble(`${name}: enter a number from 0 to 100,000, not ${typed}.`);
    return number;
  });
  if (rations === undefined && pints === undefined) return undefined;
  if (keepsDays !== undefined && !Number.isInteger(keepsDays)) throw new Trouble(`${name}: enter whole days.`);
  return {
    rations: rations ?? 0,
    pints: pints ?? 0,
    keepsDays: keepsDays || undefined,
    vessel: !!fields[`vessel-${row}`],
  };
}

/**
 * @param {Gear[]} items
 * @param {Fields} fields
 */
function form(items, fields) {
  const rows = items.map(({ name }, row) => {
    const numbers = Object.entries(NUMBERS).map(([column, label]) => {
      const field = `${column}-${row}`;
      return html`<td>
        <input type="number" step="any" name="${field}" value="${fields[field]}" aria-label="${name}: ${label}" />
      </td>`;
    });
    const ticked = fields[`vessel-${row}`] && "checked";
    return html`<tr>
      <td>${name}</td>
      <td>${select(`${name}: Kind`, `kind-${row}`, KIND_LABELS, fields[`kind-${row}`])}</td>
      ${numbers}
      <td><input type="checkbox" name="vessel-${row}" aria-label="${name}: Refillable" ${ticked} /></td>
    </tr>`;
  });
  return html`
    <p>
      Enter what one use gives, or one item if it has no uses. A ration is one person's food for a day. Enter 0 for what
      isn't food or drink. Other kinds need no numbers.
    </p>
    <table>
      <tr>
        ${["Item", "Kind", ...Object.values(NUMBERS), "Refillable"].map((label) => html`<th>${label}</th>`)}
      </tr>
      ${rows}
    </table>`;
}
