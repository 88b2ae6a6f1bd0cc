export type Schemas = components["schemas"];
export type CallOptions = {
    signal?: AbortSignal | undefined;
    /**
     * For each attempt, in place of the client's.
     */
    timeoutMs?: number | undefined;
};
export type WriteOnlyOptions = {
    /**
     * The party's `version`. If it has moved on, the write is refused with 412.
     */
    ifMatch?: number | undefined;
    /**
     * In place of a random one, to repeat a write safely.
     */
    idempotencyKey?: string | undefined;
};
export type WriteOptions = CallOptions & WriteOnlyOptions;
/**
 * With `minimal`, the answer leaves the party out.
 */
export type ChangeOptions<Minimal extends boolean> = WriteOptions & {
    minimal?: Minimal;
};
export type Change<Minimal extends boolean> = Minimal extends true ? Schemas["MinimalChange"] : Schemas["Change"];
/**
 * `onProgress` hears how far a forecast has come. One call has the `odds`, before the shortfall and the advice are known.
 */
export type ForecastOptions = CallOptions & {
    onProgress?: (progress: Schemas["ForecastProgress"]) => void;
};
/**
 * With it, any token reads only what players may.
 */
export type Viewing = {
    viewer?: "player";
};
export type EventSearch = {
    /**
     * Only events of this type.
     */
    type?: string | undefined;
    /**
     * Only the events that concern this member.
     */
    member?: string | undefined;
    /**
     * Which come first. With "newest", `after` leads to older events.
     */
    order?: "oldest" | "newest" | undefined;
};
export type ListOptions<Cursor = string> = CallOptions & {
    after?: Cursor;
    limit?: number;
};
/**
 * `await` gives the first page. `for await` gives each entry of every page.
 */
export type List<Page extends {
    data: unknown[];
}> = Promise<Page> & AsyncIterable<Page["data"][number]>;
export type StreamOptions = {
    /**
     * The `seq` of the last event that you have. Without it, the stream starts from now.
     */
    after?: number | undefined;
    /**
     * Ends the stream, with no error.
     */
    signal?: AbortSignal | undefined;
    /**
     * Called when the server comes into touch or goes out of it.
     * With it, even the first connection is tried without end.
     */
    onConnection?: ((connected: boolean) => void) | undefined;
    /**
     * How long a connection may be silent before it counts as lost.
     */
    silenceMs?: number | undefined;
};
/**
 * The server's list of time zones grows, and a program gets its zone as a plain string.
 */
export type AnyZone<Schedule> = { [Field in keyof Schedule]: Field extends "timezone" ? string | null : Schedule[Field]; };
export type Calculators = { [P in keyof paths as P extends `/v1/rules/${infer Name}` ? Name : never]: paths[P]; };
export type Question<Calculator> = Calculator extends {
    post: {
        requestBody?: {
            content: {
                "application/json": infer Body;
            };
        };
    };
} ? Body : never;
export type Answer<Calculator> = Calculator extends {
    post: {
        responses: {
            200: {
                content: {
                    "application/json": infer Body;
                };
            };
        };
    };
} ? Body : never;
import type { components } from "../types/api.js";
import type { paths } from "../types/api.js";
