/** The page's side of `service-worker.js`: keeping the site for use offline, and moving to a new build of it. */

import { fill, h } from "../../../web/src/dom.js";

/** Undefined over plain HTTP, and in some private windows. The site then runs from the network. */
const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);

/** @returns {Promise<ServiceWorkerRegistration | undefined>} */
async function registered() {
  // A browser that forbids storage refuses this. The engine then says so.
  return workers?.getRegistration("./").then(
    (found) => (found?.scope === new URL(".", location.href).href ? found : undefined),
    () => undefined,
  );
}

export async function worksOffline() {
  return Boolean((await registered())?.active);
}

/**
 * Fetches the whole site, unless this browser has it already.
 * @param {HTMLProgressElement} bar
 * @param {() => void} onFetching
 * @returns {Promise<boolean>} Whether it has been kept just now.
 */
export async function keepFirstBuild(bar, onFetching) {
  if (!workers || workers.controller || (await worksOffline())) return false;
  onFetching();
  workers.onmessage = ({ data }) => Object.assign(bar, { max: data.max, value: data.value });
  const registration = await workers.register("service-worker.js", { updateViaCache: "none" }).catch(() => undefined);
  const worker = registration?.installing ?? registration?.waiting ?? registration?.active;
  while (worker && !["activated", "redundant"].includes(worker.state)) await stateChangeOf(worker);
  workers.onmessage = null;
  return worker?.state === "activated";
}

/** @param {ServiceWorker} worker */
function stateChangeOf(worker) {
  return new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
}

/**
 * While a tab is open, a new build takes over only when the user says so. Doing it as the page loads can stall Chromium.
 * @param {() => boolean} isStarting Whether there is still nothing on the page to press.
 * @returns {HTMLElement} Hidden until a new build is ready, which it then offers.
 */
export function followBuilds(isStarting) {
  const offer = h("p", { class: "warning", hidden: true });
  let wasAsked = false;
  workers?.addEventListener("controllerchange", () => (wasAsked || isStarting() ? location.reload() : retireTab()));
  registered().then((registration) => {
    if (!registration) return;
    const change = () => {
      wasAsked = true;
      if (registration.waiting) registration.waiting.postMessage("take over");
      else location.reload();
    };
    const press = h("button", { type: "button", class: "link", onclick: change }, "Switch to it");
    fill(offer, "A new version of Waterskin is ready. ", press);
    const offerOnceFetched = async () => {
      while (registration.installing) await stateChangeOf(registration.installing);
      offer.hidden = !registration.waiting;
    };
    registration.addEventListener("updatefound", offerOnceFetched);
    offerOnceFetched();
    // A browser looks for a new build only when a page loads, which an installed one may not do for weeks.
    document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
  });
  return offer;
}

/** Another tab has moved to a new build. This one would now load that build's files, so it takes no more presses. */
function retireTab() {
  const dialog = h(
    "dialog",
    { "aria-labelledby": "retired", onclose: () => location.reload() },
    h("h2", { id: "retired" }, "Waterskin has been updated"),
    h("p", {}, "Another tab has moved to a new version. Reload this one to carry on with your parties."),
    h("div", {}, h("button", { type: "button", class: "primary", onclick: () => dialog.close() }, "Reload")),
  );
  document.body.append(dialog);
  dialog.showModal();
}
