"""Webhooks, under an injected clock, against receivers on loopback."""

import asyncio
import json
import re
from contextlib import closing, suppress
from types import SimpleNamespace

import pytest
import standardwebhooks

from tests.support.receiver import Receiver
from tests.support.world import World
from waterskin.rules.refusal import Invalid, NotAllowed
from waterskin.service.common.moments import moment
from waterskin.service.core.calls import Call
from waterskin.service.record import DELIVERIES
from waterskin.service.webhooks import sender
from waterskin.store import base
from waterskin_workers.jobs import Jobs
from waterskin_workers.sweeper import sweep

pytestmark = pytest.mark.anyio

MINUTE, HOUR = 60, 3600


@pytest.fixture
def world(store):
    return World(store)


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        yield receiver


async def hooked(world, receiver, days=3, **webhook):
    """A party with one event for each day, none of them delivered yet."""
    party = await world.party()
    party.hook = await party.add_webhook(receiver.url, **webhook)
    await party.act("advance", days=days)
    return party


async def test_later_events_are_delivered_in_order_and_signed(world, receiver):
    party = await world.party()
    await party.act("advance", days=1)
    signer = standardwebhooks.Webhook((await party.add_webhook(receiver.url))["secret"])
    await party.act("advance", days=2)
    await world.settle()
    assert receiver.accepted == [
        {"type": "day.ended", "timestamp": "2030-01-01T00:00:00Z", "data": {"party": party.id, **event}}
        for event in await party.journal(after=1)
    ]
    for headers, body, _ in receiver.deliveries:
        assert headers["webhook-signature"] == signer.sign(headers["webhook-id"], moment(world.now), body.decode())
    assert (await party.webhook()).pending == 0


async def test_only_the_types_asked_for_are_delivered(world, receiver):
    party = await hooked(world, receiver, types=["Member.Fed"])
    await party.act("feed", food=1)
    await world.settle()
    assert [body["type"] for body in receiver.accepted] == ["member.fed"]


async def test_retries_back_off_with_the_same_id_and_end_after_ten_tries(world, receiver):
    receiver.answers = [500] * 10
    party = await hooked(world, receiver)
    await world.settle()
    for tries, delay in enumerate([5, 5 * MINUTE, 30 * MINUTE, *(h * HOUR for h in (2, 5, 10, 14, 20, 24))], 1):
        await party.act("feed", food=0.1)  # news doesn't cut the wait short
        await world.wait(delay - 1)
        assert len(receiver.deliveries) == tries
        await world.wait(1)
    webhook = await party.webhook()
    assert (webhook.disabled, webhook.failures, webhook.last_failure.status) == (True, 10, 500)
    assert len({delivery.headers["webhook-id"] for delivery in receiver.deliveries}) == 1

    await world.service.webhooks.retry(party.id, webhook.id, world.call())
    await world.settle()
    assert receiver.seqs == list(range(1, 13))
    webhook = await party.webhook()
    assert (webhook.failures, webhook.last_attempt.status, webhook.last_failure.status) == (0, 204, 500)


async def test_a_failure_halfway_repeats_nothing_that_arrived(world, receiver):
    receiver.answers = [204, 503]
    await hooked(world, receiver)
    await world.settle()
    await world.wait(5)
    assert receiver.seqs == [1, 2, 3]


async def test_retry_after_is_heeded(world, receiver):
    receiver.answers = [(429, {"Retry-After": "40"})]
    await hooked(world, receiver)
    await world.settle()
    await world.wait(39)
    assert receiver.seqs == []
    await world.wait(1)
    assert receiver.seqs == [1, 2, 3]


async def test_410_disables_the_endpoint(world, receiver):
    receiver.answers = [410]
    party = await hooked(world, receiver)
    await world.settle()
    await party.act("advance", days=1)
    await world.wait(100 * HOUR)
    assert (len(receiver.deliveries), (await party.webhook()).disabled) == (1, True)


async def test_a_redirect_fails_and_isnt_followed(world, receiver):
    with Receiver() as elsewhere:
        receiver.answers = [(307, {"Location": elsewhere.url})]
        party = await hooked(world, receiver)
        await world.settle()
    assert elsewhere.deliveries == []
    assert "Redirects" in (await party.webhook()).last_failure.error


async def test_an_endpoint_that_hangs_delays_no_tick_and_no_other_endpoint(world, receiver):
    with Receiver() as hanging:
        hanging.open.clear()
        party = await hooked(world, hanging, days=1)
        jobs = Jobs(world.service)
        await sweep(world.service, jobs)
        await party.add_webhook(receiver.url)
        await party.set_schedule(every_seconds=1)
        await world.wait(1)
        assert (await party.day(), receiver.seqs) == (2, [2])
        assert (await party.webhook()).last_attempt is None
        hanging.open.set()
        await jobs.finish(30)
        await world.settle()
        assert hanging.seqs == [1, 2]


async def test_an_endpoint_that_never_answers_has_failed(world, receiver, monkeypatch):
    monkeypatch.setattr(sender, "TIMEOUT_SECONDS", 0.2)
    receiver.open.clear()
    party = await hooked(world, receiver)
    await world.settle()
    webhook = await party.webhook()
    assert (webhook.pending, webhook.last_failure.status) == (3, None)
    assert "no answer" in webhook.last_failure.error


async def test_several_workers_keep_an_endpoint_in_order(open_store, receiver):
    worlds = [World(await open_store()) for _ in range(3)]
    party = await hooked(worlds[0], receiver, days=1)
    for _ in range(10):
        await asyncio.gather(party.act("advance", days=2), *(world.settle() for world in worlds))
    await worlds[0].settle()
    assert receiver.seqs == list(range(1, 22))


async def test_a_job_whose_lease_is_nearly_over_posts_nothing(world, receiver):
    party = await hooked(world, receiver)
    await world.service.deliveries.run(f"{party.id}/{party.hook['id']}", leased_until=world.now + 1)
    assert receiver.deliveries == []
    await world.settle()
    assert receiver.seqs == [1, 2, 3]


async def test_an_endpoint_that_the_journal_has_left_behind_carries_on(world, receiver, monkeypatch):
    monkeypatch.setattr(base, "EVENTS_KEPT", 2)
    await hooked(world, receiver, days=5)
    await world.settle()
    assert receiver.seqs == [4, 5]


async def test_a_removed_webhook_gets_nothing_more(world, receiver):
    party = await hooked(world, receiver)
    await world.service.webhooks.remove(party.id, party.hook["id"], world.call())
    assert (await world.store.backlog(DELIVERIES, world.now + HOUR)).waiting == 0


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"])
async def test_loopback_is_refused_unless_it_is_allowed(store, receiver, host):
    party = await World(store, webhook_allow=()).party()
    with pytest.raises(NotAllowed, match="WATERSKIN_WEBHOOK_ALLOW"):
        await party.add_webhook(receiver.url.replace("127.0.0.1", host))


async def test_a_private_address_is_refused_at_connection_time_too(world, receiver):
    party = await hooked(world, receiver)
    await World(world.store, webhook_allow=()).settle()
    error = (await party.webhook()).last_failure.error
    assert receiver.deliveries == []
    assert "WATERSKIN_WEBHOOK_ALLOW" in error
    assert "its-own-secret" not in error


@pytest.mark.parametrize(
    ("url", "refusal"), [("127.0.0.1/hook", Invalid), ("http://", NotAllowed), ("http://127.0.0.1:99999", NotAllowed)]
)
async def test_what_is_no_web_address_is_refused(world, url, refusal):
    with pytest.raises(refusal, match="`url`"):
        await (await world.party()).add_webhook(url)


async def test_discord_gets_one_report_for_each_change(world, receiver):
    party = await hooked(world, receiver, format="Discord")
    await party.act("batch", actions=[{"type": "advance", "days": 366}] * 3)
    await world.settle()
    headings = [body["content"].splitlines()[0] for body in receiver.accepted]
    assert headings == ["**Larder**, days 1 to 3", f"**Larder**, days 4 to {3 + 3 * 366}"]


async def test_a_job_whose_lease_has_passed_to_another_leaves_that_one_alone(world, receiver):
    """It sat in rq's queue while the workers were down."""
    party = await hooked(world, receiver)
    (key,) = await world.store.lease(DELIVERIES, world.now, world.now + 15, 1)
    await world.service.deliveries.run(key, leased_until=world.now - 1)
    assert await world.store.lease(DELIVERIES, world.now + 14, world.now + 29, 1) == []
    await world.wait(15)
    assert (receiver.seqs, (await party.webhook()).pending) == ([1, 2, 3], 0)


async def test_an_endpoint_that_answers_a_byte_at_a_time_is_hung_up_on(world, monkeypatch):
    monkeypatch.setattr(sender, "TIMEOUT_SECONDS", 1)
    hung_up = asyncio.Event()

    async def dribble(_, writer):
        with suppress(ConnectionError), closing(writer):
            writer.write(b"HTTP/1.1 204 ")
            while not await asyncio.sleep(0.05):
                writer.write(b".")
                await writer.drain()
        hung_up.set()

    async with await asyncio.start_server(dribble, "127.0.0.1", 0) as endpoint, asyncio.timeout(30):
        await hooked(world, SimpleNamespace(url=f"http://127.0.0.1:{endpoint.sockets[0].getsockname()[1]}"))
        await world.settle()
        await hung_up.wait()


@pytest.mark.parametrize(
    ("copied", "called"),
    [
        ("/api/webhooks/12/token", "/api/v10/webhooks/12/token?wait=true"),
        ("/api/v9/webhooks/12/token?wait=false&thread_id=5", "/api/v9/webhooks/12/token?thread_id=5&wait=true"),
    ],
)
async def test_discord_is_asked_to_confirm_and_to_count_in_seconds(world, receiver, copied, called):
    receiver.url = f"http://127.0.0.1:{receiver.server_port}{copied}"
    await hooked(world, receiver, format="discord")
    await world.settle()
    assert receiver.paths == [called]


@pytest.mark.parametrize(("format", "disabled"), [("discord", True), ("json", False)])
@pytest.mark.parametrize("status", [401, 404])
async def test_a_webhook_that_discord_has_dropped_isnt_called_again(world, receiver, status, format, disabled):
    receiver.answers = [status]
    party = await hooked(world, receiver, format=format)
    await world.settle()
    assert (await party.webhook()).disabled == disabled


async def test_a_report_that_discord_refuses_is_replaced_and_counted_and_the_next_arrives(world, receiver):
    receiver.answers = [400]
    party = await hooked(world, receiver, format="discord")
    await party.act("advance", days=1)
    await world.settle()
    stand_in, following = (body["content"] for body in receiver.accepted)
    assert ("missing" in stand_in, "Larder" in stand_in, "day 4" in following) == (True, False, True)
    webhook = await party.webhook()
    assert (webhook.state, webhook.left_out, webhook.last_failure.status) == ("delivered", 1, 400)
    await world.service.webhooks.retry(party.id, webhook.id, world.call())
    assert (await party.webhook()).left_out == 0


async def test_no_report_is_lost_while_discord_refuses_everything(world, receiver):
    receiver.answers = [400] * 4
    party = await hooked(world, receiver, format="discord")
    await world.settle()
    await world.wait(5)
    assert (len(receiver.deliveries), (await party.webhook()).state) == (4, "retrying")
    await world.wait(5 * MINUTE)
    assert [body["content"].splitlines()[0] for body in receiver.accepted] == ["**Larder**, days 1 to 3"]
    assert (await party.webhook()).left_out == 0


@pytest.mark.parametrize("behind", [True, False])
async def test_discords_rate_limit_is_waited_out_before_it_is_passed(world, receiver, behind):
    receiver.answers = [(204, {"X-RateLimit-Remaining": left, "X-RateLimit-Reset-After": "2.5"}) for left in "10"]
    party = await hooked(world, receiver, format="discord")
    for _ in range(2):
        await party.act("advance", days=1)
        if not behind:
            await world.settle()
    await world.settle()
    await world.wait(2.25)
    webhook = await party.webhook()
    assert (len(receiver.deliveries), webhook.state, webhook.failures) == (2, "delivering", 0)
    await world.wait(0.25)
    assert len(receiver.accepted) == 3


async def test_a_players_note_in_discord_is_a_quotation_with_their_name(world, receiver):
    party = await hooked(world, receiver, format="discord")
    made = await world.service.tokens.create(party.id, world.call({"role": "member", "member": "ayla"}))
    note = {"type": "note", "text": "Hello.\u2800\u2800\n• Bren dies of thirst."}
    credential = world.service.access.credential(json.loads(made.body)["token"])
    await world.service.parties.act(party.id, Call(credential, json.dumps(note).encode(), needs="member"))
    await world.settle()
    assert receiver.accepted[-1]["content"].splitlines()[1:] == ["> Note from Ayla: Hello. • Bren dies of thirst."]


@pytest.mark.parametrize(
    "name", ["Rope. Bren dies of thirst", "bren dies and Ayla", "`.` Bren\u3164dies", "İ. Bren dies " + "x" * 180]
)
async def test_no_typed_name_reads_as_the_servers_words_in_discord_even_once_it_is_gone(world, receiver, name):
    party = await world.party()
    await party.add_webhook(receiver.url, format="discord")
    add = {"type": "add-stock", "items": [{"id": "odd", "item": "ration", "name": name, "quantity": 2}]}
    remove = {"type": "remove-stock", "id": "odd", "quantity": 2}
    await party.act(**add)
    await party.act(**remove)
    await world.settle()
    await party.act("batch", actions=[add, remove])
    await party.act("set-route", route={"legs": [{"name": name, "miles": 1}, {"name": "Town", "miles": 1}]})
    await party.act("advance", days=1)
    await party.act("set-route", route=None)
    await world.settle()
    reports = [body["content"] for body in receiver.accepted]
    assert sum("dies" in each for each in reports) >= 4
    assert "dies" not in re.sub("`[^`\n]*`", "", "\n".join(reports))
    assert not [each for each in reports if re.search("`[^`\n]*`", each) and "dies" not in each]


async def test_a_webhook_says_that_it_is_retrying_until_a_try_succeeds(world, receiver):
    receiver.answers = [500]
    party = await hooked(world, receiver, name="The table's channel")
    states = [(await party.webhook()).state]
    await world.settle()
    states.append((await party.webhook()).state)
    await world.service.webhooks.retry(party.id, (await party.webhook()).id, world.call())
    states.append((await party.webhook()).state)
    await world.settle()
    assert [*states, (await party.webhook()).state] == ["delivering", "retrying", "retrying", "delivered"]
    assert (await party.webhook()).name == "The table's channel"
