"""Whatever is made, withdrawn, backed up and restored, in any order: only a withdrawal loses a right for good."""

import random
import shutil
from contextlib import asynccontextmanager
from itertools import count

import msgspec
import pytest

from waterskin.service.restoring.renewing import renew
from waterskin.store.base import Write
from waterskin.store.sqlite import SqliteStore

pytestmark = pytest.mark.anyio


@asynccontextmanager
async def opened(path):
    store = SqliteStore(path)
    try:
        yield store
    finally:
        await store.close()


class Machine:
    """A data file with one party, whose tokens go by the times at which they were made."""

    def __init__(self, folder, clock):
        folder.mkdir()
        self._folder, self._clock, self._file = folder, clock, folder / "data.db"

    async def tokens(self):
        async with opened(self._file) as store:
            record = (await store.load("party")).record
        return {int(token["id"]) for token in msgspec.json.decode(record)["tokens"]} if record else set()

    async def set_tokens(self, times):
        tokens = [{"id": str(time), "created_at": time} for time in times]
        record = msgspec.json.encode({"version": 1, "history": {"versions": [1]}, "tokens": tokens})
        async with opened(self._file) as store:
            assert await store.commit([Write("party", (await store.load("party")).revision, record)])

    async def make(self):
        await self.set_tokens({*await self.tokens(), token := next(self._clock)})
        return token

    def back_up(self):
        return shutil.copy(self._file, self._folder / f"{next(self._clock)}.db")

    async def restore(self, backup):
        new = shutil.copy(backup, self._folder / "new.db")
        async with opened(new) as restored, opened(self._file) as replaced:
            await renew(restored, next(self._clock), replaced)
        new.replace(self._file)


@pytest.mark.parametrize("seed", range(5))
async def test_a_restore_gives_the_backups_tokens_less_those_ever_revoked(tmp_path, seed):
    dice, machine = random.Random(seed), Machine(tmp_path / "machine", count(1))
    backups, revoked, restores = [], set(), 0
    await machine.make()
    while restores < 8:
        tokens = await machine.tokens()
        backups.append((machine.back_up(), tokens))
        match dice.choice(["make", "make", "revoke", "restore"]):
            case "make":
                await machine.make()
            case "revoke" if tokens:
                revoked.add(dice.choice(sorted(tokens)))
                await machine.set_tokens(tokens - revoked)
            case "restore":
                backup, then = dice.choice(backups)
                await machine.restore(backup)
                restores += 1
                assert await machine.tokens() == then - revoked


async def test_tokens_that_a_machine_never_had_dont_count_as_revoked_there(tmp_path):
    clock = count(1)
    laptop, desktop, new = (Machine(tmp_path / name, clock) for name in ("laptop", "desktop", "new"))
    first, revoked = await laptop.make(), await laptop.make()
    older, second = laptop.back_up(), await laptop.make()
    newer = laptop.back_up()
    for backup in (older, newer):
        await new.restore(backup)
    assert await new.tokens() == {first, revoked, second}

    await desktop.restore(newer)
    third = await desktop.make()
    await laptop.set_tokens({first, second})
    await laptop.restore(desktop.back_up())
    assert await laptop.tokens() == {first, second, third}


class Campaigns(Machine):
    """A data file with two parties that aren't linked, between which a member's token can move."""

    async def hold(self, **tokens):
        async with opened(self._file) as store:
            for party, held in tokens.items():
                record = msgspec.json.encode({"version": 1, "history": {"versions": [1]}, "tokens": held})
                assert await store.commit([Write(party, (await store.load(party)).revision, record)])

    async def held(self):
        async with opened(self._file) as store:
            return [msgspec.json.decode((await store.load(party)).record)["tokens"] for party in ("north", "south")]


AYLA = {"id": "ayla", "created_at": 0.5, "role": "member", "may": ["forage", "lead"]}


async def test_a_token_that_followed_its_member_to_another_campaign_wasnt_withdrawn(tmp_path):
    machine, moved = Campaigns(tmp_path / "machine", count(1)), AYLA | {"may": ["forage"]}
    await machine.hold(north=[AYLA], south=[])
    before = machine.back_up()
    await machine.hold(north=[], south=[moved])
    after = machine.back_up()
    for backup, held in ((before, [[moved], []]), (after, [[], [moved]]), (before, [[moved], []])):
        await machine.restore(backup)
        assert await machine.held() == held
    await machine.hold(north=[])
    for backup in (after, before):
        await machine.restore(backup)
        assert await machine.held() == [[], []]


async def test_a_restore_shows_no_token_the_groups_that_were_since_hidden_from_it(tmp_path):
    machine, own = Campaigns(tmp_path / "machine", count(1)), {"sees": "own-group"}
    tokens = [AYLA, {"id": "table", "created_at": 0.5, "role": "player"}]
    await machine.hold(north=tokens, south=[])
    backup = machine.back_up()
    await machine.hold(north=[token | own for token in tokens])
    await machine.restore(backup)
    assert await machine.held() == [[AYLA | own], []]
