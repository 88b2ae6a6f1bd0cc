/** A forecast for those who show only its odds. */

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { LiveParty } from "../live.js" */

/**
 * Hanging up as soon as the odds come spares the wait, and the server the search for the shortfall.
 * @template Plan
 * @param {{ forecast(plan: Plan, options: Parameters<LiveParty["api"]["forecast"]>[1]): Promise<Schemas["Odds"]> }} api
 * @param {Plan} plan
 * @param {AbortSignal} stopped
 * @returns {Promise<Schemas["Odds"]>}
 */
export function oddsAlone(api, plan, stopped) {
  const heard = new AbortController();
  const signal = AbortSignal.any([stopped, heard.signal]);
  return new Promise((resolve, reject) => {
    /** @param {Schemas["ForecastProgress"]} progress */
    const onProgress = ({ odds }) => {
      if (!odds) return;
      resolve(odds);
      heard.abort();
    };
    api.forecast({ ...plan, advice: false }, { signal, onProgress }).then(resolve, reject);
  });
}
