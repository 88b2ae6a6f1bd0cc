/** What the party panel shows. */

/** @import { Keeper } from "../keeper.js" */
/** @import { Sheet } from "../sheet.js" */
/** @import { Member, Party } from "../types.js" */
/** @import { World } from "../world.js" */

import { span } from "../clock.js";
import { lasting } from "../facts.js";
import { html } from "../html.js";
import { Table } from "../table.js";
import { DIET_WORDS } from "./diets-form.js";
import { button, facts } from "./fields.js";
import { journey } from "./journey.js";

/**
 * @param {World} world
 * @param {Keeper} keeper
 */
export function overview(world, keeper) {
  const link = world.read("link");
  const { party, trouble } = keeper;
  if (!link) return html`<p>This world isn't linked to a party yet.</p>${button("setUp", "Set up")}`;

  const warning = trouble && html`<p class="waterskin-trouble" role="alert">${trouble}</p>`;
  const linking = [button("setUp", "Set up"), button("unlink", "Unlink")];
  if (!world.inCharge || party?.id !== link.party) {
    const why = world.inCharge ? "Waiting for the server." : "Another game master's browser is keeping the party.";
    return html`${warning || html`<p>${why}</p>`}<div class="waterskin-row">${linking}</div>`;
  }

  const table = new Table(world, link, party);
  const { food_at_hand: foodAtHand, water_at_hand: waterAtHand } = party.conditions;
  const sheetOf = (/** @type {Member} */ { id }) => table.sheets.find((sheet) => sheet.member === id);

  return html`${warning}
    <h4>${party.name}</h4>
    <p>
      Day ${party.day + 1}, hour ${party.hour % 24}. ${timekeeping(world, keeper, party)}
      ${keeper.schedule === "paused" && "The server's schedule is paused."}
    </p>
    ${encounter(party)} ${journey(party)}
    <div class="waterskin-row">${facts(lasting(party, table.endless))}</div>
    <table>
      <tr><th>Member</th><th>State</th><th>Still needs today</th><td></td></tr>
      ${party.members.map((member) => row(member, sheetOf(member)))}
      ${table.sheets.filter((sheet) => sheet.member === null).map(holderRow)}
    </table>
    ${facts(lists(table, party))}
    <div class="waterskin-row">
      ${button("hour", "Pass an hour")} ${button("day", "Pass a day")} ${button("undo", "Undo")}
    </div>
    <div class="waterskin-row">
      ${button("meal", "A day's meals at an inn")} ${button("fill", "Fill waterskins")}
      ${button("foodAtHand", foodAtHand ? "Eat from packs" : "Food is at hand")}
      ${button("waterAtHand", waterAtHand ? "Drink from skins" : "Water is at hand")}
    </div>
    <div class="waterskin-row">${button("map", "Map items")} ${button("diets", "Who eats what")} ${linking}</div>`;
}

/** @param {Party} party */
function encounter({ interrupted }) {
  if (!interrupted) return null;
  return html`<p role="alert"><strong>${interrupted.text}</strong></p>
    ${button("carryOn", "Carry on", { value: String(interrupted.hour) })}`;
}

/**
 * @param {World} world
 * @param {Keeper} keeper
 * @param {Party} party
 */
function timekeeping(world, keeper, party) {
  if (keeper.schedule === "running") return "Days pass on the server's schedule.";
  const anchor = world.read("anchor");
  if (!anchor) return "Time passes when you say.";
  const lead = world.hour + anchor.offset - party.hour;
  if (lead < 0) return `The party waits ${span(-lead)} for the world's clock.`;
  return lead ? `The party is ${span(lead)} behind the world's clock.` : "Time follows the world's clock.";
}

/**
 * What else the game master should know of the packs.
 * @param {Table} table
 * @param {Party} party
 */
function lists(table, party) {
  const setAside = table.sheets.flatMap(({ actor, stacks }) =>
    stacks
      .filter(({ item, portions }) => portions && table.pantry.isSetAside(item))
      .map(({ item }) => `${item.name} (${actor.name})`),
  );
  const burning = (party.supplies.items ?? []).filter((line) => line.words.lasts);
  const offSheet = table.offSheet(party).map(({ label, words }) => `${label} (${words.amount})`);
  const tracks = Object.keys(party.options.rule?.tracks ?? {});
  return {
    "Gear in use": burning.map(({ label, words }) => `${label} (${words.lasts})`).join(", "),
    "Without end": table.sheets.flatMap((sheet) => sheet.sources.map((source) => source.name)).join(", "),
    "Set aside": setAside.join(", "),
    "Not counted until you map them": table.pantry.unmapped(table.actors).join(", "),
    "Carried, but on no sheet": offSheet.join(", "),
    "Tracks with no path in Set up": tracks.filter((track) => !(track in table.body.tallies)).join(", "),
    "Linked, but no longer in the party": table.departed.join(", "),
  };
}

/**
 * @param {Member} member
 * @param {Sheet | undefined} sheet
 */
function row(member, sheet) {
  const { id, name, alive, severity, summary } = member;
  const manner = sheet?.away ? "Left out" : sheet && sheet.diet !== "eats" && DIET_WORDS[sheet.diet];
  return html`<tr>
    <td>${name} ${manner && html`<small>${manner}</small>`}</td>
    <td class="waterskin-${severity}">${summary}</td>
    <td>${(!sheet?.away && member.today.still_needs) || "Nothing"}</td>
    <td>${alive ? sheet && presence(sheet) : button("bringBack", "Bring back", { value: id, of: name })}</td>
  </tr>`;
}

/**
 * The row of an actor that only holds supplies.
 * @param {Sheet} sheet
 */
function holderRow(sheet) {
  return html`<tr>
    <td>${sheet.actor.name} ${sheet.away && html`<small>Left out</small>`}</td>
    <td colspan="2">Holds supplies.</td>
    <td>${presence(sheet)}</td>
  </tr>`;
}

/** @param {Sheet} sheet */
function presence({ actor, away }) {
  return button("leaveOut", away ? "Count in" : "Leave out", { value: actor.id, of: actor.name });
}
