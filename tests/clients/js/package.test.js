import assert from "node:assert/strict";
import { exec } from "node:child_process";
import { cp, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { promisify } from "node:util";
import { ADMIN_KEY, ROOT, useServer } from "../support/server.js";

const server = useServer();
const folder = await mkdtemp(join(tmpdir(), "waterskin-client-"));
const read = (...path) => readFile(join(...path), "utf8");

/** Through a shell, because on Windows npm is a batch file. */
async function run(command, cwd = folder) {
  const env = { ...process.env, WATERSKIN_ADMIN_KEY: ADMIN_KEY };
  const { stdout } = await promisify(exec)(command, { cwd, env }).catch((error) => {
    assert.fail(error.message + error.stdout);
  });
  return stdout;
}

async function readmeExamples() {
  const blocks = (await read(ROOT, "clients/js/README.md")).matchAll(/```js\n(.*?)```/gs);
  return [...blocks].map(([, code]) => code.replace("http://localhost:8640", server.url)).join("\n");
}

before(async () => {
  // A copy outside the checkout has none of the development tools within reach, like a fresh clone.
  await cp(join(ROOT, "clients/js"), join(folder, "clone/clients/js"), { recursive: true });
  await run(`npm pack ./clients/js --pack-destination "${folder}"`, join(folder, "clone"));
  await writeFile(join(folder, "package.json"), '{"type": "module"}');
  const { name, version } = JSON.parse(await read(ROOT, "clients/js/package.json"));
  await run(`npm install --offline --no-audit ./${name}-${version}.tgz`);
});
after(() => rm(folder, { recursive: true }));

test("the README's examples run from the installed package, and print what their comments say", async () => {
  const code = await readmeExamples();
  await writeFile(join(folder, "readme.js"), code);
  const promised = [...code.matchAll(/console\.log\(.*; \/\/ (.*)/g)].map(([, line]) => line);
  assert.deepEqual((await run("node readme.js")).trim().split("\n"), promised);
});

test("TypeScript accepts the README, and refuses mistakes", async () => {
  const mistakes = [
    'party.advance({ days: "many" })',
    "party.setSchedule({ every_second: 1 })",
    'party.act({ type: "feed", fod: 1 })',
    "(await party.advance({ days: 1 }, { minimal: true })).party",
    'waterskin.createParty({ name: "No ruleset" })',
    '(await party.get()).members[0].severity === "peckish"',
    "(await party.listEvents()).data[0].nothing",
    'waterskin.calculate("stock/convert", { quantity: "one" })',
    '(await waterskin.calculate("pf2e/needs", {})).nothing',
    'const nothing: import("waterskin-client").Schemas["Event"] = {}',
  ];
  const lines = [
    "declare const process: { env: Record<string, string> };",
    await readmeExamples(),
    'new Waterskin("", { token: created.tokens.gm });',
    'party.setSchedule({ cron: "0 20 * * *", timezone: Intl.DateTimeFormat().resolvedOptions().timeZone });',
    '(change.party.members[0].effects as import("waterskin-client").Schemas["Dnd2024Effects"]).exhaustion;',
    ...mistakes.map((line) => `// @ts-expect-error\n${line};`),
  ];
  await writeFile(join(folder, "readme.ts"), lines.join("\n"));
  const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
  assert.equal(await run(`node "${tsc}" --noEmit --strict --module nodenext readme.ts`), "");
});

test("the declarations are those of the source", async () => {
  const fresh = join(folder, "declarations");
  await run(`npm run types -- --outDir "${fresh}"`, join(ROOT, "clients/js"));
  const kept = (await readdir(join(ROOT, "clients/js/types"))).filter((name) => name !== "api.d.ts");
  assert.deepEqual(kept, await readdir(fresh), "Run scripts/generate.");
  for (const name of kept) {
    assert.equal(await read(ROOT, "clients/js/types", name), await read(fresh, name), "Run scripts/generate.");
  }
});

test("the types are those of the OpenAPI document", async () => {
  const { scripts } = JSON.parse(await read(ROOT, "package.json"));
  await assert.doesNotReject(run(`npx --no -- ${scripts.types} --check`, ROOT), "Run scripts/generate.");
});
