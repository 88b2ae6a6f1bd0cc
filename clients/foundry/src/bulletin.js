/**
 * What players are shown. Their browsers hold no token, so the game master's writes it into a setting of the world.
 * Every player can read all of that setting, so nothing goes in that a player's token wouldn't be given.
 */

/** @import { Table } from "./table.js" */
/** @import { Bulletin, Party } from "./types.js" */

import { burden, lasting, road, stillNeeds } from "./words.js";

/**
 * @param {Party} party
 * @param {Table} table
 * @returns {Bulletin}
 */
export function bulletin(party, table) {
  const members = table.sheets.flatMap(({ actor, member: id }) => {
    const member = party.members.find((each) => each.id === id);
    if (!member) return [];
    const load = party.load?.members.find((each) => each.id === id);
    const facts = { "Still needs today": stillNeeds(member, party), Carries: burden(load, party) };
    return [{ actor: actor.id, name: member.name, severity: member.severity, summary: member.summary, facts }];
  });
  const journey = { Date: party.date?.text, Weather: party.weather?.today.text, Road: road(party, "player") };
  return { name: party.name, facts: { ...journey, ...lasting(party, table.endless) }, members };
}
