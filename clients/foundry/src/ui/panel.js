/** @import { Keeper } from "../keeper.js" */
/** @import { Globals } from "../types.js" */
/** @import { World } from "../world.js" */

import { commands } from "../commands.js";
import { unlink } from "../setup.js";
import { askDiets } from "./diets-form.js";
import { askLand } from "./journey.js";
import { askMappings } from "./mapping-form.js";
import { overview } from "./overview.js";
import { askHex, askWhereTo } from "./roads.js";
import { askSetUp } from "./setup-form.js";

/**
 * @param {Globals["api"]} api
 * @param {World} world
 * @param {Keeper} keeper
 * @returns {new () => foundry.applications.api.ApplicationV2}
 */
export function definePanel({ ApplicationV2 }, world, keeper) {
  async function askUnlink() {
    const question = "Stop following this party? It stays on the server, and the sheets stay as they are.";
    const answer = await world.ask(question, { stay: "Cancel", unlink: "Unlink" });
    if (answer === "unlink") await keeper.inTurn(() => unlink(world));
  }

  return class PartyPanel extends ApplicationV2 {
    /** @override */
    static DEFAULT_OPTIONS = {
      id: "waterskin-panel",
      classes: ["waterskin"],
      window: { title: "Waterskin", resizable: true },
      position: { width: 560 },
      actions: {
        ...commands(world, keeper),
        setUp: () => askSetUp(world, keeper),
        map: () => askMappings(world, keeper),
        diets: () => askDiets(world, keeper),
        land: () => askLand(world, keeper),
        goTo: () => askWhereTo(world, keeper),
        hexOf: () => askHex(world, keeper),
        unlink: askUnlink,
      },
    };

    #shown = "";

    // Drawing it afresh after every round would take the focus from its buttons.
    #refresh = () => String(overview(world, keeper)) !== this.#shown && this.render();

    /** @override */
    async _renderHTML() {
      return String(overview(world, keeper));
    }

    /**
     * @override
     * @param {string} markup
     * @param {HTMLElement} content
     */
    _replaceHTML(markup, content) {
      this.#shown = markup;
      content.innerHTML = markup;
      // A panel that is opened again takes the place of the one before.
      keeper.watcher = this.#refresh;
    }

    /** @override */
    _onClose() {
      if (keeper.watcher === this.#refresh) keeper.watcher = null;
    }
  };
}
