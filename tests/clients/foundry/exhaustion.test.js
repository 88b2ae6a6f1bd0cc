/** dnd5e 5 keeps a level of exhaustion on the actor and on an effect. In 6, a token's icon edits only the effect. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { DAY } from "./support/foundry.js";
import { dnd5e } from "./support/systems.js";
import { quantities, seat, WATER_AT_HAND } from "./support/table.js";

for (const version of [5, 6]) {
  /** Under the 2024 rules, each day without water gives one level. */
  async function thirsty(level = 0) {
    const table = await seat("dnd5e", [dnd5e.hero("Ayla", [dnd5e.rations(9)], level)], { [WATER_AT_HAND]: false });
    table.foundry.systemVersion = version;
    const [ayla] = table.actors;
    const set = async (to) => {
      await dnd5e.setOnToken(table.gm, ayla, to);
      await table.gm.wait();
    };
    const levels = async () => [ayla.exhaustionEffect, (await table.member()).effects.exhaustion];
    return { table, ayla, set, levels };
  }

  test(`dnd5e ${version}: a level set on the token outlasts a reload, and a dry day adds to it`, async () => {
    const { table, set, levels } = await thirsty();
    await set(3);
    await table.reload();
    assert.deepEqual(await levels(), [3, 3]);
    await table.pass(DAY);
    assert.deepEqual(await levels(), [4, 4]);
  });

  test(`dnd5e ${version}: the save and Survival are sent as they are before exhaustion`, async () => {
    const { table, ayla, set } = await thirsty();
    ayla.system.skills = { sur: { total: 4 } };
    await set(3);
    const { stats } = await table.member();
    assert.deepEqual([stats.con_save, stats.survival], [2, 4]);
  });

  test(`dnd5e ${version}: cured from 5 to 1, a dry day makes 2`, async () => {
    const { table, set, levels } = await thirsty(5);
    await set(1);
    await table.pass(DAY);
    assert.deepEqual(await levels(), [2, 2]);
  });

  test(`dnd5e ${version}: a level that thirst gave and the token cured stays cured, and can be gained again`, async () => {
    const { table, set, levels } = await thirsty(1);
    await table.pass(DAY);
    await set(1);
    await table.reload();
    assert.deepEqual(await levels(), [1, 1]);
    await table.pass(DAY);
    assert.deepEqual(await levels(), [2, 2]);
  });

  test(`dnd5e ${version}: a browser that dies after any write still gives one level and takes one ration`, async () => {
    for (let writes = 0; writes < 9; writes++) {
      const { table, ayla, levels } = await thirsty();
      table.gm.writesLeft = writes;
      await table.pass(DAY);
      await table.reload();
      const found = [await levels(), quantities(ayla), ayla.statuses, table.cards.length];
      assert.deepEqual(found, [[1, 1], [8], ["dehydration"], 1], `after ${writes} writes`);
    }
  });

  test(`dnd5e ${version}: one who died of thirst is back in play when the sheet is corrected`, async () => {
    const { table, ayla, set, levels } = await thirsty(5);
    await table.pass(DAY);
    assert.match(table.gm.notifications.join(), /Ayla has died/);
    await set(2);
    await table.pass(DAY);
    assert.deepEqual([await levels(), quantities(ayla)], [[3, 3], [7]]);
  });

  test(`dnd5e ${version}: a death by thirst is undone, and the sheet's mark of it kills nobody`, async () => {
    const { table, levels } = await thirsty(5);
    await table.pass(DAY);
    await table.gm.press("Undo");
    assert.deepEqual([await levels(), (await table.member()).alive], [[5, 5], true]);
  });
}
