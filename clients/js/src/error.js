/** @import { Schemas } from "./shapes.js" */

/** @typedef {"deleted" | "revoked"} Ending */

/** The server's refusal, or the lack of any answer from it. */
export class WaterskinError extends Error {
  /**
   * @param {Schemas["Problem"]} problem
   * @param {ErrorOptions} [options]
   */
  constructor(problem, options) {
    super(problem.detail, options);
    this.name = "WaterskinError";
    /** The HTTP status, or 0 if no answer came. */
    this.status = problem.status;
    this.problem = problem;
    /** @type {string | undefined} That of a failed write. Pass it back to repeat the write safely. */
    this.idempotencyKey = undefined;
    /** @type {Ending | undefined} Why a stream ended, if it was open then: its party is gone, or its token. */
    this.ended = undefined;
  }
}

/**
 * A problem that the server didn't word itself.
 * @param {keyof typeof TITLES} kind
 * @param {number} status
 * @param {string} detail
 * @param {ErrorOptions} [options]
 */
export function clientError(kind, status, detail, options) {
  return new WaterskinError(
    { type: `urn:waterskin:client:${kind}`, title: TITLES[kind], status, detail, message: detail },
    options,
  );
}

const TITLES = {
  invalid: "Not sent",
  unreachable: "No answer",
  timeout: "No answer in time",
  "not-waterskin": "Not an answer from Waterskin",
};
