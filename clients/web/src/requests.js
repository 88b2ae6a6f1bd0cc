/** How the page sends a change: once, however often its button is pressed, and with the table's dice if it has them. */

import { Connection } from "../../js/src/connection.js";
import { Party, WaterskinError } from "../../js/src/index.js";
import { HOME, settingsFor } from "./session.js";

/** @import { Schemas } from "../../js/src/index.js" */
/** @import { WriteOptions } from "../../js/src/shapes.js" */

/**
 * Whoever rolls the table's own dice.
 * @typedef {object} Roller
 * @property {(type: string) => boolean} rollsFor Whether they roll for this type of action.
 * @property {(roll: Schemas["NeededRoll"]) => Promise<(number | null)[] | null>} ask Null leaves the rest to the server.
 */

/** @type {Map<string, string | undefined>} The idempotency keys of requests that may or may not have been applied. */
const inDoubt = new Map();

/**
 * If this same request went unanswered before, it is sent with the same key, so that it can't apply twice.
 * @template Answer
 * @param {unknown} request Whatever tells it from other requests.
 * @param {(options: { idempotencyKey?: string }) => Promise<Answer>} send
 */
export async function sendOnce(request, send) {
  const name = JSON.stringify(request);
  const idempotencyKey = inDoubt.get(name);
  inDoubt.delete(name);
  try {
    return await send(idempotencyKey ? { idempotencyKey } : {});
  } catch (error) {
    if (isInDoubt(error)) inDoubt.set(name, error.idempotencyKey);
    throw error;
  }
}

/**
 * @param {unknown} error
 * @returns {error is WaterskinError}
 */
function isInDoubt(error) {
  return error instanceof WaterskinError && (error.status === 0 || error.status === 429 || error.status >= 500);
}

class OnceConnection extends Connection {
  /** @type {Connection["write"]} */
  write(method, path, body, options) {
    return sendOnce([method, path, body], (key) => super.write(method, path, body, { ...key, ...options }));
  }
}

/** A party's operations. Actions, advances and undos take turns, so that quick presses apply in their order. */
export class PartyRequests extends Party {
  #roller;
  /** @type {Promise<unknown>} */
  #latest = Promise.resolve();
  /** @type {Map<string, object>} The dice of requests in doubt, which a second press must send again. */
  #rolled = new Map();

  /**
   * @param {string} key
   * @param {string} id
   * @param {Roller} [roller]
   */
  constructor(key, id, roller) {
    super(new OnceConnection(HOME, settingsFor(key)), id);
    this.#roller = roller;
  }

  /** @type {Party["act"]} */
  act(action, options) {
    return this.#inTurn(() => this.#withDice(action.type, action, options, super.act.bind(this)));
  }

  /** @type {Party["advance"]} */
  advance(body, options) {
    return this.#inTurn(() => this.#withDice("advance", body, options, super.advance.bind(this)));
  }

  /** @type {Party["undo"]} */
  undo(body, options) {
    return this.#inTurn(() => super.undo(body, options));
  }

  /** @param {() => Promise<any>} send */
  #inTurn(send) {
    const answer = this.#latest.then(send);
    // Its caller is told of a failure. The next in turn only waits for it.
    this.#latest = answer.catch(() => {});
    return answer;
  }

  /**
   * Sends a request again with one more roll each time, until the server asks for no more.
   * @param {string} type
   * @param {object} body
   * @param {WriteOptions | undefined} options
   * @param {(body: any, options?: WriteOptions) => Promise<unknown>} send
   */
  async #withDice(type, body, options, send) {
    if (!this.#roller?.rollsFor(type)) return send(body, options);
    const name = JSON.stringify([type, body]);
    let dice = { rolls: /** @type {(number | null)[]} */ ([]), table_dice: true, ...this.#rolled.get(name) };
    this.#rolled.delete(name);
    // If the party changed between two rolls, the faces so far could fall to other rolls than they were asked for.
    const ifMatch = (await this.get()).version;
    for (;;) {
      try {
        return await send({ ...body, ...dice }, { ifMatch, ...options });
      } catch (error) {
        const { problem } = /** @type {Partial<WaterskinError>} */ (error);
        if (isInDoubt(error)) this.#rolled.set(name, dice);
        if (problem?.status === 412) throw new Error("The party changed meanwhile, so nothing was done. Try again.");
        if (!problem?.roll) throw error;
        const faces = await this.#roller.ask(problem.roll);
        dice = { rolls: [...dice.rolls, ...(faces ?? [])], table_dice: faces !== null };
      }
    }
  }
}
