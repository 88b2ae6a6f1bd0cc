/** Telling a second try at an unanswered press from a new press that asks for the same thing. */

import { WaterskinError } from "../../js/src/index.js";
import { frontDialog } from "./dialogs.js";
import { NOTICE_MS } from "./parts.js";

/**
 * One thing that the user asked for, however many tries it takes.
 * @typedef {object} Press
 * @property {string} request What tells it from other requests.
 * @property {string} idempotencyKey
 * @property {HTMLDialogElement} [dialog] The one that it was made in.
 * @property {number} version The party's, as the page showed it then.
 * @property {number} [failedAt]
 */

/** Sends each press with an idempotency key of its own, and a second try with the key of the first. */
export class Presses {
  /** @type {Press[]} These may or may not have been applied. */
  #inDoubt = [];
  #read = { version: 0, begunAt: Number.NEGATIVE_INFINITY };

  /**
   * The page has read the party, and so shows what became of every press that failed before that.
   * @param {number} version
   * @param {number} begunAt By `performance.now()`.
   */
  caughtUp(version, begunAt) {
    this.#read = { version, begunAt };
  }

  /**
   * @template Answer
   * @param {unknown} asked Whatever tells it from other requests.
   * @param {(press: Press) => Promise<Answer>} send
   */
  async send(asked, send) {
    const request = JSON.stringify(asked);
    const standing = this.#inDoubt.filter((each) => this.#mayBeTriedAgain(each));
    const press = standing.find((each) => each.request === request) ?? {
      request,
      idempotencyKey: crypto.getRandomValues(new Uint32Array(4)).join("-"),
      version: this.#read.version,
    };
    press.dialog = frontDialog();
    this.#inDoubt = standing.filter((each) => each !== press);
    try {
      const answer = await send(press);
      // The user has gone on to something else.
      this.#inDoubt = this.#inDoubt.filter((each) => each.request === request);
      return answer;
    } catch (error) {
      if (isInDoubt(error)) this.#inDoubt.push(Object.assign(press, { failedAt: performance.now() }));
      throw error;
    }
  }

  /**
   * That is so while the page can't show what became of it, or still says that it failed.
   * @param {Press} press
   */
  #mayBeTriedAgain({ dialog, version, failedAt = 0 }) {
    if (this.#read.begunAt < failedAt) return true;
    if (dialog) return dialog.open;
    const playedOn = this.#read.version > version + 1;
    return !playedOn && performance.now() - failedAt < NOTICE_MS;
  }
}

/** @param {unknown} error */
export function isInDoubt(error) {
  return error instanceof WaterskinError && (error.status === 0 || error.status === 429 || error.status >= 500);
}
