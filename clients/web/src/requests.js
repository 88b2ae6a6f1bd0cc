/** How the page sends a change: once, however often its button is pressed, and with the table's dice if it has them. */

import { Connection } from "../../js/src/connection.js";
import { Party } from "../../js/src/index.js";
import { Cancelled } from "./parts.js";
import { Presses } from "./presses.js";
import { HOME, settingsFor } from "./session.js";

/** @import { Schemas, WaterskinError } from "../../js/src/index.js" */
/** @import { WriteOptions } from "../../js/src/shapes.js" */
/** @import { Press } from "./presses.js" */

/**
 * Whoever rolls the table's own dice.
 * @typedef {object} Roller
 * @property {(type: string) => boolean} rollsFor Whether they roll for this type of action.
 * @property {(roll: Schemas["NeededRoll"]) => Promise<(number | null)[] | null>} ask Null leaves the rest to the server.
 */

const PASSES_TIME = ["advance", "travel"];

class OnceConnection extends Connection {
  presses = new Presses();

  /** @type {Connection["write"]} */
  write(method, path, body, options) {
    if (options?.idempotencyKey) return super.write(method, path, body, options);
    return this.presses.send([method, path, body], ({ idempotencyKey }) =>
      super.write(method, path, body, { ...options, idempotencyKey }),
    );
  }
}

/** A party's operations. Actions, advances and undos take turns, so that quick presses apply in their order. */
export class PartyRequests extends Party {
  #roller;
  /** @type {Promise<unknown>} */
  #latest = Promise.resolve();
  #interruptions = 0;
  /** @type {WeakMap<Press, { rolls: (number | null)[], table_dice: boolean, ifMatch: number }>} A second try sends these again. */
  #rolled = new WeakMap();

  /**
   * @param {string} key
   * @param {string} id
   * @param {Roller} [roller]
   */
  constructor(key, id, roller) {
    const connection = new OnceConnection(HOME, settingsFor(key));
    super(connection, id);
    this.presses = connection.presses;
    this.#roller = roller;
  }

  /** @type {Party["act"]} */
  act(action, options) {
    return this.#inTurn(action.type, action, options, super.act.bind(this));
  }

  /** @type {Party["advance"]} */
  advance(body, options) {
    return this.#inTurn("advance", body, options, super.advance.bind(this));
  }

  /** @type {Party["undo"]} */
  undo(body, options) {
    return this.#inTurn("undo", body, options, super.undo.bind(this));
  }

  /**
   * @param {string} type
   * @param {object | undefined} body
   * @param {WriteOptions | undefined} options
   * @param {(body: any, options?: WriteOptions) => Promise<any>} send
   */
  #inTurn(type, body, options, send) {
    const roller = this.#roller?.rollsFor(type) ? this.#roller : undefined;
    // Whether it is a second try is settled before it waits, or a quick tap would pass for a retry of the one before.
    return this.presses.send([type, body, Boolean(roller)], (press) => {
      const once = { idempotencyKey: press.idempotencyKey, ...options };
      const [passesTime, interruptions] = [PASSES_TIME.includes(type), this.#interruptions];
      const answer = this.#latest.then(async () => {
        // A quick tap that was waiting its turn would run past an encounter that nobody has seen.
        if (passesTime && interruptions < this.#interruptions) throw new Cancelled();
        const change = await (roller
          ? this.#withDice(roller, press, (dice, ifMatch) => send({ ...body, ...dice }, { ifMatch, ...once }))
          : send(body, once));
        if (passesTime && change.party.interrupted) this.#interruptions++;
        return change;
      });
      // Its caller is told of a failure. The next in turn only waits for it.
      this.#latest = answer.catch(() => {});
      return answer;
    });
  }

  /**
   * Sends a request again with one more roll each time, until the server asks for no more.
   * @param {Roller} roller
   * @param {Press} press
   * @param {(dice: object, ifMatch: number) => Promise<unknown>} send
   */
  async #withDice(roller, press, send) {
    // If the party changed between two rolls, the faces so far could fall to other rolls than they were asked for.
    const rolled = this.#rolled.get(press) ?? { rolls: [], table_dice: true, ifMatch: (await this.get()).version };
    this.#rolled.set(press, rolled);
    for (;;) {
      try {
        const { ifMatch, ...dice } = rolled;
        return await send(dice, ifMatch);
      } catch (error) {
        const { problem } = /** @type {Partial<WaterskinError>} */ (error);
        if (problem?.status === 412) throw new Error("The party changed meanwhile, so nothing was done. Try again.");
        if (!problem?.roll) throw error;
        const faces = await roller.ask(problem.roll);
        rolled.rolls.push(...(faces ?? []));
        rolled.table_dice = faces !== null;
      }
    }
  }
}
