/** Asking for a forecast, and hearing how far the server has come with it. */

import { WaterskinError } from "../../../js/src/index.js";
import { HOME } from "../session.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { LiveParty } from "../live.js" */

/** @typedef {{ stage: "odds" | "shortfall" | "proof", done: number, total: number }} Progress */

const CUT_OFF = "Waterskin stopped answering before the forecast was finished. Run it again.";

/**
 * The server sends a line of JSON as each few trials are played. Hanging up stops its work.
 * @param {LiveParty} live
 * @param {Schemas["Plan"]} plan
 * @param {(progress: Progress) => void} onProgress
 * @param {AbortSignal} signal
 * @returns {Promise<Schemas["Forecast"]>}
 */
export async function followForecast(live, plan, onProgress, signal) {
  const headers = {
    authorization: `Bearer ${live.session.key}`,
    "content-type": "application/json",
    accept: "application/x-ndjson",
  };
  const request = { method: "POST", headers, body: JSON.stringify(plan), signal };
  try {
    const response = await fetch(`${HOME}v1/parties/${live.party.id}/forecast`, request);
    if (!response.ok || !response.body) throw new WaterskinError(await response.json());
    for await (const { progress, answer, problem } of linesOf(response.body)) {
      if (problem) throw new WaterskinError(problem);
      if (answer) return answer;
      onProgress(progress);
    }
  } catch (cause) {
    throw cause instanceof WaterskinError ? cause : new Error(CUT_OFF, { cause });
  }
  throw new Error(CUT_OFF);
}

/** @param {ReadableStream<BufferSource>} body */
async function* linesOf(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line);
  }
}
