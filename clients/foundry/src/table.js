/** The linked actors, read as the party's ruleset needs them. */

/** @import { Link, Party } from "./types.js" */
/** @import { World } from "./world.js" */

import { Pantry } from "./pantry.js";
import { Sheet } from "./sheet.js";
import { genericBody, genericScales } from "./systems/generic.js";
import { systemFor } from "./systems/index.js";

/**
 * A system's own adapter only knows the stats of its own rulesets. For others, the game master's paths say.
 * @param {World} world
 * @param {Link["paths"]} paths
 * @param {string} ruleset
 */
export function bodyFor(world, paths, ruleset) {
  const { body, tallyAt } = systemFor(world.systemId, paths);
  return world.usualRulesets.includes(ruleset) ? body : genericBody(paths, tallyAt);
}

export class Table {
  /**
   * @param {World} world
   * @param {Link} link
   * @param {Party} party
   */
  constructor(world, link, party) {
    const { inventory, diet, slain } = systemFor(world.systemId, link.paths);
    const [diets, leftOut] = [new Map(world.read("diets")), world.read("leftOut")];
    const scales = genericScales(link.paths) ?? world.scales;
    this.pantry = new Pantry(inventory, world);
    this.body = bodyFor(world, link.paths, party.ruleset);
    this.itemised = party.supplies.kind === "stock";
    /** @type {Sheet[]} */
    this.sheets = [];
    /** The names of linked actors whose members were removed, or left in a split. @type {string[]} */
    this.departed = [];
    for (const { actor: id, member } of link.sheets) {
      const actor = world.actor(id);
      if (!actor) continue;
      const seat = {
        member,
        away: leftOut.includes(id),
        usualDiet: diet?.(actor, world.namesOf(actor)) ?? "eats",
        chosenDiet: diets.get(id),
      };
      if (member !== null && !party.members.some((each) => each.id === member)) this.departed.push(actor.name);
      else
        this.sheets.push(
          new Sheet(actor, seat, { party: party.id, pantry: this.pantry, body: this.body, scales, slain }),
        );
    }
  }

  /** The resources that some item gives to everybody without end. */
  get endless() {
    return this.sheets.flatMap((sheet) => sheet.sources).flatMap((source) => (source.forAll ? source.gives : []));
  }

  get actors() {
    return this.sheets.map((sheet) => sheet.actor);
  }

  /**
   * Every sheet in one `sync`, so that both sides of a hand-over are seen together.
   * @param {Party} party
   */
  report(party) {
    return {
      type: "sync",
      lines: this.itemised ? this.sheets.flatMap((sheet) => sheet.lines(party)) : undefined,
      members: this.sheets.filter((sheet) => sheet.member !== null).map((sheet) => sheet.report(this.itemised)),
    };
  }

  /**
   * Stock that no item shows: foraged, added on the server, or given back by undo after its item had gone.
   * @param {Party} party
   */
  offSheet(party) {
    const shown = this.#shown();
    return (party.supplies.items ?? []).filter((line) => line.quantity > 0 && !shown.has(line.id));
  }

  /**
   * The actions that move what undo gave back to a missing item onto another of its kind.
   * @param {Party} party
   */
  rehoming(party) {
    const shown = this.#shown();
    const homes = (party.supplies.items ?? []).filter(
      (line) => shown.get(line.id)?.capacity === Infinity && line.capacity === null,
    );
    return this.offSheet(party).flatMap(({ id, quantity, item, unit, food_days, pints }) => {
      const home = homes.find(
        (line) => line.item === item && line.unit === unit && line.food_days === food_days && line.pints === pints,
      );
      if (!home || !this.sheets.some((sheet) => id.startsWith(sheet.lineId("")))) return [];
      return [
        { type: "remove-stock", id, quantity },
        { type: "add-stock", items: [{ id: home.id, quantity }] },
      ];
    });
  }

  #shown() {
    return new Map(this.sheets.flatMap((sheet) => sheet.stacks.map((stack) => [sheet.lineId(stack.item.id), stack])));
  }
}
