"""Linked groups share one world."""

import json
from contextlib import suppress
from random import Random

import pytest

from tests.support.world import Party, World
from waterskin.rules.refusal import Invalid, NotAllowed
from waterskin.service.core.world_draft import key_of
from waterskin.service.parties.listing import PartySearch
from waterskin.service.record import existing_record
from waterskin.store.base import Write

pytestmark = pytest.mark.anyio

MEMBERS = [{"id": name.lower(), "name": name} for name in ("Ayla", "Bren", "Cade", "Dara")]
ENCOUNTERS = {"tables": [{"name": "Wilds", "dice": "1", "rows": [{"from": 1, "text": "Wolves"}]}]}


def atlas(*places):
    return {"places": [{"name": name, "land": "town"} for name in places]}


@pytest.fixture
def world(store):
    return World(store)


@pytest.fixture
async def groups(world):
    home = await world.party(members=MEMBERS, weather={"climate": "continental"}, atlas=atlas("Port"))
    return home, await home.link("bren"), await home.link("cade")


async def each(groups, look):
    return [look(await group.read()) for group in groups]


def pins(party):
    return [pin["day"] for pin in party["weather"]["pins"]]


def warmth(party):
    return party["weather"]["warmer_f"]


def places(party):
    return party["atlas"]["place_names"]


async def test_a_change_to_the_world_waits_behind_an_encounter_in_its_batch(groups):
    home = groups[0]
    await home.act("set-encounters", encounters={"checks": [{"at": [9], "dice": "1d6", "at_least": 1}]})
    steps = [{"type": "advance", "days": 1}, {"type": "set-weather", "weather": {"warmer_f": 9}}]
    await home.act("batch", actions=steps)
    assert await each(groups, warmth) == [0] * 3
    await home.act("batch", actions=(await home.read())["interrupted"]["resume"]["actions"])
    assert await each(groups, warmth) == [9] * 3


async def test_a_change_through_any_group_holds_for_all(groups):
    home, scouts, rear = groups
    await scouts.act("set-calendar", calendar={"start": {"year": 1492, "month": 6, "day": 1}})
    await rear.act("set-atlas", atlas=atlas("Port", "Keep"))
    steps = [{"type": "set-weather", "weather": {"warmer_f": 9}}, {"type": "set-encounters", "encounters": ENCOUNTERS}]
    await home.act("batch", actions=steps)
    shared = await each(groups, lambda p: (p["date"]["text"], places(p), warmth(p), p["encounters"]["table_names"]))
    assert shared == [("1 June 1492", ["Port", "Keep"], 9, ["Wilds"])] * 3
    for name in ("calendar", "atlas", "weather", "encounters"):
        await scouts.act(f"set-{name}", **{name: None})
        assert await each(groups, lambda party, name=name: party[name]) == [None] * 3


async def test_a_pin_goes_by_the_games_day(groups):
    home, scouts, rear = groups
    await scouts.act("advance", days=2)
    await rear.act("advance", days=3)
    before = await rear.read()
    await home.act("pin-weather", day=3, high_f=111)
    assert await each(groups, pins) == [[3], [3], []]
    assert await rear.read() == before
    await home.act("advance", days=2)
    assert await each([home, scouts], lambda party: party["weather"]["today"]["high_f"]) == [111, 111]


async def test_an_order_changes_only_its_own_group(groups):
    home, scouts, _ = groups
    await scouts.act("set-routine", routine=[{"at": 6, "do": {"type": "set-weather", "weather": {"warmer_f": 20}}}])
    await scouts.act(
        "batch", actions=[{"type": "advance", "days": 1}, {"type": "set-weather", "weather": {"wetter": 2}}]
    )
    await home.act("set-weather", weather={"wetter": 3})
    assert await each(groups, lambda party: (warmth(party), party["weather"]["wetter"])) == [(0, 3), (20, 3), (0, 3)]


async def test_those_at_an_inn_stay_out_of_the_weather_but_can_pin_it(groups):
    home = groups[0]
    inn, seed = await home.link("dara", conditions={"temperature_f": 65}), (await home.read())["weather"]["seed"]
    await home.act("set-weather", weather=None)
    await home.undo()
    await inn.act("pin-weather", day=5, sky="blizzard")
    assert (await each(groups, pins), (await inn.read())["weather"]) == ([[5]] * 3, None)
    await inn.act("set-weather", weather={})
    assert await each([*groups, inn], lambda party: (party["weather"]["seed"], pins(party))) == [(seed, [5])] * 4


async def test_undo_takes_back_only_the_worlds_latest_change_through_the_group_that_made_it(groups):
    home, scouts, rear = groups
    await rear.act("advance", days=1)
    await home.act("set-atlas", atlas=atlas("Keep"))
    await scouts.act("set-weather", weather={"warmer_f": 9})
    version = (await rear.read())["version"]
    undone = (await rear.undo())["party"]
    assert (undone["hour"], places(undone), warmth(undone), undone["version"]) == (0, ["Keep"], 9, version + 1)
    await scouts.undo()
    assert await each(groups, lambda party: (places(party), warmth(party))) == [(["Keep"], 0)] * 3
    await home.undo()
    assert await each(groups, places) == [["Port"]] * 3


async def test_a_change_that_another_has_followed_outlasts_its_undo(groups):
    home, scouts, _ = groups
    await home.act("advance", days=1)
    await home.act("set-weather", weather={"warmer_f": 9})
    await scouts.act("pin-weather", day=9, sky="fog")
    assert [event["type"] for event in (await home.undo())["events"]] == ["party.undone", "world.kept"]
    await scouts.undo()
    await home.undo()
    assert await each(groups, lambda party: (party["hour"], warmth(party), pins(party))) == [(0, 9, [])] * 3


async def test_undo_reaches_changes_from_before_the_first_split(world):
    home = await world.party(members=MEMBERS, atlas=atlas("Port"))
    await home.act("set-atlas", atlas=atlas("Keep"))
    scouts = await home.link("bren")
    await home.undo()
    again = World(world.store)  # It has no attachment in its cache.
    await Party(again, home.id).undo()
    assert await each([Party(World(world.store), each.id) for each in (home, scouts)], places) == [["Port"]] * 2


async def test_an_atlas_is_stored_once_and_lasts_as_long_as_any_group(world, groups):
    home, scouts, rear = groups
    record = existing_record(await world.store.load(home.id))
    holders, (key,) = [key_of(record.world), home.id, scouts.id, rear.id], record.attachments
    assert [bool(await world.store.attachment(each, key)) for each in holders] == [True, False, False, False]
    for group in (home, scouts):
        await world.service.parties.remove(group.id, world.call())
    assert places(await Party(World(world.store), rear.id).read()) == ["Port"]
    await world.service.parties.remove(rear.id, world.call())
    assert ((await world.store.load(holders[0])).record, await world.store.attachment(holders[0], key)) == (None, None)


async def test_an_atlas_that_newcomers_bring_is_everybodys(world):
    home = await world.party(members=MEMBERS[:2])
    scouts = await home.link("bren")
    await scouts.merge(await world.party(members=MEMBERS[2:], atlas=atlas("Keep")))
    assert await each([Party(World(world.store), each.id) for each in (home, scouts)], places) == [["Keep"]] * 2


async def test_newcomers_to_an_inn_replace_nothing_in_the_world(world, groups):
    home = groups[0]
    inn = await home.link("dara", conditions={"temperature_f": 70})
    await home.act("pin-weather", day=5, sky="fog")
    await inn.merge(await world.party(members=[{"name": "Edda"}], weather={"climate": "continental", "warmer_f": 9}))
    assert await each([*groups, inn], lambda party: (warmth(party), pins(party))) == [(0, [5])] * 4


@pytest.mark.parametrize("seed", [0, 2])
async def test_whatever_is_done_and_undone_the_groups_agree(world, groups, seed):
    random, groups = Random(seed), list(groups)

    def shared(party):
        weather = party["weather"] and (warmth(party), party["weather"]["seed"], pins(party))
        return party["calendar"], weather, party["atlas"], party["encounters"]

    for step in range(50):
        group, other = random.sample(groups, 2)
        settings = {
            "calendar": {"start": {"year": 1 + step}},
            "weather": {"climate": "continental", "warmer_f": step % 9},
            "atlas": atlas(f"Place {step}"),
            "encounters": {"tables": [ENCOUNTERS["tables"][0] | {"name": f"Table {step}"}]},
        }
        name, members = random.choice([*settings]), [each["id"] for each in (await group.read())["members"]]
        with suppress(NotAllowed):
            match random.choice(["set", "set", "off", "pin", "advance", "undo", "undo", "undo", "split", "merge"]):
                case "set" | "off" as kind:
                    await group.act(f"set-{name}", **{name: settings[name] if kind == "set" else None})
                case "pin":
                    await group.act("pin-weather", day=random.randint(90, 93), sky=random.choice(["fog", None]))
                case "advance":
                    await group.act("advance", days=1)
                case "undo":
                    await group.undo()
                case "split" if members:
                    groups.append(await group.link(members[0]))
                case "merge":
                    await group.merge(other, clocks="ignore")
        uncached = World(world.store)
        first, *rest = await each([Party(uncached, each.id) for each in groups], shared)
        assert rest == [first] * len(rest), step


async def test_a_damaged_world_stops_no_day_and_can_be_replaced(world, groups):
    home, scouts, _ = groups
    key = key_of(existing_record(await world.store.load(home.id)).world)
    await world.store.commit([Write(key, (await world.store.load(key)).revision, b"{")])
    await scouts.act("advance", days=1)
    with pytest.raises(NotAllowed, match="share-world"):
        await home.act("pin-weather", day=5, sky="fog")
    await world.service.parties.share_world(home.id, world.call())
    await home.act("pin-weather", day=5, sky="fog")
    again = [Party(World(world.store), each.id) for each in groups]
    assert await each(again, lambda party: (pins(party), places(party))) == [([5], ["Port"])] * 3


async def test_a_damaged_group_holds_up_no_change_and_is_not_left_out_of_an_export_unseen(world, groups):
    home, scouts, rear = groups
    await world.store.commit([Write(rear.id, (await world.store.load(rear.id)).revision, b"{")])
    await home.act("pin-weather", day=5, sky="fog")
    assert pins(await scouts.read()) == [5]
    with pytest.raises(NotAllowed, match="Another group is damaged"):
        await world.service.transfer.export(home.id, world.call(), campaign=True)
    await world.service.parties.remove(rear.id, world.call())
    export = await world.service.transfer.export(home.id, world.call(), campaign=True)
    assert len(json.loads(export.body)["linked"]) == 1


async def test_a_campaigns_export_imports_as_one_campaign(world, groups):
    home, scouts, rear = groups
    await rear.act("advance", days=2)
    await home.set_schedule(every_seconds=60, whole_campaign=True)
    export = (await world.service.transfer.export(scouts.id, world.call(), campaign=True)).body
    assert export.count(b'\\"Port\\"') == 1
    created = json.loads((await world.service.transfer.import_party(world.call(json.loads(export)))).body)
    listed = await world.service.listing.linked(created["party"]["id"], world.call(), PartySearch())
    copies = [Party(World(world.store), each.id) for each in listed.data]
    for copy, original in zip(copies, (scouts, home, rear), strict=True):
        assert await copy.read() == await original.read() | {"id": copy.id, "version": 1}
        assert await copy.journal() == await original.journal()
    await copies[2].act("pin-weather", day=5, sky="fog")
    await copies[1].set_schedule(every_seconds=60)
    assert [(await copy.schedule()).paused for copy in copies] == [False] * 3
    assert await each([*copies, home], pins) == [[5], [5], [5], []]


async def test_an_import_leaves_out_skipped_groups_though_the_first_holds_the_atlas(world, groups):
    home, scouts, rear = groups
    file = json.loads((await world.service.transfer.export(home.id, world.call(), campaign=True)).body)
    for group, kept in ((file, [scouts, rear]), (file["linked"][0], [rear])):
        group["skip"] = True
        created = json.loads((await world.service.transfer.import_party(world.call(file))).body)
        listed = await world.service.listing.linked(created["party"]["id"], world.call(), PartySearch())
        for copy, original in zip(listed.data, kept, strict=True):
            assert await Party(World(world.store), copy.id).read() == await original.read() | {
                "id": copy.id,
                "version": 1,
            }
    file["linked"][1]["skip"] = True
    with pytest.raises(Invalid, match="nothing to import"):
        await world.service.transfer.import_party(world.call(file))


async def test_a_character_is_found_without_reading_other_parties(world, monkeypatch):
    async def found(external_id):
        return [each.id for each in (await world.service.listing.search(PartySearch(external_id=external_id))).data]

    home = await world.party(members=[MEMBERS[0], MEMBERS[1] | {"external_id": 'Actor."7"'}])
    other = await world.party(members=[MEMBERS[0] | {"external_id": "Actor.8"}])
    assert await found('Actor."7"') == [home.id]
    scouts, load, loaded = await home.link("bren"), world.store.load, []
    monkeypatch.setattr(world.store, "load", lambda id, *receipt: loaded.append(id) or load(id, *receipt))
    assert await found('Actor."7"') == [scouts.id]
    assert {home.id, other.id}.isdisjoint(loaded)
    await home.undo()
    assert await found('Actor."7"') == [home.id]
