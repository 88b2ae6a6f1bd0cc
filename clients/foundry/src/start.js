/** @import { Globals } from "./types.js" */

import { watchEdits } from "./crossings.js";
import { watchDeletions } from "./deletions.js";
import { watchWhispers } from "./encounters.js";
import { Keeper } from "./keeper.js";
import { watchMeals } from "./meals.js";
import { defineCharacterView } from "./ui/character-view.js";
import { definePanel } from "./ui/panel.js";
import { World } from "./world.js";

const POLL_MS = 10_000;
// A hand-over is two writes, and a rest several. Waiting a moment lets the server hear of them together.
const SETTLE_MS = 500;

const CHANGES = [
  "updateWorldTime",
  "userConnected",
  "updateActor",
  "deleteActor",
  "createItem",
  "updateItem",
  "deleteItem",
  "createActiveEffect",
  "updateActiveEffect",
  "deleteActiveEffect",
  "calendaria.weatherChange",
];

/**
 * Runs in every browser, in the `init` hook.
 * @param {Globals} globals
 */
export function start(globals) {
  const { game, Hooks, later } = globals;
  const world = new World(globals);
  const keeper = new Keeper(world);
  const Panel = definePanel(globals.api, world, keeper);
  const CharacterView = defineCharacterView(globals, world);

  world.register();
  watchWhispers(world, keeper, globals);
  game.settings.registerMenu("waterskin", "panel", {
    name: "Party",
    label: "Open the party panel",
    hint: "Link this world to a Waterskin server, and see what the party has left.",
    icon: "fa-solid fa-bottle-water",
    type: Panel,
    restricted: true,
  });
  game.settings.registerMenu("waterskin", "character", {
    name: "Your character",
    label: "See how you are faring",
    hint: "The day, the party's supplies, and what your own characters need.",
    icon: "fa-solid fa-person-hiking",
    type: CharacterView,
    restricted: false,
  });
  Hooks.on("renderActorDirectory", (_directory, element) => {
    if (element.querySelector(".waterskin-open")) return;
    const button = element.ownerDocument.createElement("button");
    Object.assign(button, { type: "button", className: "waterskin-open", textContent: "Waterskin" });
    button.addEventListener("click", () => new (game.user.isGM ? Panel : CharacterView)().render({ force: true }));
    element.querySelector(".header-actions")?.append(button);
  });

  // A hook only says that it is time to look. What to do is worked out from the sheets, so a repeat does no harm.
  let waiting = false;
  function lookSoon() {
    if (waiting) return;
    waiting = true;
    later(() => {
      waiting = false;
      return keeper.catchUp();
    }, SETTLE_MS);
  }

  async function poll() {
    await keeper.catchUp();
    later(poll, POLL_MS);
  }

  Hooks.once("ready", () => {
    watchMeals(world, globals);
    watchEdits(world, globals);
    watchDeletions(world, globals);
    if (!game.user.isGM) return;
    for (const hook of CHANGES) Hooks.on(/** @type {"updateActor"} */ (hook), lookSoon);
    later(poll, 0);
  });
}
