/** Parts of the page that are drawn again whenever what they show has changed. */

import { h, redraw } from "./dom.js";

/** @import { Content } from "./dom.js" */

/** The regions that follow one thing. */
export class Regions {
  /** @type {Set<WeakRef<HTMLElement>>} Held weakly, or every closed sheet and old forecast would be kept. */
  #elements = new Set();
  /** @type {WeakMap<HTMLElement, () => void>} */
  #updates = new WeakMap();

  /**
   * @template Shown
   * @param {() => Shown} pick
   * @param {(shown: Shown) => Content} draw
   * @param {HTMLElement} [element]
   */
  add(pick, draw, element = h("div", { class: "region" })) {
    /** @type {string | undefined} */
    let drawn;
    const update = () => {
      const shown = pick();
      const now = JSON.stringify([shown]);
      if (now !== drawn) redraw(element, draw(shown));
      drawn = now;
    };
    this.#elements.add(new WeakRef(element));
    this.#updates.set(element, update);
    update();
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
