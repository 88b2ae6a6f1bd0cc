import assert from "node:assert/strict";
import { test } from "node:test";
import { Waterskin } from "../../../clients/js/src/index.js";
import { answerWith, dropAnswer, proxy } from "../support/proxy.js";
import { ADMIN_KEY, LARDER, useServer } from "../support/server.js";

const server = useServer();
const withholdAnswer = async (_, forward) => (await forward()).resume();

async function behind(t, faults, settings = {}) {
  const { id, tokens, gm } = await server.party();
  const { url, requests } = await proxy(t, server, ...faults);
  return { party: new Waterskin(url, { token: tokens.gm, ...settings }).party(id), direct: gm, requests, url };
}

test("a change whose answer is dropped after the commit applies once", async (t) => {
  const { party, direct, requests } = await behind(t, [dropAnswer, dropAnswer]);
  assert.equal((await party.advance({ days: 1 }, { ifMatch: 1 })).party.day, 1);
  assert.deepEqual([requests.length, (await direct.get()).day], [3, 1]);
});

test("a change whose answer never comes times out, and applies once", async (t) => {
  const { party, direct } = await behind(t, [withholdAnswer], { timeoutMs: 1000 });
  await party.advance({ days: 1 });
  assert.equal((await direct.get()).day, 1);
});

test("a creation whose answer is dropped makes one party, whose tokens aren't shown again", async (t) => {
  const { url } = await proxy(t, server, dropAnswer);
  const { party, tokens } = await new Waterskin(url, { token: ADMIN_KEY }).createParty({ ...LARDER, name: "Once" });
  const named = (await server.admin.listParties()).data.filter(({ name }) => name === "Once");
  assert.deepEqual([named.map(({ id }) => id), tokens], [[party.id], { gm: null, player: null }]);
});

test("a deletion whose answer is dropped is no failure", async (t) => {
  const { party, direct } = await behind(t, [dropAnswer]);
  await party.delete();
  await assert.rejects(server.admin.party(direct.id).get(), { status: 404 });
});

test("the caller's own key makes a repeat harmless", async () => {
  const { gm } = await server.party();
  await gm.advance({ days: 1 }, { idempotencyKey: "monday" });
  await gm.advance({ days: 1 }, { idempotencyKey: "monday" });
  assert.equal((await gm.get()).day, 1);
});

test("a write that was given up can be repeated with its error's key", async (t) => {
  const { party, direct } = await behind(t, [dropAnswer], { retries: 0 });
  const { status, idempotencyKey } = await party.advance({ days: 1 }).catch((error) => error);
  await party.advance({ days: 1 }, { idempotencyKey });
  assert.deepEqual([status, (await direct.get()).day], [0, 1]);
});

test("429 and 503 are tried again, no sooner than Retry-After says", async (t) => {
  const { party, requests } = await behind(t, [answerWith(429, { "retry-after": "1" }), answerWith(503)]);
  assert.equal((await party.advance({ days: 1 })).party.day, 1);
  assert.ok(requests[1].at - requests[0].at > 950);
});

test("a refusal, or a wait of over a minute, isn't tried again", async (t) => {
  const { party, requests } = await behind(t, [answerWith(429, { "retry-after": "3600" })]);
  await assert.rejects(party.get(), { status: 429 });
  await assert.rejects(party.advance({ days: -1 }), { status: 400 });
  assert.equal(requests.length, 2);
});

test("when the retries run out, the error says that no answer came", async (t) => {
  const { party, requests } = await behind(t, [dropAnswer, dropAnswer, () => {}, () => {}], { retries: 1 });
  await assert.rejects(party.get(), { name: "WaterskinError", status: 0, message: /Can't reach http/ });
  assert.equal(requests.length, 2);
  await assert.rejects(party.get({ timeoutMs: 100 }), { status: 0, message: /within 0.1 seconds/ });
});

test("a signal ends a request, and the wait for its retry", async (t) => {
  const { party } = await behind(t, [() => {}, answerWith(503, { "retry-after": "60" })]);
  await assert.rejects(party.get({ signal: AbortSignal.timeout(300) }), { name: "TimeoutError" });
  await assert.rejects(party.get({ signal: AbortSignal.timeout(300) }), { name: "TimeoutError" });
});

test("some other site's page, or a redirect, is never taken for success", async (t) => {
  const faults = [answerWith(200, {}, "<!doctype html>"), answerWith(301, { location: `${server.url}/healthz` })];
  const { party } = await behind(t, faults);
  await assert.rejects(party.get(), /not as Waterskin does/);
  await assert.rejects(party.advance({ days: 1 }), /redirects elsewhere/);
});

test("a forecast gives its odds ahead of its advice, and starts again if it is cut off or turned away", async (t) => {
  const lines = { "content-type": "application/x-ndjson" };
  const cutOff = answerWith(200, lines, '{"progress": {"stage": "odds", "done": 1, "total": 5}}\n{"answ');
  const busy = answerWith(200, lines, '{"problem": {"status": 503, "detail": "Busy."}}\n');
  const { party, requests } = await behind(t, [cutOff, busy]);
  const heard = [];
  const steps = [
    { type: "lose", food: 1 },
    { type: "advance", days: 2 },
  ];
  const answer = await party.forecast({ steps, trials: 5 }, { onProgress: (progress) => heard.push(progress) });
  const early = heard.flatMap(({ odds }) => odds ?? []);
  assert.deepEqual([requests.length, early.length, early[0].advice], [3, 1, undefined]);
  assert.deepEqual([early[0].days, answer.days[1].nobody_short], [answer.days, 0]);
  await assert.rejects(party.forecast({ days: 0 }, { onProgress: assert.fail }), { status: 400 });
});
