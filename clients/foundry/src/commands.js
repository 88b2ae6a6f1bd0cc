/** What the panel's buttons do. */

/** @import { Keeper } from "./keeper.js" */
/** @import { World } from "./world.js" */

import { carryOn } from "./encounters.js";
import { Trouble } from "./remote.js";
import { isHalted } from "./ui/journey.js";
import { travelHex } from "./ui/roads.js";

/**
 * Hands a button's value to its command.
 * @param {(value: string) => Promise<void>} command
 */
function withValue(command) {
  return (/** @type {unknown} */ _event, /** @type {HTMLElement} */ button) => command(button.dataset.value ?? "");
}

/**
 * @param {World} world
 * @param {Keeper} keeper
 */
export function commands(world, keeper) {
  /** @param {number} hours */
  const advance = (hours) =>
    keeper.command((remote) => (keeper.followsClock ? world.moveClock(hours) : remote.act({ type: "advance", hours })));

  /** @param {"food_at_hand" | "water_at_hand"} condition */
  const toggle = (condition) =>
    keeper.command((remote) =>
      remote.act({ type: "set-conditions", conditions: { [condition]: !remote.party.conditions[condition] } }),
    );

  return {
    hour: () => advance(1),
    day: () => advance(24),
    // The latest change is often a sync, which would only be sent again. So this goes back by time.
    undo: () =>
      keeper.command(async (remote) => {
        const from = remote.party.hour;
        if (!from || !(await remote.undoTo(from - 1))) throw new Trouble("There is no passing of time left to undo.");
        const anchor = world.read("anchor");
        const lead = anchor ? world.hour + anchor.offset - remote.party.hour : 0;
        if (lead > 0) await world.moveClock(-lead);
      }),
    carryOn: withValue((hour) => carryOn(world, keeper, Number(hour))),
    hex: withValue((region) => travelHex(world, keeper, region ? { region } : {})),
    turnBack: () => keeper.command((remote) => remote.act({ type: "turn-back" })),
    meal: () => keeper.command((remote) => remote.act({ type: "feed", food: 1, water: 1 })),
    fill: () =>
      keeper.command(async (_remote, table) => {
        for (const sheet of table.sheets) {
          await sheet.fill();
          await world.restock(sheet.actor);
        }
      }),
    halt: () =>
      keeper.command(async (remote) => {
        const { route } = remote.party;
        if (route) await remote.act({ type: "set-route", route: { halted: !isHalted(route) } });
      }),
    pace: withValue((pace) => keeper.command((remote) => remote.act({ type: "set-route", route: { pace } }))),
    leaveOut: withValue((actor) =>
      keeper.command(async () => {
        const out = world.read("leftOut");
        await world.save("leftOut", out.includes(actor) ? out.filter((each) => each !== actor) : [...out, actor]);
      }),
    ),
    bringBack: withValue((member) =>
      keeper.command(async (remote, table) => {
        await table.sheets.find((sheet) => sheet.member === member)?.unmarkDead();
        await remote.setAlive(member, true);
      }),
    ),
    foodAtHand: () => toggle("food_at_hand"),
    waterAtHand: () => toggle("water_at_hand"),
  };
}
