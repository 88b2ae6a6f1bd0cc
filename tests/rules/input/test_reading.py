import doctest

import pytest

import waterskin.party
from tests.support.table import Table, plain
from waterskin.party import EditParty, PatchMember, PutMember, RemoveMember, export_party, import_party, read_party
from waterskin.party.state import FORMAT
from waterskin.rules.refusal import Invalid, Missing, NotAllowed

CLEAN = {
    "name": "Salt Road",
    "ruleset": "dragon107",
    "supplies": {"kind": "stock", "sharing": "in-order", "items": [{"item": "ration", "quantity": 2.5}]},
    "conditions": {"activity": "hard", "exposed": True},
    "members": [{"name": "Ayla", "stats": {"con": 12, "creature": "half-orc"}}],
}


def test_the_example_in_the_packages_docstring_runs():
    assert doctest.testmod(waterskin.party) == (0, 3)


def test_input_as_people_type_it_gives_the_same_party():
    typed = {
        "Name": "Salt Road",
        "ruleset": "Dragon107",
        "supplies": {"Kind": "STOCK", "sharing": "In order", "items": [{"item": "Rations", "quantity": " 2.5"}]},
        "conditions": {"activity": " Hard", "exposed": "true"},
        "members": [{"name": "Ayla", "stats": {"CON": 12.0, "creature": "Half Orc"}}],
    }
    assert read_party(typed, 1) == read_party(CLEAN, 1)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"members": [{"name": "A", "stats": {"con": 12, "strr": 3}}]}, r"`members\[0\].stats.strr`.*mean `str`"),
        ({"members": [{"name": "A", "stats": {"str": 3}}]}, r"`members\[0\].stats`: `con` is required"),
        ({"members": [{"name": "A", "stats": {"con": 12, "CON": 9}}]}, "given twice"),
        ({"members": [{"stats": {"con": 12}}]}, r"`members\[0\].name`: this field is required"),
        ({"members": [{"id": "a b", "name": "A"}]}, r"`members\[0\].id`: use only letters"),
        ({"conditions": {"wind": "hurricane"}}, "`conditions.wind`.*breeze, calm, gale, storm or windy"),
        ({"conditions": {"humidity": "nan"}}, "`conditions.humidity`"),
        ({"conditions": {"humidity": 10**400}}, "`conditions.humidity`"),
        ({"conditions": {"temperature_f": 50, "temperature_c": 10}}, "not both"),
        ({"supplies": {"items": [{"item": "ration", "quantity": "1,500"}]}}, r"`supplies.items\[0\].quantity`"),
        ({"ruleset": "dragon"}, "`ruleset`.*mean `dragon107`"),
        ({"name": "x" * 201}, "`name`"),
    ],
)
def test_bad_input_names_the_field(change, words):
    with pytest.raises(Invalid, match=words):
        read_party(CLEAN | change, 1)


def test_namesakes_are_numbered_in_order():
    table = Table("none", items=[{"item": "water", "quantity": 1}] * 40)
    assert [line["id"] for line in table.supplies["items"]] == ["water", *(f"water-{n}" for n in range(2, 41))]


def test_an_action_of_other_rules_is_refused_with_those_that_the_party_has():
    with pytest.raises(NotAllowed, match=r"no action `resist-water`\. It has: advance"):
        Table("none", {}).do("resist-water", member="a")
    with pytest.raises(Invalid, match="mean `advance`"):
        Table("none", {}).do("advanse")
    with pytest.raises(Invalid, match=r"mean `member\.died`"):
        Table("none", {}).advance(1, stop_on=["member.dead"])


def test_changing_stats_keeps_the_status():
    table = Table("dragon107", {"con": 12, "str": 15})
    table.advance(3)
    table.play(PatchMember("a", {"stats": {"CON": 14}, "needs": {"food": 2}}))
    assert (table.member()["stats"]["con"], table.member()["stats"]["str"]) == (14, 15)
    table.play(PutMember("a", {"name": "Ayla", "stats": {"con": 9}}))
    assert (table.member()["stats"]["str"], table.member()["needs"]["food"]) == (10, 1)
    assert table.status()["thirst_phase"] == 2


def test_sending_back_what_was_read_changes_nothing():
    table = Table("dragon107", {"con": 12})
    table.do("set-conditions", member="a", conditions={"activity": "rest"}, for_hours=50)
    table.advance(1)
    before = table.party
    for edit in (PutMember("a", table.member()), PatchMember("a", table.member()), EditParty(table.view)):
        assert table.play(edit) == []
        assert table.party == before
    with pytest.raises(NotAllowed, match="`set-conditions`"):
        table.play(EditParty({"conditions": {"wind": "gale"}}))


def test_options_are_stored_whole_and_null_restores_a_default():
    table = Table("dragon107", options={"enough": 1, "cold_below_f": 40})
    table.play(EditParty({"options": {"enough": None}}))
    assert plain(table.party)["options"] == {
        "enough": 0.95,
        "cold_below_f": 40,
        "ration_lb": 2,
        "rations_per_cubic_foot": 3,
    }


def test_a_member_who_leaves_leaves_their_food_behind():
    table = Table("none", {}, {}, items=[{"item": "ration", "quantity": 4, "owner": "a"}])
    table.play(RemoveMember("a"))
    assert (table.supplies["items"][0]["owner"], table.supplies["food_days"]) == (None, 4)
    with pytest.raises(Missing):
        table.play(RemoveMember("a"))


@pytest.mark.parametrize(
    "damage",
    [
        {"hour": -1},
        {"members": [{"id": "a"}]},
        {"conditions": {"lasting": {"activity": "dancing"}}},
        {"conditions": {"passing": [{"until_hour": 0, "conditions": {"wind": "gale"}}]}},
    ],
)
def test_a_damaged_export_is_refused(damage):
    with pytest.raises(Invalid, match="isn't a party as Waterskin exports it"):
        import_party(export_party(read_party(CLEAN, 1)) | damage)


def test_an_export_from_a_newer_release_says_so():
    with pytest.raises(NotAllowed, match="newer release"):
        import_party(export_party(read_party(CLEAN, 1)) | {"format": FORMAT + 1})
