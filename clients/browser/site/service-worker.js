/**
 * Keeps one build of the site whole, and serves it with or without a network.
 *
 * A new build is a new worker with a cache of its own. It waits until every tab has closed, or until the user asks for it
 * in `clients/browser/src/page/builds.js`. The parties are in IndexedDB, which it never touches.
 */

// The build writes this. It declares `BUILD`: an `id`, and `files`, with each one's `integrity` and `bytes` by its path.
importScripts("build.js");

const HOME = registration.scope;
// Other sites may share this origin, as a user's projects do on GitHub Pages.
const CACHE_PREFIX = `waterskin ${HOME} `;
const CACHE = CACHE_PREFIX + BUILD.id;

/** A file is kept under its hash, so a new build fetches only what has changed. */
function keyOf(path) {
  return `${HOME}${path}?${encodeURIComponent(BUILD.files[path].integrity)}`;
}

/** Fails if the host has another build's file by now. */
function download(path) {
  // Some hosts redirect index.html to its folder, and a page can't be answered with a redirected response.
  const url = path === "index.html" ? HOME : HOME + path;
  return fetch(url, { integrity: BUILD.files[path].integrity, cache: "no-cache" });
}

async function find(path) {
  return (await caches.match(keyOf(path), { ignoreVary: true })) ?? download(path);
}

async function openTabs() {
  const tabs = await clients.matchAll({ includeUncontrolled: true });
  return tabs.filter(({ url }) => pathOf(url) === "index.html");
}

function pathOf(url) {
  const [address] = url.split(/[?#]/);
  return address.startsWith(HOME) ? address.slice(HOME.length) || "index.html" : undefined;
}

async function keepEveryFile() {
  const [cache, tabs, files] = [await caches.open(CACHE), await openTabs(), Object.entries(BUILD.files)];
  const progress = { value: 0, max: files.reduce((sum, [, { bytes }]) => sum + bytes, 0) };
  const keep = async ([path, { bytes }]) => {
    await cache.put(keyOf(path), await find(path));
    progress.value += bytes;
    for (const tab of tabs) tab.postMessage(progress);
  };
  await Promise.all(files.map(keep));
}

/** Caches are listed oldest first. A later one belongs to a build that is still on its way. */
async function dropEarlierBuilds() {
  const names = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX));
  await Promise.all(names.slice(0, Math.max(names.indexOf(CACHE), 0)).map((name) => caches.delete(name)));
}

addEventListener("install", (event) => event.waitUntil(keepEveryFile()));
addEventListener("activate", (event) => event.waitUntil(dropEarlierBuilds()));
addEventListener("message", (event) => event.waitUntil(skipWaiting()));
addEventListener("fetch", (event) => {
  const path = pathOf(event.request.url);
  if (Object.hasOwn(BUILD.files, path)) event.respondWith(find(path));
});
