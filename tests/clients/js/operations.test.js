import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Waterskin } from "../../../clients/js/src/index.js";
import { answerWith, proxy } from "../support/proxy.js";
import { ADMIN_KEY, LARDER, ROOT, useServer } from "../support/server.js";

const server = useServer();
const { paths } = JSON.parse(readFileSync(`${ROOT}/openapi/openapi.json`, "utf8"));
// The rest are pages and add-ons, for people to open.
const OPERATIONS = Object.entries(paths)
  .flatMap(([path, methods]) => Object.entries(methods).map(([method, rest]) => ({ path, method, ...rest })))
  .filter(({ path, tags }) => path.startsWith("/v1/") || tags.includes("Server"));

/** How the client is asked for an operation, and with what for each blank in its path. */
function call(client, { path, operationId, requestBody }) {
  const inParty = path.startsWith("/v1/parties/{id}");
  const blanks = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => name).slice(inParty ? 1 : 0);
  const body = requestBody ? [requestBody.content["application/json"].example] : [];
  if (path.startsWith("/v1/rules/")) return client.calculate(path.slice("/v1/rules/".length), ...body);
  if (operationId === "streamEvents") return client.party("id").stream().next();
  if (operationId === "listWays") return client.party("id").listWays({});
  if (inParty) return client.party("id")[operationId.replace(/Party$/, "")](...blanks, ...body);
  return client[operationId](...blanks, ...body);
}

test("every operation has a method, which sends what the OpenAPI document says", async (t) => {
  const { url, requests, faults } = await proxy(t, server);
  const client = new Waterskin(`${url}/`, { token: ADMIN_KEY });
  assert.ok(OPERATIONS.length > 50);
  for (const operation of OPERATIONS) {
    let body = "";
    faults.push(async (response) => {
      for await (const chunk of response.req) body += chunk;
      answerWith(418)(response);
    });
    await assert.rejects(async () => call(client, operation), { status: 418 }, operation.operationId);
    const { method, path, headers } = requests.pop();
    assert.deepEqual(
      [method, path, body ? JSON.parse(body) : undefined, "idempotency-key" in headers],
      [
        operation.method.toUpperCase(),
        operation.path.replace(/[{}]/g, ""),
        operation.requestBody?.content["application/json"].example,
        (operation.parameters ?? []).some(({ name }) => name === "Idempotency-Key"),
      ],
    );
  }
});

test("answers come as JSON, as text or not at all", async () => {
  const { gm } = await server.party();
  const pints = await server.admin.calculate("stock/convert", { quantity: 1, from: "gallon", to: "pint" });
  assert.deepEqual(pints, { quantity: 8 });
  assert.match(await server.admin.getMetrics(), /^waterskin_ticks_due /m);
  assert.equal(await gm.delete(), undefined);
});

test("a list gives its first page, or every entry of every page", async () => {
  const { gm } = await server.party();
  const { last_seq } = await gm.advance({ days: 7 });
  const page = await gm.listEvents({ limit: 2 });
  assert.deepEqual([page.data.length, page.has_more], [2, true]);
  const seqs = [];
  for await (const { seq } of gm.listEvents({ after: 1, limit: 2 })) seqs.push(seq);
  assert.deepEqual(
    seqs,
    Array.from({ length: last_seq - 1 }, (_, index) => index + 2),
  );
  const items = [];
  for await (const item of server.admin.listItems({ limit: 7 })) items.push(item);
  assert.deepEqual(items, (await server.admin.listItems({ limit: 1000 })).data);
});

test("packs, a journey and the table's dice work through it", async () => {
  const { gm } = await server.party({
    name: "The road",
    ruleset: "dnd5e-2014",
    members: [{ name: "Ayla", stats: { con: 12 }, external_id: "Actor.js" }],
    supplies: {
      items: [
        { id: "food", item: "ration", quantity: 5 },
        { id: "skins", item: "water", unit: "gallon", quantity: 1, capacity: 2 },
      ],
    },
    conditions: { water_ration: 0.5 },
    route: { legs: [{ miles: 30, road: true }] },
  });
  await gm.act({ type: "give", id: "food", quantity: 2, to: "ayla" });
  const refilled = await gm.act({ type: "refill" }, { minimal: true });
  assert.deepEqual(Object.keys(refilled), ["events", "last_seq", "version"]);
  const { problem } = await gm.advance({ days: 1, table_dice: true }).catch((error) => error);
  assert.deepEqual([problem.roll.member, problem.roll.dice, problem.roll.target], ["ayla", "1d20", 15]);
  const { party } = await gm.advance({ days: 1, table_dice: true, rolls: [1] });
  assert.deepEqual([party.route.miles_left, (await gm.getMember("Ayla")).status.exhaustion], [6, 1]);
  assert.equal(party.supplies.items.find(({ id }) => id === "skins").quantity, 1.5);

  await gm.advance({ days: 1 });
  const days = [];
  for await (const { data } of gm.listEvents({ type: "day.ended", order: "newest", limit: 1 })) days.push(data.day);
  assert.deepEqual(days, [2, 1]);
  const found = await server.admin.listParties({ externalId: "Actor.js" });
  assert.deepEqual(
    found.data.map(({ id }) => id),
    [gm.id],
  );
});

test("an atlas, its ways and encounters work through it, and a player's view has no secret", async () => {
  const [port, well, cave] = ["Port", "Salt & Sand #2?", "Cave"];
  const way = (to, miles) => ({ from: port, to, legs: [{ miles }] });
  const { tables } = await server.admin.calculate("encounters/read", { text: "Plains\nd4 Beast\n1-4 Wolves" });
  const { gm, player } = await server.party({
    ...LARDER,
    atlas: {
      places: [{ name: port }, { name: well }, { name: cave, secret: true }],
      ways: [way(well, 48), way(cave, 6)],
    },
    route: { at: port },
    encounters: { checks: [{ at: [9], at_least: 1, table: tables[0].name }], tables },
  });
  const places = async (options) => (await gm.getAtlas(options)).places.map(({ name }) => name);
  assert.deepEqual(await places(), [port, well, cave]);
  assert.deepEqual(await places({ viewer: "player" }), [port, well]);
  await assert.rejects(gm.listWays({ to: cave, viewer: "player" }), { status: 409 });
  const [{ miles, steps }] = (await gm.listWays({ to: well })).data;
  assert.equal(miles, 48);

  await gm.act({ type: "batch", actions: steps });
  const { interrupted } = (await gm.advance({ days: 1 })).party;
  assert.deepEqual([interrupted.hour, interrupted.text], [9, "An encounter: Wolves."]);
  assert.equal((await gm.act(interrupted.resume)).party.route.miles_left, 24);
  assert.equal((await gm.getEncounters()).tables[0].rows[0].text, "Wolves");
  await assert.rejects(player.getEncounters(), { status: 403 });
});

test("a stream says whether its token or its party went", async () => {
  for (const ended of ["revoked", "deleted"]) {
    const { gm } = await server.party();
    const { id, token } = await gm.createToken({ role: "player" });
    const end = () => (ended === "revoked" ? gm.revokeToken(id) : gm.delete());
    const onConnection = (connected) => connected && end();
    const stream = new Waterskin(server.url, { token }).party(gm.id).stream({ onConnection });
    await assert.rejects(stream.next(), { status: 401, ended });
  }
});

test("a refusal is one typed error, with the server's problem", async () => {
  const { gm, player } = await server.party();
  await assert.rejects(gm.advance({ dayz: 1 }), (error) => {
    assert.deepEqual([error.name, error.status, error.message], ["WaterskinError", 400, error.problem.detail]);
    return error.message.includes("dayz");
  });
  await assert.rejects(player.advance({ days: 1 }), { status: 403 });
  const { version } = await gm.get();
  await gm.advance({ days: 1 }, { ifMatch: version });
  await assert.rejects(gm.advance({ days: 1 }, { ifMatch: version }), { status: 412 });
});

test("an id can't turn one operation into another", async () => {
  const { gm } = await server.party();
  for (const id of ["..", ".", "", "ayla/", undefined]) await assert.rejects(gm.removeMember(id), /is not an id/);
  assert.throws(() => server.admin.party(`${gm.id}/members/ayla`), /is not an id/);
  await assert.rejects(server.admin.calculate("pf2e/needs/more", {}), /is not an id/);
  for (const id of ["%2e%2e", "ayla?", "ayla#"]) {
    await assert.rejects(gm.removeMember(id), { name: "WaterskinError" });
  }
  assert.equal((await gm.get()).members.length, 1);
});

test("what JSON or a header can't carry is refused, and clears nothing", async () => {
  const { gm } = await server.party({ ...LARDER, conditions: { temperature_f: 110 } });
  for (const temperature_f of [Number("hot"), 1 / 0]) {
    const sent = gm.act({ type: "set-conditions", conditions: { temperature_f } });
    await assert.rejects(sent, { name: "WaterskinError", message: /`temperature_f` is (NaN|Infinity)/ });
  }
  await assert.rejects(gm.advance({ days: 1 }, { idempotencyKey: "龍" }), { name: "WaterskinError", status: 0 });
  assert.equal((await gm.get()).version, 1);
});

test("an address and a token are taken as people paste them, or refused with the reason", async () => {
  const client = new Waterskin(` ${server.url}/#party `, { token: ` ${ADMIN_KEY}\n` });
  assert.equal((await client.whoami()).role, "admin");
  for (const url of ["localhost:8640", "", undefined]) assert.throws(() => new Waterskin(url), /such as http:/);
  assert.throws(() => new Waterskin(server.url, { token: "“abc”" }), /only printable ASCII/);
});

test("it works where crypto has only getRandomValues, as on a plain-HTTP page", async (t) => {
  const getRandomValues = crypto.getRandomValues.bind(crypto);
  t.mock.getter(globalThis, "crypto", () => ({ getRandomValues }));
  assert.equal(crypto.randomUUID, undefined);
  const { gm } = await server.party(LARDER);
  await gm.advance({ days: 1 });
  assert.equal((await gm.advance({ days: 1 })).party.day, 2);
});
