/**
 * Parts of the page that are drawn again whenever what they show has changed.
 * A region's dependencies are whatever it read from `watched` objects when it was last drawn.
 */

import { h, redraw } from "./dom.js";

/** @import { Content } from "./dom.js" */

/** @typedef {{ read: () => unknown, value: unknown }} Dependency */

/** @type {Dependency[] | null} Those of the region that is being drawn. */
let recording = null;

/**
 * @template Result
 * @param {Dependency[] | null} dependencies
 * @param {() => Result} run
 */
function recordInto(dependencies, run) {
  const outer = recording;
  recording = dependencies;
  try {
    return run();
  } finally {
    recording = outer;
  }
}

/**
 * Reads something without making the region that is being drawn depend on it.
 * @template Value
 * @param {() => Value} read
 */
export function untracked(read) {
  return recordInto(null, read);
}

/**
 * Makes the region that is being drawn depend on this result alone, and not on what it is worked out from.
 * @template Value
 * @param {() => Value} read
 */
export function computed(read) {
  const value = untracked(read);
  recording?.push({ read, value });
  return value;
}

/**
 * Makes each field of an object a dependency of the regions that read it. Replace a value, and never change it in place.
 * @template {Record<string, any>} State
 * @param {State} state
 * @param {string[]} [byField] These hold objects whose own fields are each a dependency.
 */
export function watched(state, byField = []) {
  /** @type {Record<string, any>} */
  const values = { ...state };
  for (const name of Object.keys(values)) {
    /** @type {ProxyHandler<any>} */
    const fields = { get: (_, field) => computed(() => values[name][field]) };
    Object.defineProperty(state, name, {
      get: () => (recording && byField.includes(name) ? new Proxy(values[name], fields) : computed(() => values[name])),
      set(value) {
        values[name] = value;
      },
    });
  }
  return state;
}

/** @param {Dependency} dependency */
function hasChanged({ read, value }) {
  const now = untracked(read);
  return now !== value && JSON.stringify(now) !== JSON.stringify(value);
}

/** The regions that follow one thing. */
export class Regions {
  /** @type {Set<WeakRef<HTMLElement>>} Held weakly, or every closed sheet and old forecast would be kept. */
  #elements = new Set();
  /** @type {WeakMap<HTMLElement, () => void>} */
  #updates = new WeakMap();

  /**
   * @param {() => Content} draw
   * @param {HTMLElement} [element]
   */
  add(draw, element = h("div", { class: "region" })) {
    /** @type {Dependency[]} */
    let dependencies;
    const drawNow = () => {
      dependencies = [];
      redraw(element, recordInto(dependencies, draw));
    };
    this.#elements.add(new WeakRef(element));
    this.#updates.set(element, () => dependencies.some(hasChanged) && drawNow());
    drawNow();
    return element;
  }

  update() {
    for (const reference of this.#elements) {
      const element = reference.deref();
      if (element) this.#updates.get(element)?.();
      else this.#elements.delete(reference);
    }
  }
}
