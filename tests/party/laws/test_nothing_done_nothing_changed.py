"""A split followed by its merge changes nothing, however often. Nor does sending back what was read."""

from random import Random

from tests.support.parties import MEMBERS, as_new_party, do, every_pair, journey
from tests.support.table import plain
from waterskin.party import apply, merge, pack, show, split, unpack
from waterskin.party.edits import EditParty, PatchMember, PutMember
from waterskin.party.rule_fields import SETUP_FIELDS

A_DAY_AND_A_HALF = {"type": "advance", "hours": 36}


def some_parties(ruleset, kind):
    """Each has been played a little, so that it is in the middle of a day, a march and a torch."""
    for seed in range(4):
        *_, (_, _, party, _) = journey(ruleset, kind, seed, steps=6)
        yield party, Random(seed)


def some_split(party, random):
    present = [member.id for member in party.members]
    supplies = plain(show(party))["supplies"]
    shares = ["share", "share", {}]
    if "items" in supplies:
        # What is cut from an owned line is a gift, and a torch that is handed over by name is put out.
        common = [line for line in supplies["items"] if not (line["owner"] or line["lit"])]
        shares.append({"items": [{"id": line["id"], "quantity": line["quantity"] * 0.3} for line in common]})
    return {
        "members": random.sample(present, random.randint(1, len(present))),
        "supplies": random.choice(shares),
        "stay": random.random() < 0.3,
    }


def assert_same_game(party, other):
    assert plain(show(other)) == plain(show(party))
    (later, events), (other_later, other_events) = (do(each, A_DAY_AND_A_HALF) for each in (party, other))
    assert plain(other_events) == plain(events)
    assert plain(show(other_later)) == plain(show(later))


@every_pair
def test_a_split_and_its_merge_change_nothing(ruleset, kind):
    for party, random in some_parties(ruleset, kind):
        home = party
        for _ in range(3):
            away = []
            while home.members and len(away) < random.randint(1, len(MEMBERS)):
                (home, _), (new, _) = split(home, some_split(home, random), seed=5)
                away.append(unpack(pack(new)))
            for new in reversed(away):
                (home, _), _ = merge(unpack(pack(home)), new)
        assert_same_game(party, home)


@every_pair
def test_sending_back_what_was_read_changes_nothing(ruleset, kind):
    for party, _ in some_parties(ruleset, kind):
        read, whole = plain(show(party, id="a")), as_new_party(party)
        edits = [EditParty(data=read)]
        edits += [edit(id=each["id"], data=each) for each in read["members"] for edit in (PutMember, PatchMember)]
        for edit in edits:
            assert apply(party, edit) == (party, [])
        after = party
        for name in SETUP_FIELDS:
            after, events = do(after, {"type": f"set-{name}", name: whole[name]})
            assert (name, plain(events)) == (name, [])
        assert_same_game(party, after)
