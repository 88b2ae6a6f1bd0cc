"""What becomes of a party that an earlier release stored."""

import json
from pathlib import Path

import pytest

from tests.support.parties import do
from tests.support.table import plain
from waterskin.party import EditParty, apply, import_party, pack, show, unpack
from waterskin.rules.party_rules.calendar_months import TUZYN

STORED = Path(__file__).parents[1] / "stored"
A_DAY = {"type": "advance", "days": 1}
FIRST_FROST_DICE = {"calm": 2, "breeze": 3, "windy": 4, "gale": 5, "storm": 6}


def stored(format, ruleset, **options):
    party = json.loads((STORED / f"format-{format}" / f"{ruleset}.stock.export.json").read_bytes())["party"]
    # Without lines, since those have notices of their own.
    supplies = party["supplies"] | {"lines": []}
    return import_party(party | {"options": party["options"] | options, "supplies": supplies})


def notices(events):
    return [event.text for event in events if event.data.get("upgraded")]


@pytest.mark.parametrize(
    ("ruleset", "kept"),
    [
        ("pf2e", {"extreme_weather": False}),
        ("lur-asko", {"settled_provides": False, "no_sleep_cold_f": None}),
        ("dnd5e-2014", {"foraged_keeps_days": None, "extreme_weather": False}),
        ("dnd5e-2024", {"foraged_keeps_days": None}),
    ],
)
def test_a_party_of_format_1_plays_on_without_the_rules_that_were_added(ruleset, kept):
    assert kept.items() <= plain(stored(1, ruleset).options).items()


@pytest.mark.parametrize("ruleset", ["dnd4e", "pf2e", "lur-asko", "harn"])
@pytest.mark.parametrize(("format", "options"), [(1, {}), (2, {"short_days": "whole"})])
def test_short_days_become_pro_rata_and_the_next_change_tells_it_once(ruleset, format, options):
    party = stored(format, ruleset, **options)
    assert party.options.short_days == "pro-rata"
    party, first = do(unpack(pack(party)), A_DAY)
    assert "share that was lacking" in notices(first[:1])[0]
    assert len(notices(first)) == 1
    assert not notices(do(unpack(pack(party)), A_DAY)[1])


def test_an_option_that_is_chosen_again_stays():
    party, _ = apply(stored(1, "dnd4e"), EditParty({"options": {"short_days": "whole"}}))
    assert unpack(pack(party)).options.short_days == "whole"


@pytest.mark.parametrize("ruleset", ["harn", "dnd4e", "dnd5e-2014"])
def test_nothing_is_told_where_nothing_was_mended(ruleset):
    assert not notices(do(stored(2, ruleset), A_DAY)[1])


def test_the_first_figures_for_frost_and_sun_become_the_present_ones():
    options = plain(stored(1, "harn").options)
    assert options["frost_dice"] == FIRST_FROST_DICE | {"breeze": 2, "windy": 3}
    assert (options["frost_step_f"], options["shelter_warms"], options["sun_off_each_die"]) == (25, True, 2)


def test_figures_that_a_game_master_chose_stay():
    own = {"frost_dice": FIRST_FROST_DICE | {"calm": 3}, "frost_step_f": 40, "sun_off_each_die": 1}
    assert own.items() <= plain(stored(2, "harn", **own).options).items()


def with_calendar(days, start):
    party = json.loads((STORED / "format-2" / "none.stock.export.json").read_bytes())["party"]
    (calendar,) = (rule for rule in party["party_rules"] if "calendar" in rule.values())
    calendar["setup"] |= {"months": [{"name": name, "days": each} for name, each in days.items()], "start": start}
    return import_party(party)


def test_a_stored_calendar_keeps_its_days_and_numbers():
    party = with_calendar({"Yule": 1, "February": 28, "March": 99}, {"year": 4, "month": 2, "day": 28})
    view = plain(show(party))
    assert (view["date"]["month"], view["date"]["text"]) == (3, f"{view['day']} March 4")


def test_a_stored_calendar_of_harn_is_told_of_its_seasons():
    party = with_calendar({month.name: 30 for month in TUZYN.months}, {"year": 720, "month": 1, "day": 1})
    assert "begins in spring" in " ".join(party.untold)
