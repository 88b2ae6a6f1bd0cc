/**
 * Hands on each line of progress, and gives the last line as the reply that it stands for.
 * @param {Response} response Lines of JSON: some with `progress`, and then one with an `answer` or a `problem`.
 * @param {(progress: Schemas["ForecastProgress"]) => void} onProgress
 */
export function afterProgress(response: Response, onProgress: (progress: Schemas["ForecastProgress"]) => void): Promise<Response>;
/** @import { Schemas } from "./shapes.js" */
export const LINES: "application/x-ndjson";
import type { Schemas } from "./shapes.js";
