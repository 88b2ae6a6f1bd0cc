"""What a forecast answers."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from waterskin.rules.input.fields import varies

Chance = Annotated[float, Meta(ge=0, le=1)]
Deaths = dict[str, Chance]
DateText = Annotated[str | None, Meta(description="Such as `3 June 1492`. Null without a calendar.")]


class SeverityOdds(Struct):
    """The chance of each severity. They add up to 1."""

    fine: Chance = 0
    mild: Chance = 0
    serious: Chance = 0
    critical: Chance = 0
    dead: Chance = 0


class MemberOdds(Struct):
    """How one member is likely to be."""

    id: str
    name: str
    alive: Annotated[Chance, Meta(description="The chance of being alive.")]
    severity: SeverityOdds


class Percentiles(Struct):
    """A figure in low, middling and high trials. Null ranks highest: it has no end, or it can't be known."""

    p10: Annotated[float | None, Meta(description="A tenth of the trials have this or less.")]
    p50: Annotated[float | None, Meta(description="The median.")]
    p90: Annotated[float | None, Meta(description="Nine tenths of the trials have this or less.")]


class ForecastDay(Struct):
    """The odds after a day of the journey."""

    day: Annotated[int, Meta(description="The party's `day` now, plus the days of the journey so far.")]
    hour: Annotated[int, Meta(description="The party's `hour` then: 24 more each day, and at last the plan's end.")]
    all_alive: Annotated[Chance, Meta(description="The chance that all who are alive now are alive then.")]
    nobody_short: Annotated[Chance, Meta(description="The chance that the supplies have failed nobody so far.")]
    members: Annotated[list[MemberOdds], Meta(description="In party order.")]
    supplies: Annotated[
        dict[str, Percentiles],
        Meta(
            description="What is left: `food_days` and `water_days` in the trials that have survivors, or 0 if none "
            "has, `fodder_days` likewise if any member grazes, the bundles of `firewood` if the party camps, and "
            "whatever else this kind counts, as `dice`."
        ),
    ]
    anybody_alive: Annotated[Chance, Meta(description="The chance of survivors, besides the people's animals.")] = 1
    arrived: Annotated[Chance | None, Meta(description="The chance of having arrived. Null without a route.")] = None
    miles_left: Annotated[Percentiles | None, Meta(description="Null without a route.")] = None
    date: DateText = None


class Arrival(Struct):
    """A moment of arriving."""

    hour: Annotated[int, Meta(description="The party's `hour` then.")]
    date: DateText


class Arrivals(Struct):
    """When early, middling and late trials arrive. Null for one that is still on the road, or if all die."""

    p10: Arrival | None
    p50: Arrival | None
    p90: Arrival | None


class MemberRisk(Struct):
    """A member who is alive now, and dies in some trials."""

    id: str
    name: str
    dies: Annotated[Chance, Meta(description="The chance of being dead at the end.")]
    deaths: Annotated[Deaths, Meta(description="That chance by its causes, the likeliest first.")]


class SkippedStep(Struct):
    """A step that some trials couldn't take. They went on without it."""

    step: Annotated[str, Meta(description="Where it stands in the plan, such as `steps[2]`.")]
    chance: Annotated[Chance, Meta(description="The share of the trials that skipped it.")]
    reason: Annotated[str, Meta(description="Why the first of them did. Plain text.")]


class Shortfall(Struct):
    """What more must be carried from the start, for nobody to go short in the share of trials that it `covers`.

    It may be more than the party can carry. `advice` has what the party could really do.
    """

    food: Annotated[int, Meta(description="Rations.")]
    water: Annotated[int, Meta(description="In `water_unit`.")]
    water_unit: Annotated[str, Meta(description="The ruleset's own measure.")]
    action: Annotated[
        Any,
        varies(
            "action-or-null", "The action that adds it. Null if nothing is lacking, or no action is sure to be enough."
        ),
    ] = None
    fodder: Annotated[int, Meta(description="Days of feed for one member who grazes.")] = 0
    firewood: Annotated[int, Meta(description="Bundles, if a night without a fire would do harm.")] = 0
    text: Annotated[
        str, Meta(description="All of it in the party's own supplies and units: `5 ration points`. Empty if nothing.")
    ] = ""
    pounds: Annotated[float | None, Meta(description="What it weighs. Null if these supplies don't say.")] = None
    fits: Annotated[
        bool | None,
        Meta(description="The party can carry it, and its containers can hold it. Null if no load is sure to do."),
    ] = None
    all_alive: Annotated[
        Chance | None,
        Meta(description="The chance that all live to the end with it, for rationing and weather can still kill."),
    ] = None
    covers: Annotated[Chance, Meta(description="The share of trials that it is for, as the request asked.")] = 1


class ExpectedEncounters(Struct):
    """How many encounters the whole journey brings."""

    mean: float
    p10: Annotated[int, Meta(description="A tenth of the trials have this many or fewer.")]
    p50: int
    p90: int
    text: Annotated[str, Meta(description="Such as `Expect about 7 encounters: most journeys have 4 to 11.`")]


class Advice(Struct):
    """Something that the party could do now. Its odds come from other trials than those that found it."""

    text: Annotated[str, Meta(description="Such as `Carry another 8 rations and 44 gallons of water.` Plain text.")]
    steps: Annotated[
        list[Annotated[Any, varies("action", "Any action but a batch.")]],
        Meta(description="The actions that do it. Send them in one `batch`, to the party as it stands now."),
    ]
    all_alive: Annotated[Chance, Meta(description="The chance that all of today's living members live to the end.")]
    nobody_short: Annotated[Chance, Meta(description="The chance that the supplies fail none of today's members.")]
    enough: Annotated[bool, Meta(description="With it, going short is too rare to count as `trouble`.")]


class Odds(Struct):
    """The odds of a journey, day by day."""

    trials: Annotated[int, Meta(description="How many times it was played.")]
    seed: Annotated[int, Meta(description="The forecast's own seed, never the party's. Send it to get this again.")]
    days: Annotated[list[ForecastDay], Meta(description="One for each day.")]
    skipped: Annotated[list[SkippedStep], Meta(description="Steps that turned out to be impossible.")]
    arrival_days: Annotated[
        Percentiles | None,
        Meta(
            description="Whole days until it arrives, leaving out trials in which all die first. Null without a route."
        ),
    ] = None
    arrival: Annotated[Arrivals | None, Meta(description="The same, as hours and dates.")] = None
    deaths: Annotated[Deaths, Meta(description="The chance of at least one death, by cause, the likeliest first.")] = {}
    at_risk: Annotated[list[MemberRisk], Meta(description="The likeliest to die first.")] = []
    warnings: Annotated[list[str], Meta(description="Sentences on what the odds leave out. Plain text.")] = []
    encounters: Annotated[ExpectedEncounters | None, Meta(description="Null without checks, and for players.")] = None
    none_left: Annotated[
        Chance | None, Meta(description="The chance of ending without any supply dice. Null for other supplies.")
    ] = None


class Forecast(Odds, kw_only=True):
    """The odds of a journey, day by day, and what to do if they are bad."""

    shortfall: Shortfall
    trouble: Annotated[
        str | None,
        Meta(
            description="What goes wrong and why, in plain text, ending with a word if nothing that was tried helps. "
            "Null if, nine times in ten, nobody dies or goes short."
        ),
    ]
    advice: Annotated[
        list[Advice],
        Meta(
            description="Up to three, the best first. Empty if there is no `trouble`, if nothing helps, or on request."
        ),
    ]
