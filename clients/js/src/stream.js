import { retryAfterMs } from "./connection.js";
import { WaterskinError } from "./error.js";
import { backOff, Deadline } from "./waiting.js";

/** @import { Connection } from "./connection.js" */
/** @import { Ending } from "./error.js" */
/** @import { Schemas, StreamOptions } from "./shapes.js" */

// Three of the server's heartbeats.
const SILENCE_MS = 45_000;

/**
 * A journal's events as they happen, across any number of lost connections.
 * A browser's `EventSource` would do, but it can't send a token.
 * @param {Connection} connection
 * @param {string} path
 * @param {StreamOptions} options
 * @returns {AsyncGenerator<Schemas["Event"], void, void>}
 */
export async function* follow(connection, path, { after, signal, onConnection, silenceMs = SILENCE_MS }) {
  /** @type {boolean | undefined} */
  let connected;
  /** @type {Ending | undefined} */
  let ended;
  /** @param {boolean} now */
  const report = (now) => {
    if (connected !== now && !signal?.aborted) onConnection?.(now);
    connected = now;
  };
  // A wrong address must fail, unless the caller hears of it some other way.
  let retries = onConnection ? Number.POSITIVE_INFINITY : connection.retries;
  for (let failures = 0; !signal?.aborted; failures++) {
    const deadline = new Deadline(signal);
    const request = connection.request("GET", path, undefined, { query: { after } });
    const response = await deadline.within(silenceMs, request(deadline.signal)).catch((cause) => {
      if (failures < retries || signal?.aborted) return undefined;
      const error = connection.unanswered(cause, deadline, silenceMs);
      deadline.close();
      throw error;
    });
    try {
      if (response?.ok && response.body && response.headers.get("content-type")?.startsWith("text/event-stream")) {
        after = Number(response.headers.get("waterskin-after") ?? after);
        [failures, retries, ended] = [0, Number.POSITIVE_INFINITY, undefined];
        report(true);
        for await (const event of eventsIn(response.body, deadline, silenceMs)) {
          if (signal?.aborted) return;
          if (typeof event === "string") {
            ended = event;
          } else {
            after = event.seq;
            yield event;
          }
        }
      } else if (response && (failures >= retries || (response.status < 500 && response.status !== 429))) {
        throw connection.refusal(response, await deadline.within(silenceMs, response.text()).catch(() => ""));
      }
    } catch (error) {
      if (error instanceof WaterskinError) {
        error.ended = ended;
        report(false);
      }
      throw error;
    } finally {
      deadline.close();
    }
    report(false);
    await backOff(failures, retryAfterMs(response), signal);
  }
}

/**
 * Ends when the connection does, for whatever reason. An event that was cut short is left for the next one.
 * @param {ReadableStream<BufferSource>} body
 * @param {Deadline} deadline
 * @param {number} silenceMs
 * @returns {AsyncGenerator<Schemas["Event"] | Ending>}
 */
async function* eventsIn(body, deadline, silenceMs) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const chunk = await deadline.within(silenceMs, reader.read()).catch(() => undefined);
    if (!chunk || chunk.done) return;
    const messages = (unfinished + chunk.value).split("\n\n");
    unfinished = messages.pop() ?? "";
    for (const message of messages) {
      const data = message.split("\n").find((line) => line.startsWith("data:"));
      if (data) yield JSON.parse(data.slice("data:".length));
      else if (message === "event: deleted") yield "deleted";
      else if (message === "event: revoked") yield "revoked";
    }
  }
}
