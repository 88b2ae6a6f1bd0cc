import { start } from "./start.js";

Hooks.once("init", () => {
  start({
    game,
    ui,
    Hooks,
    CONFIG,
    ChatMessage,
    api: foundry.applications.api,
    location,
    calendaria: () => /** @type {any} */ (globalThis).CALENDARIA?.api,
    later: (work, milliseconds) => setTimeout(work, milliseconds),
  });
});
