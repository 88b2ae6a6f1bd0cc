/** A player's view: the day, and how their own characters are. */

/** @import { Globals } from "../types.js" */
/** @import { World } from "../world.js" */

import { html } from "../html.js";
import { facts } from "./fields.js";

/** @param {World} world */
function content(world) {
  const bulletin = world.read("link") && world.read("bulletin");
  if (!bulletin) return html`<p>The game master hasn't linked a party yet.</p>`;
  const own = bulletin.members.filter(({ actor }) => world.actor(actor)?.isOwner);
  const characters = own.map(
    (member) => html`<h4>${member.name}</h4>
      <p class="waterskin-${member.severity}">${member.summary}</p>
      ${facts(member.facts)}`,
  );
  return html`<h4>${bulletin.name}</h4>
    ${facts(bulletin.facts)} ${own.length ? characters : html`<p>None of your characters is in the party.</p>`}`;
}

/**
 * @param {Globals} globals
 * @param {World} world
 * @returns {new () => foundry.applications.api.ApplicationV2}
 */
export function defineCharacterView({ api }, world) {
  return class CharacterView extends api.ApplicationV2 {
    /** @override */
    static DEFAULT_OPTIONS = {
      id: "waterskin-character",
      classes: ["waterskin"],
      window: { title: "Waterskin", resizable: true },
      position: { width: 360 },
    };

    #refresh = () => this.render();

    /** @override */
    async _renderHTML() {
      return String(content(world));
    }

    /**
     * @override
     * @param {string} markup
     * @param {HTMLElement} element
     */
    _replaceHTML(markup, element) {
      element.innerHTML = markup;
      world.watcher = this.#refresh;
    }

    /** @override */
    _onClose() {
      if (world.watcher === this.#refresh) world.watcher = null;
    }
  };
}
