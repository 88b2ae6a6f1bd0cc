/**
 * What players are shown. Their browsers hold no token, so the game master's writes it into a setting of the world.
 * Every player can read all of that setting, so it is made from the players' view of the party.
 */

/** @import { Table } from "./table.js" */
/** @import { Bulletin, Party } from "./types.js" */

import { burden, journeyFacts, lasting } from "./facts.js";

/**
 * @param {Party} party As players read it.
 * @param {Table} table
 * @returns {Bulletin}
 */
export function bulletin(party, table) {
  const members = table.sheets.flatMap(({ actor, member: id }) => {
    const member = party.members.find((each) => each.id === id);
    if (!member) return [];
    const load = party.load?.members.find((each) => each.id === id);
    const facts = { "Still needs today": member.today.still_needs, Carries: burden(load) };
    return [{ actor: actor.id, name: member.name, severity: member.severity, summary: member.summary, facts }];
  });
  return { name: party.name, facts: { ...journeyFacts(party), ...lasting(party, table.endless) }, members };
}
