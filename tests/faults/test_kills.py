"""`kill -9` at random moments. For a long run, with other moments each time that the seed changes:

FAULTS_KILLS=150 FAULTS_SEED=2 pytest -s tests/faults/test_kills.py

The short run has shorter leases than the product. The long one runs it as it is.
"""

import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import islice
from random import Random

from tests.faults.campaign import Campaign
from tests.faults.regrouped import Regrouped
from tests.faults.shared_world import SharedWorld
from tests.faults.tools import HURRIED
from tests.support.server import WATERSKIN, ok, running

KILLS, SEED = int(os.environ.get("FAULTS_KILLS", 0)), int(os.environ.get("FAULTS_SEED", 1))
PARTIES, WRITERS_EACH = 3, 3


def write(campaign, random, done):
    while not done.wait(random.uniform(0, 0.2)):
        if (chance := random.random()) < 0.1:
            campaign.send_a_scout()
        elif chance < 0.3:
            campaign.swap_a_ranger(random)
        else:
            campaign.march()


def change(linked, random, done):
    while not done.wait(random.uniform(0, 0.2)):
        linked.change(random)


def victims(programs, random):
    """In a random order, but each once before any twice."""
    while True:
        yield from random.sample(programs, len(programs))


def party_ids(server):
    ids, page = [], {"has_more": True}
    while page["has_more"]:
        page = ok(server.admin.get(f"/v1/parties?limit=1000&after={ids[-1]}" if ids else "/v1/parties?limit=1000"))
        ids += [party["id"] for party in page["data"]]
    return ids


def test_nothing_acknowledged_is_lost_or_doubled(store_kind, tmp_path):
    random, done, kills = Random(SEED), threading.Event(), KILLS or {"sqlite": 3, "redis": 4}[store_kind]
    with (
        running(store_kind, tmp_path, workers=2, command=WATERSKIN if KILLS else HURRIED) as server,
        ExitStack() as stack,
    ):
        programs = [server, *server.workers, server.redis] if server.redis else [server]
        campaigns = [stack.enter_context(Campaign(server, f"Party {number}")) for number in range(PARTIES)]
        worlds = [SharedWorld(server, ticking=ticking) for ticking in (True, False)]
        linked = [*worlds, regrouped := Regrouped(server)]
        with ThreadPoolExecutor(PARTIES * WRITERS_EACH + len(linked)) as threads:
            writers = [threads.submit(write, each, Random(random.random()), done) for each in campaigns * WRITERS_EACH]
            writers += [threads.submit(change, each, Random(random.random()), done) for each in linked]
            try:
                for victim in islice(victims(programs, random), kills):
                    time.sleep(random.uniform(0.2, 4 if KILLS else 1))
                    victim.kill()
                    time.sleep(random.uniform(0, 0.3))
                    victim.start()
            finally:
                done.set()
        for writer in writers:
            writer.result()

        for each in (*campaigns, *linked):
            each.check()
        ids = [id for each in campaigns for id in (each.party.id, *each.scouts, *each.outposts)]
        assert party_ids(server) == sorted(ids + [group.id for each in linked for group in each.groups])
        assert all(each.changes for each in linked)
        assert any(each.merges for each in campaigns)
        assert not any("Traceback" in program.log for program in programs)

    def total(of):
        return f"{sum(map(of, campaigns)):,}"

    print(
        f"\n{store_kind}: {kills} kills, {total(lambda c: len(c.answers))} acknowledged writes"
        f" ({total(lambda c: len(c.scouts))} splits, {total(lambda c: len(c.outposts))} linked splits,"
        f" {total(lambda c: c.merges)} merges, {total(lambda c: c.replays)} answered from a receipt),"
        f" {sum(each.changes for each in worlds):,} changes to a world,"
        f" {regrouped.changes:,} splits and merges undone,"
        f" {total(lambda c: c.ticks)} ticks, {total(lambda c: len(c.follower.events))} events,"
        f" {total(lambda c: len(c.receiver.deliveries))} deliveries"
    )
