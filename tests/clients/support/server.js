// A real Waterskin for the Node tests, on a free loopback port.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { Waterskin } from "../../../clients/js/src/index.js";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
const SEED = 4_815_162_342_108_642;
export const ADMIN_KEY = "the-admin-key-of-these-tests";

/** Nobody in it ever dies, and each day takes exactly one ration. */
export const LARDER = {
  name: "Larder",
  ruleset: "none",
  supplies: { kind: "stock", items: [{ id: "food", item: "ration", quantity: 1000 }] },
  conditions: { water_at_hand: true },
  members: [{ id: "ayla", name: "Ayla" }],
};

export const PYTHON =
  [".venv/bin/python", ".venv/Scripts/python.exe"].map((path) => join(ROOT, path)).find(existsSync) ?? "python3";

// The runner ends a file that times out with SIGTERM, which would otherwise leave its servers running.
process.on("SIGTERM", () => process.exit(1));

/** The first truthy value that `check` gives. The time allowed is for a slow machine, and judges no speed. */
export async function eventually(check, seconds = 60) {
  for (const deadline = Date.now() + seconds * 1000; Date.now() < deadline; await sleep(20)) {
    const value = await check();
    if (value) return value;
  }
  throw new Error(`Still waiting after ${seconds} s for ${check}`);
}

/** One server for all the tests of the calling file. `{rate_limit: 5}` sets WATERSKIN_RATE_LIMIT. */
export function useServer(settings = {}) {
  const server = new Server(settings);
  before(() => server.start());
  after(() => server.remove());
  return server;
}

/** `waterskin serve`. It keeps its port and its data when it is started again. */
export class Server {
  #settings;
  #process;

  constructor(settings = {}) {
    this.#settings = { admin_key: ADMIN_KEY, rate_limit: 0, webhook_allow: "127.0.0.1", ...settings };
  }

  async start() {
    this.folder ??= await mkdtemp(join(tmpdir(), "waterskin-"));
    this.port ??= await freePort();
    this.url = `http://127.0.0.1:${this.port}`;
    this.admin = new Waterskin(this.url, { token: ADMIN_KEY });
    const env = Object.fromEntries([
      ...Object.entries(process.env).filter(([name]) => !/^(WATERSKIN_|PYTHONDONTWRITEBYTECODE)/.test(name)),
      ...Object.entries(this.#settings).map(([name, value]) => [`WATERSKIN_${name.toUpperCase()}`, value]),
    ]);
    const words = ["-m", "waterskin", "serve", "--port", this.port, "--data", this.folder];
    this.#process = spawn(PYTHON, words, { env });
    const end = () => this.#process.kill();
    process.on("exit", end);
    this.#process.on("exit", () => process.off("exit", end));
    this.log = "";
    for (const output of [this.#process.stdout, this.#process.stderr]) output.on("data", (text) => (this.log += text));
    await eventually(() => {
      if (this.#process.exitCode !== null) throw new Error(`The server didn't start:\n${this.log}`);
      return this.log.includes("Press Ctrl+C");
    });
    return this;
  }

  async stop(signal = "SIGTERM") {
    if (this.#process?.kill(signal)) await once(this.#process, "exit");
  }

  async remove() {
    await this.stop();
    await rm(this.folder, { recursive: true, force: true });
  }

  /** A new party: its `id` and `tokens`, and a client of it for each role, `gm` and `player`. Its dice are seeded. */
  async party(body = LARDER) {
    const { party, tokens } = await this.admin.createParty({ seed: SEED, ...body });
    const as = (role) => new Waterskin(this.url, { token: tokens[role] }).party(party.id);
    return { id: party.id, tokens, gm: as("gm"), player: as("player") };
  }
}

async function freePort() {
  const trial = createServer().listen(0, "127.0.0.1");
  await once(trial, "listening");
  const { port } = trial.address();
  await once(trial.close(), "close");
  return port;
}
