"""The service and its sweeper in this process, on a real store, under a clock that the test moves."""

import json
from datetime import datetime

from tests.support.server import ADMIN_KEY, LARDER
from waterskin.party import read_action
from waterskin.service.common.pagination import Paging
from waterskin.service.core.calls import Call
from waterskin.service.core.journal import Search
from waterskin.service.core.processes import ProcessRunner
from waterskin.service.schedules.schedules import ScheduleView
from waterskin.service.service import Service
from waterskin.service.webhooks.sender import WebhookSender
from waterskin_workers.jobs import Jobs
from waterskin_workers.sweeper import sweep

START = "2030-01-01T00:00:00+00:00"


def seconds(moment):
    return datetime.fromisoformat(moment).timestamp()


class World:
    def __init__(self, store, now=START, webhook_allow=("127.0.0.1",)):
        self.store, self.now = store, seconds(now)
        self.service = Service(store, ADMIN_KEY, ProcessRunner(), WebhookSender(webhook_allow), clock=lambda: self.now)

    def call(self, body=None):
        return Call(self.service.access.credential(ADMIN_KEY), json.dumps(body or {}).encode())

    async def settle(self):
        """Does all that is due now."""
        while True:
            counting = _Counting(self.service)
            await sweep(self.service, counting)
            await counting.finish(60)
            if not counting.taken:
                return

    async def wait(self, seconds):
        self.now += seconds
        await self.settle()

    async def party(self, body=LARDER, **changes):
        created = await self.service.parties.create(self.call(body | changes))
        return Party(self, json.loads(created.body)["party"]["id"])


class _Counting(Jobs):
    taken = 0

    async def take(self, queue, keys, leased_until):
        self.taken += len(keys)
        await super().take(queue, keys, leased_until)


class Party:
    def __init__(self, world, party_id):
        self.id, self._world, self._service, self._call = party_id, world, world.service, world.call

    async def read(self):
        return json.loads((await self._service.parties.get(self.id, self._call())).body)

    async def day(self):
        return (await self.read())["day"]

    async def journal(self, after=None):
        return json.loads((await self._service.parties.events(self.id, self._call(), Search(after))).body)["data"]

    async def act(self, type, **fields):
        await self._service.parties.play(self.id, self._call({"type": type, **fields}), read_action)

    async def link(self, *members, **fields):
        """The group that these members leave as."""
        self._world.now += 0.01  # Ids sort by their millisecond.
        answer = await self._service.regrouping.split(
            self.id, self._call({"members": members, "linked": True} | fields)
        )
        return Party(self._world, json.loads(answer.body)["new_party"]["id"])

    async def merge(self, other, **fields):
        await self._service.regrouping.merge(self.id, self._call({"party": other.id} | fields))

    async def undo(self, **body):
        return json.loads((await self._service.parties.undo(self.id, self._call(body))).body)

    async def set_schedule(self, **body):
        await self._service.schedules.put(self.id, self._call(body))

    async def schedule(self) -> ScheduleView:
        return await self._service.schedules.get(self.id, self._call())

    async def add_webhook(self, url, **body):
        return json.loads((await self._service.webhooks.create(self.id, self._call({"url": url, **body}))).body)

    async def webhook(self):
        return (await self._service.webhooks.list(self.id, self._call(), Paging())).data[0]
