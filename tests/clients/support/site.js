// The built site, on a plain static server under a sub-path.

import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { json } from "node:stream/consumers";
import { after, before } from "node:test";
import { promisify } from "node:util";
import { PYTHON, ROOT } from "./server.js";

const PATH = "/games/waterskin/";
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};
// This forbids nothing. It has each page and worker tell of any request to another host.
const WATCH = "default-src 'self' 'unsafe-eval' blob:; report-uri /reports";

/** The whole run shares the build in `folder`, so change only a copy. `scratch` is the calling file's own. */
export function useBuild() {
  const build = {};
  before(async () => {
    build.scratch = await mkdtemp(join(tmpdir(), "waterskin-site-"));
    const root = process.env.TESTS_SITE ?? join(build.scratch, "site");
    await promisify(execFile)(PYTHON, ["-m", "tests.support.site", root], { cwd: ROOT });
    build.folder = join(root, PATH);
  });
  after(() => rm(build.scratch, { recursive: true, force: true }));
  return build;
}

/** `folder` may be changed while it runs. `strays` is what was asked of it in vain, or of any other host. */
export class StaticHost {
  served = [];
  strays = [];
  /** Python is held back until this is fulfilled. */
  sendsPython = Promise.resolve();
  #server = createServer((request, response) => this.#answer(request, response));

  constructor(folder) {
    this.folder = folder;
  }

  /** It keeps its port when it is started again. */
  async start() {
    await once(this.#server.listen(this.port ?? 0, "127.0.0.1"), "listening");
    this.port = this.#server.address().port;
    this.url = `http://127.0.0.1:${this.port}${PATH}`;
    return this;
  }

  stop() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  async #answer(request, response) {
    if (request.url === "/reports") {
      this.strays.push((await json(request))["csp-report"]["blocked-uri"]);
      return response.end();
    }
    // This page is beside the site, so the service worker doesn't count it as a tab of its own.
    if (request.url === "/beside") return response.end('<!doctype html><link rel="icon" href="data:,">');
    const name = new URL(request.url, this.url).pathname.slice(PATH.length) || "index.html";
    const body = request.url.startsWith(PATH) && (await readFile(join(this.folder, name)).catch(() => null));
    if (!body) {
      this.strays.push(request.url);
      return response.writeHead(404).end();
    }
    if (name.startsWith("python/")) await this.sendsPython;
    this.served.push(name);
    const headers = { "content-type": TYPES[extname(name)] ?? "application/octet-stream" };
    response.writeHead(200, { ...headers, "content-security-policy-report-only": WATCH }).end(body);
  }
}
