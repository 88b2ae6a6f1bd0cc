/** @import { Schemas } from "./shapes.js" */

export const LINES = "application/x-ndjson";

/**
 * Hands on each line of progress, and gives the last line as the reply that it stands for.
 * @param {Response} response Lines of JSON: some with `progress`, and then one with an `answer` or a `problem`.
 * @param {(progress: Schemas["ForecastProgress"]) => void} onProgress
 */
export async function afterProgress(response, onProgress) {
  if (!(response.body && response.headers.get("content-type")?.startsWith(LINES))) return response;
  for await (const { progress, answer, problem } of linesOf(response.body)) {
    if (answer) return Response.json(answer);
    if (problem) {
      const headers = { "content-type": "application/problem+json" };
      return Response.json(problem, { status: problem.status, headers });
    }
    // As with any listener, an error in it is its own, and no failure of the request.
    if (progress) queueMicrotask(() => onProgress(progress));
  }
  throw new Error("The connection ended before the answer came.");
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
