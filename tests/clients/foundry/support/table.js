import { ADMIN_KEY, useServer } from "../../support/server.js";
import { DAY, Foundry, words } from "./foundry.js";

export const WATER_AT_HAND = "Water is at hand, until you say otherwise";
export const FOLLOW_CLOCK = "The world's clock drives the party";

export const server = useServer();

/** A world with these actors, whose game master is logged in. */
export async function unlinked(systemId, sheets, time = 0) {
  const foundry = new Foundry(systemId, time);
  foundry.modules.set("waterskin", { manifest: `${server.url}/foundry/module.json` });
  const actors = sheets.map((sheet) => foundry.addActor(sheet));
  const gm = foundry.logIn();
  await gm.wait();
  return {
    foundry,
    actors,
    gm,
    setUp(fields = {}) {
      return this.gm.press("Set up", { Server: server.url, "Admin key or token": ADMIN_KEY, ...fields });
    },
    /** The party, as any other program reaches it. */
    get party() {
      return server.admin.party(JSON.parse(foundry.settings.get("link")).party);
    },
    get cards() {
      return [...foundry.messages.values()].map(({ content }) => words(content));
    },
    async pass(seconds = DAY) {
      foundry.pass(seconds);
      await this.gm.wait();
    },
    async member(index = 0) {
      return (await this.party.get()).members[index];
    },
    /** The same browser, opened again. */
    async reload() {
      this.gm.close();
      this.gm = foundry.logIn({ storage: gm.storage });
      await this.gm.wait();
    },
  };
}

/** The same, once the game master has created a party from them. Unless `fields` say otherwise, water is at hand. */
export async function seat(systemId, sheets, { time, ...fields } = {}) {
  const table = await unlinked(systemId, sheets, time);
  await table.setUp(fields);
  if (table.gm.asked.length > 1) throw new Error(table.gm.asked[1]);
  table.gm.asked.length = 0;
  return table;
}

export function quantities(actor) {
  return actor.items.map((item) => item.system.quantity);
}
