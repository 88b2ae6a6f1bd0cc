/**
 * A problem that the server didn't word itself.
 * @param {keyof typeof TITLES} kind
 * @param {number} status
 * @param {string} detail
 * @param {ErrorOptions} [options]
 */
export function clientError(kind: keyof typeof TITLES, status: number, detail: string, options?: ErrorOptions): WaterskinError;
/** @import { Schemas } from "./shapes.js" */
/** @typedef {"deleted" | "revoked"} Ending */
/** The server's refusal, or the lack of any answer from it. */
export class WaterskinError extends Error {
    /**
     * @param {Schemas["Problem"]} problem
     * @param {ErrorOptions} [options]
     */
    constructor(problem: Schemas["Problem"], options?: ErrorOptions);
    /** The HTTP status, or 0 if no answer came. */
    status: number;
    problem: {
        type: string;
        title: string;
        status: number;
        detail: string;
        message: string;
        mentions?: {
            [key: string]: string;
        };
        field?: string;
        first_seq?: number;
        roll?: import("../types/api.js").components["schemas"]["NeededRoll"];
        member_left?: boolean;
    };
    /** @type {string | undefined} That of a failed write. Pass it back to repeat the write safely. */
    idempotencyKey: string | undefined;
    /** @type {Ending | undefined} Why a stream ended, if it was open then: its party is gone, or its token. */
    ended: Ending | undefined;
}
export type Ending = "deleted" | "revoked";
declare const TITLES: {
    invalid: string;
    unreachable: string;
    timeout: string;
    "not-waterskin": string;
};
import type { Schemas } from "./shapes.js";
export {};
