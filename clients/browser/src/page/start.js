/** Starts the companion page on the engine in this browser. index.html has the screen that shows until then. */

import { fill, h } from "../../../web/src/dom.js";
import { followBuilds, keepFirstBuild } from "./builds.js";

const starting = /** @type {HTMLElement} */ (document.getElementById("starting"));
const FIRST_VISIT = "The first visit fetches about 10 MB. After that it works offline.";

async function start() {
  const bar = /** @type {HTMLProgressElement} */ (starting.querySelector("progress"));
  const isFirst = await keepFirstBuild(bar, () => bar.after(h("p", { class: "note" }, FIRST_VISIT)));
  // From the next load on, every file comes from the build that was kept.
  if (isFirst) return location.reload();
  bar.removeAttribute("value");
  const newBuild = followBuilds(() => starting.isConnected);

  // These are imported only now, so that a first visit fetches nothing twice.
  const { fetch, ready, token } = (await import("../transport.js")).startEngine();
  const startPage = async () => {
    const [{ runOn }, { footnote }] = await Promise.all([import("../../../web/src/host.js"), import("./footnote.js")]);
    runOn({ fetch, ready, isServer: false, ownerKey: token, footnote: (session) => footnote(session, newBuild) });
    await import("../../../web/src/main.js");
  };
  await Promise.all([ready, startPage()]);
}

start().catch((error) =>
  fill(
    starting,
    h("h1", {}, "Waterskin couldn't start"),
    h("p", { class: "warning", role: "alert" }, error.message),
    h("p", {}, "Nothing has been changed. It needs a recent browser, and a connection for its first visit."),
    h("div", {}, h("button", { type: "button", class: "primary", onclick: () => location.reload() }, "Try again")),
  ),
);
