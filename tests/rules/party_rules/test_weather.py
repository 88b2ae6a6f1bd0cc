import pytest

from tests.support.table import Table, calculate, plain
from waterskin.party import apply, export_party, forecast, import_party, pack, read_action, show, split, unpack
from waterskin.party.secrets import event_for_players, party_for_players
from waterskin.rules.refusal import NotAllowed

STEADY = {"high_f": 100, "low_f": 70, "spread_f": 0, "wet_days": 0}
FED = {"food_at_hand": True, "water_at_hand": True}


def under(climate, **body):
    return Table("none", {}, conditions=FED, weather={"climate": climate}, **body)


def today(table):
    return table.view["weather"]["today"]


def coming(table, days):
    """Today's weather, and that of the days after it."""
    seen = []
    for _ in range(days):
        seen.append(today(table))
        table.advance(1)
    return seen


def test_the_high_holds_from_8_to_20_and_the_sun_shines_only_then():
    table = under(STEADY)
    table.do("pin-weather", sky="clear")
    for hour in range(24):
        view = table.view
        expected = (100, "fierce") if 8 <= hour < 20 else (70, "none")
        assert (view["conditions"]["temperature_f"], view["conditions"]["sun"]) == expected
        assert view["condition_sources"]["temperature_f"] == "weather"
        table.advance(hours=1)


def test_each_midnight_tells_the_coming_days_weather_once():
    table = under(STEADY | {"wind_mph": 0}, calendar={"start": {"month": 6, "day": 1}}, units="metric")
    table.advance(3)
    told = table.told("weather.changed")
    assert [(event["hour"], event["data"]["day"]) for event in told] == [(24, 2), (48, 3), (72, 4)]
    assert told[-1]["text"].startswith("Weather for day 4: ")
    assert told[-1]["text"].endswith(", 38 °C by day and 21 °C by night.")
    assert told[0]["text"].endswith(table.told("day.ended")[1]["data"]["weather"].lower().replace("°c", "°C"))


def test_a_party_has_the_calculators_days_from_the_first_of_april():
    table = Table("none", weather={"climate": "steppe", "seed": 5})
    assert coming(table, 20) == calculate("weather", "days", climate="steppe", days=20, day_of_year=91, seed=5)["days"]


def test_the_future_is_the_same_by_hours_and_after_storing_or_exporting():
    whole, cut = under("alpine"), under("alpine")
    whole.advance(7)
    for _ in range(24):
        cut.advance(hours=7)
        cut.party = unpack(pack(cut.party))
    assert cut.view == whole.view
    cut.party = import_party(plain(export_party(cut.party)))
    assert coming(cut, 5) == coming(whole, 5)


def test_the_seed_follows_from_the_partys_without_being_it():
    seeds = [under("steppe", seed=seed).view["weather"]["seed"] for seed in (1, 1, 2)]
    assert seeds[0] == seeds[1] != seeds[2]
    assert 1 not in seeds


def test_a_pin_fixes_its_own_day_and_rerolls_no_other():
    free, pinned = under("continental"), under("continental")
    pinned.do("pin-weather", day=3, high_c=45, rain_mm=25.4, wind="storm")
    rolled, fixed = coming(free, 6), coming(pinned, 6)
    assert [fixed[2][name] for name in ("high_f", "low_f", "rain_in", "wind")] == [113, rolled[2]["low_f"], 1, "storm"]
    assert fixed[:2] + fixed[3:] == rolled[:2] + rolled[3:]
    assert pinned.view["weather"]["pins"] == []


def test_pins_for_today_add_up_at_once_and_an_empty_one_frees_the_day():
    table = under(STEADY)
    rolled = today(table)
    table.do("pin-weather", low_f=50)
    table.do("pin-weather", rain_in=0.5)
    assert (table.view["conditions"]["temperature_f"], table.view["conditions"]["rain_in"]) == (50, 0.5)
    table.do("pin-weather")
    assert today(table) == rolled


@pytest.mark.parametrize(
    ("pin", "expected"),
    [
        ({"high_f": 40}, {"high_f": 40, "low_f": 10}),
        ({"low_f": 110}, {"high_f": 140, "low_f": 110}),
        ({"high_f": 20, "rain_in": 0.3, "wind": "calm"}, {"sky": "snow"}),
        ({"sky": "Blizzard"}, {"sky": "blizzard", "high_f": 20, "wind": "gale", "rain_in": 0.8}),
        ({"sky": "snow", "low_f": 30}, {"sky": "snow", "high_f": 38, "low_f": 30}),
    ],
)
def test_what_was_rolled_gives_way_to_a_pin(pin, expected):
    table = under(STEADY)
    table.do("pin-weather", **pin)
    assert expected.items() <= today(table).items()


@pytest.mark.parametrize(
    ("pin", "complaint"),
    [
        ({"day": 1, "sky": "fog"}, "day 1 is over. Today is day 2"),
        ({"high_f": 40, "low_f": 50}, "the low is above the high"),
        ({"sky": "snow", "high_f": 70}, "too warm for snow"),
        ({"sky": "rain", "high_f": 10}, "too cold for rain"),
        ({"sky": "clear", "rain_in": 1}, "gives no rain"),
        ({"sky": "blizzard", "wind": "calm"}, "needs a gale"),
    ],
)
def test_an_impossible_pin_is_refused(pin, complaint):
    table = under(STEADY)
    table.advance(1)
    with pytest.raises(NotAllowed, match=complaint):
        table.do("pin-weather", **pin)


def test_a_pin_needs_weather():
    with pytest.raises(NotAllowed, match="no weather to pin"):
        Table("none").do("pin-weather", sky="fog")


def test_weather_needs_a_climate():
    with pytest.raises(NotAllowed, match="no weather yet"):
        Table("none").do("set-weather", weather={"wetter": 2})


def test_players_learn_neither_the_seed_nor_the_pins():
    table = under("steppe")
    party, (event,) = apply(table.party, read_action(table.party, {"type": "pin-weather", "day": 2, "high_f": 133}))
    assert "133" in event.text
    assert (event_for_players(event).text, event_for_players(event).data) == ("", {})
    assert plain(show(party, viewer="player"))["weather"].keys() == {"climate", "warmer_f", "wetter", "today"}
    known = plain(show(party_for_players(party)))["weather"]
    assert (known["pins"], known["today"]) == ([], today(table))
    assert known["seed"] != table.view["weather"]["seed"]


def test_a_new_climate_remakes_today_and_keeps_the_seed_and_the_pins():
    table = under("tundra")
    table.do("pin-weather", humidity=5)
    seed = table.view["weather"]["seed"]
    table.do("set-weather", weather={"climate": STEADY})
    assert (today(table)["high_f"], today(table)["humidity"], table.view["weather"]["seed"]) == (100, 5, seed)
    assert table.do("set-weather", weather=table.view["weather"]) == []


@pytest.mark.parametrize(
    ("before", "patch", "after"),
    [
        (STEADY, {"high_c": 30}, {"high_c": 30, "low_f": 70, "spread_f": 0, "wet_days": 0}),
        (STEADY, {"wet_days": None}, {"high_f": 100, "low_f": 70, "spread_f": 0}),
        (STEADY, "desert", "desert"),
        ("desert", {"wetter": 2}, {"preset": "desert", "wetter": 2}),
        ("desert", STEADY, STEADY),
    ],
)
def test_a_climates_figures_merge(before, patch, after):
    table = under(before)
    table.do("set-weather", weather={"climate": patch})
    assert table.view["weather"]["climate"] == after


def test_a_change_of_date_takes_todays_weather_with_it():
    table = under("tundra", calendar={"start": {"month": 7, "day": 15}})
    assert today(table)["high_f"] > 25
    events = table.do("set-calendar", calendar={"start": {"month": 1}})
    assert today(table)["high_f"] < 25
    assert [event["type"] for event in events] == ["calendar.changed", "weather.changed"]


def test_turning_it_off_brings_back_the_partys_own_conditions():
    table = under(STEADY)
    table.do("set-weather", weather=None)
    assert (table.view["weather"], table.view["conditions"]["temperature_f"]) == (None, 65)


def test_a_legs_climate_takes_over_at_midnight_and_a_first_legs_at_once():
    cool, cold = STEADY | {"high_f": 80}, STEADY | {"high_f": 10, "low_f": 0}
    legs = [{"miles": 12, "climate": cool}, {"miles": 24, "climate": cold}, {}]
    table = under(STEADY, route={"legs": legs})
    assert today(table)["high_f"] == 80
    table.advance(hours=14)
    table.do("pin-weather", humidity=5)
    assert (table.view["route"]["leg"], today(table)["high_f"]) == (1, 80)
    table.advance(hours=10)
    assert [day["high_f"] for day in coming(table, 2)] == [10, 100]


def test_players_do_not_see_an_order_that_pins_the_weather():
    table = under(STEADY, routine=[{"every_days": 7, "do": {"type": "pin-weather", "sky": "fog"}}])
    assert show(table.party, viewer="player").routine is None


def test_both_groups_of_a_split_have_one_sky():
    table, leavers = Table("none", {}, {}, conditions=FED, weather={"climate": "alpine"}), Table("none")
    (table.party, _), (leavers.party, _) = split(table.party, {"members": ["b"]}, seed=9)
    assert coming(leavers, 5) == coming(table, 5)


def test_a_forecast_starts_from_todays_weather_and_draws_the_rest_afresh():
    water = [{"item": "water", "quantity": 2, "unit": "gallon"}]
    weather = {"climate": {"high_f": 90, "low_f": 60, "spread_f": 10}}
    table = Table("dnd5e-2014", {"con": 10}, items=water, conditions={"food_at_hand": True}, weather=weather)
    table.do("pin-weather", high_f=80)
    first, second = forecast(table.party, {"days": 2, "trials": 100}, seed=1).days
    # Today takes one gallon. The other is enough for tomorrow only if that isn't a hot day.
    assert first.nobody_short == 1
    assert 0 < second.nobody_short < 1
