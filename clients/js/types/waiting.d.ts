/**
 * Waits before trying again, and no longer once `signal` aborts.
 * @param {number} failures How many came before this one.
 * @param {number} atLeastMs
 * @param {AbortSignal} [signal]
 */
export function backOff(failures: number, atLeastMs: number, signal?: AbortSignal): Promise<void>;
/** A signal that aborts when the caller's does, or when time runs out. */
export class Deadline {
    /** @param {AbortSignal} [outer] */
    constructor(outer?: AbortSignal);
    signal: AbortSignal;
    /**
     * @template T
     * @param {number} ms
     * @param {Promise<T>} work Something that was given this deadline's signal.
     */
    within<T>(ms: number, work: Promise<T>): Promise<T>;
    close(): void;
    #private;
}
