# Written by scripts/generate from openapi/openapi.json. Don't edit it.

from typing import Any, Literal, NotRequired, Optional, TypeAlias, TypedDict, Union


class AddPoints(TypedDict):
    type: Literal["add-points"]
    points: int
    reason: NotRequired[str | None]


class Advance(TypedDict):
    type: Literal["advance"]
    rolls: NotRequired[list[int | None]]
    table_dice: NotRequired[bool]
    play_through: NotRequired[bool]
    days: NotRequired[int]
    hours: NotRequired[int]
    to_hour: NotRequired[int]
    stop_on: NotRequired[list[str]]


class AdvanceBody(TypedDict):
    type: NotRequired[Literal["advance"]]
    rolls: NotRequired[list[int | None]]
    table_dice: NotRequired[bool]
    play_through: NotRequired[bool]
    days: NotRequired[int]
    hours: NotRequired[int]
    to_hour: NotRequired[int]
    stop_on: NotRequired[list[str]]


class Afflict(TypedDict):
    type: Literal["afflict"]
    member: str
    name: str
    days: NotRequired[float | None]


class AfflictionView(TypedDict):
    name: str
    until_hour: int | None
    lasts: str


class Arrival(TypedDict):
    hour: int
    date: str | None


class Arrivals(TypedDict):
    p10: Arrival | None
    p50: Arrival | None
    p90: Arrival | None


class AtlasView(TypedDict):
    hash: str
    region_names: list[str]
    place_names: list[str]


class AttemptView(TypedDict):
    at: str
    status: int | None
    error: str | None


class AutoCheck(TypedDict):
    type: Literal["auto-check"]
    every_days: NotRequired[int | None]
    difficulty: NotRequired[int | None]
    modifiers: NotRequired[list[Literal["create-water", "create-food-and-water", "water-find", "survival"]]]


class BookkeepingEffects(TypedDict):
    pass


class BookkeepingOptions(TypedDict):
    enough: NotRequired[float]
    ration_lb: NotRequired[float]
    water_gallons: NotRequired[float]


class BookkeepingOptionsPatch(TypedDict):
    enough: NotRequired[float | None]
    ration_lb: NotRequired[float | None]
    water_gallons: NotRequired[float | None]


class BookkeepingStats(TypedDict):
    pass


class BookkeepingStatsPatch(TypedDict):
    pass


class BookkeepingStatus(TypedDict):
    days_without_food: NotRequired[int]
    days_without_water: NotRequired[int]


class BookkeepingStatusPatch(TypedDict):
    days_without_food: NotRequired[int | None]
    days_without_water: NotRequired[int | None]


class BuyPoints(TypedDict):
    type: Literal["buy-points"]
    points: int


class BuySupplies(TypedDict):
    type: Literal["buy-supplies"]
    dice: int


class CampSetup(TypedDict):
    fire: NotRequired[Literal["auto", "always", "never"]]
    gathers_wood: NotRequired[bool]


class CampSetupPatch(TypedDict):
    fire: NotRequired[Literal["auto", "always", "never"] | None]
    gathers_wood: NotRequired[bool | None]
    fire_lit: NotRequired[Any]
    exposed: NotRequired[Any]
    text: NotRequired[Any]


class CampView(TypedDict):
    fire: Literal["auto", "always", "never"]
    gathers_wood: bool
    fire_lit: bool
    exposed: list[str]
    text: str


class ClimateFigures(TypedDict):
    preset: NotRequired[
        Literal[
            "desert",
            "high-desert",
            "steppe",
            "rainforest",
            "monsoon",
            "savanna",
            "subtropical",
            "mediterranean",
            "oceanic",
            "continental",
            "subarctic",
            "tundra",
            "alpine",
            "rainless-desert",
            "taiga",
            "ice-cap",
        ]
        | None
    ]
    high_f: NotRequired[float | list[float] | None]
    high_c: NotRequired[float | list[float] | None]
    low_f: NotRequired[float | list[float] | None]
    low_c: NotRequired[float | list[float] | None]
    spread_f: NotRequired[float | list[float] | None]
    spread_c: NotRequired[float | list[float] | None]
    wet_days: NotRequired[float | list[float] | None]
    rain_in: NotRequired[float | list[float] | None]
    rain_mm: NotRequired[float | list[float] | None]
    humidity: NotRequired[float | list[float] | None]
    wind_mph: NotRequired[float | list[float] | None]
    warmer_f: NotRequired[float]
    wetter: NotRequired[float]


class ClimateFiguresPatch(TypedDict):
    preset: NotRequired[
        Literal[
            "desert",
            "high-desert",
            "steppe",
            "rainforest",
            "monsoon",
            "savanna",
            "subtropical",
            "mediterranean",
            "oceanic",
            "continental",
            "subarctic",
            "tundra",
            "alpine",
            "rainless-desert",
            "taiga",
            "ice-cap",
        ]
        | None
    ]
    high_f: NotRequired[float | list[float] | None]
    high_c: NotRequired[float | list[float] | None]
    low_f: NotRequired[float | list[float] | None]
    low_c: NotRequired[float | list[float] | None]
    spread_f: NotRequired[float | list[float] | None]
    spread_c: NotRequired[float | list[float] | None]
    wet_days: NotRequired[float | list[float] | None]
    rain_in: NotRequired[float | list[float] | None]
    rain_mm: NotRequired[float | list[float] | None]
    humidity: NotRequired[float | list[float] | None]
    wind_mph: NotRequired[float | list[float] | None]
    warmer_f: NotRequired[float | None]
    wetter: NotRequired[float | None]


class ClimateView(TypedDict):
    id: str
    name: str
    description: str
    credit: str
    figures: dict[str, list[float]]


class ColdNeed(TypedDict):
    food: NotRequired[float]
    water: NotRequired[float]
    below_f: float


class CompanyView(TypedDict):
    name: str
    members: list[str]
    severity: Literal["fine", "mild", "serious", "critical", "dead"]
    text: str
    details: list[str]


class ConditionChanges(TypedDict):
    temperature_f: NotRequired[float | None]
    temperature_c: NotRequired[float | None]
    humidity: NotRequired[float | None]
    wind: NotRequired[Literal["calm", "breeze", "windy", "gale", "storm"] | None]
    sun: NotRequired[Literal["none", "mild", "strong", "fierce"] | None]
    exposed: NotRequired[bool | None]
    activity: NotRequired[Literal["rest", "normal", "hard", "extreme"] | None]
    sleep: NotRequired[Literal["full", "half", "none"] | None]
    terrain: NotRequired[Literal["lush", "ordinary", "sparse", "barren", "settled"] | None]
    food_at_hand: NotRequired[bool | None]
    water_at_hand: NotRequired[bool | None]
    food_ration: NotRequired[float | None]
    water_ration: NotRequired[float | None]
    rain_in: NotRequired[float | None]
    snow: NotRequired[bool | None]


class Conditions(TypedDict):
    temperature_f: NotRequired[float]
    humidity: NotRequired[float]
    wind: NotRequired[Literal["calm", "breeze", "windy", "gale", "storm"]]
    sun: NotRequired[Literal["none", "mild", "strong", "fierce"]]
    exposed: NotRequired[bool]
    activity: NotRequired[Literal["rest", "normal", "hard", "extreme"]]
    sleep: NotRequired[Literal["full", "half", "none"]]
    terrain: NotRequired[Literal["lush", "ordinary", "sparse", "barren", "settled"]]
    food_at_hand: NotRequired[bool]
    water_at_hand: NotRequired[bool]
    food_ration: NotRequired[float]
    water_ration: NotRequired[float]
    rain_in: NotRequired[float]
    snow: NotRequired[bool]


class Consume(TypedDict):
    type: Literal["consume"]
    rolls: NotRequired[list[int | None]]
    table_dice: NotRequired[bool]
    member: str
    id: str
    quantity: float
    unmelted: NotRequired[bool]


ConvertQuestion = TypedDict(
    "ConvertQuestion",
    {
        "quantity": float,
        "from": Literal[
            "pint",
            "quart",
            "gallon",
            "litre",
            "millilitre",
            "flask",
            "waterskin",
            "horse-skin",
            "barrel",
            "cubic-foot",
            "imperial-gallon",
            "pound",
            "ounce",
            "dram",
            "kilogram",
        ],
        "to": Literal[
            "pint",
            "quart",
            "gallon",
            "litre",
            "millilitre",
            "flask",
            "waterskin",
            "horse-skin",
            "barrel",
            "cubic-foot",
            "imperial-gallon",
            "pound",
            "ounce",
            "dram",
            "kilogram",
        ],
    },
)


class Converted(TypedDict):
    quantity: float


class CreatedToken(TypedDict):
    id: str
    role: Literal["gm", "player", "member"]
    name: str | None
    created_at: str
    member: str | None
    party: str | None
    may: list[str]
    active: bool
    sees: Literal["all-groups", "own-group"]
    token: str | None


class CreatedWebhook(TypedDict):
    id: str
    url: str
    types: list[str] | None
    format: Literal["json", "discord"]
    created_at: str
    pending: int
    failures: int
    disabled: bool
    retry_at: str | None
    last_attempt: AttemptView | None
    last_failure: AttemptView | None
    name: str | None
    secrets: bool
    state: Literal["delivered", "delivering", "retrying", "disabled"]
    left_out: int
    whole_campaign: bool
    secret: str | None


class Cure(TypedDict):
    type: Literal["cure"]
    member: str
    name: str


class Date(TypedDict):
    year: int
    month: int
    month_name: str
    day: int
    day_of_year: int
    text: str


class DayWeather(TypedDict):
    high_f: float
    low_f: float
    rain_in: float
    humidity: float
    wind: Literal["calm", "breeze", "windy", "gale", "storm"]
    sky: Literal[
        "clear",
        "cloudy",
        "overcast",
        "fog",
        "drizzle",
        "rain",
        "downpour",
        "thunderstorm",
        "sleet",
        "snow",
        "blizzard",
        "sandstorm",
    ]
    text: str


class DiscardSupplies(TypedDict):
    type: Literal["discard-supplies"]
    dice: int


class Dnd2014Effects(TypedDict):
    exhaustion: int
    malnourished: NotRequired[bool]
    dehydrated: NotRequired[bool]
    disadvantage_on_checks: bool
    disadvantage_on_attacks: bool
    disadvantage_on_saves: bool
    speed_multiplier: float
    max_hp_multiplier: float


class Dnd2014EffectsQuestion(TypedDict):
    exhaustion: int


class Dnd2014NeedsQuestion(TypedDict):
    size: NotRequired[Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]]
    members: NotRequired[int]
    days: NotRequired[int]
    conditions: NotRequired[ConditionChanges]
    hot_from_f: NotRequired[float]


class Dnd2014Options(TypedDict):
    enough: NotRequired[float]
    recovery: NotRequired[Literal["server", "tabletop"]]
    forage_gallons_per_lb: NotRequired[float]
    foraged_keeps_days: NotRequired[int | None]
    hot_from_f: NotRequired[float]
    extreme_weather: NotRequired[bool]


class Dnd2014OptionsPatch(TypedDict):
    enough: NotRequired[float | None]
    recovery: NotRequired[Literal["server", "tabletop"] | None]
    forage_gallons_per_lb: NotRequired[float | None]
    foraged_keeps_days: NotRequired[int | None]
    hot_from_f: NotRequired[float | None]
    extreme_weather: NotRequired[bool | None]


class Dnd2024Effects(TypedDict):
    exhaustion: int
    malnourished: NotRequired[bool]
    dehydrated: NotRequired[bool]
    d20: int
    speed_ft: int


class Dnd2024EffectsQuestion(TypedDict):
    exhaustion: int


class Dnd2024NeedsQuestion(TypedDict):
    size: NotRequired[Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]]
    members: NotRequired[int]
    days: NotRequired[int]


class Dnd4eEffects(TypedDict):
    weakened: bool
    surges: int


class Dnd4eOptions(TypedDict):
    enough: NotRequired[float]
    short_days: NotRequired[Literal["pro-rata", "whole"]]
    ration_lb: NotRequired[float]
    water_gallons: NotRequired[float]


class Dnd4eOptionsPatch(TypedDict):
    enough: NotRequired[float | None]
    short_days: NotRequired[Literal["pro-rata", "whole"] | None]
    ration_lb: NotRequired[float | None]
    water_gallons: NotRequired[float | None]


class Dnd4eStats(TypedDict):
    max_hp: int
    surges: int
    surge_value: NotRequired[int | None]


class Dnd4eStatsPatch(TypedDict):
    max_hp: NotRequired[int | None]
    surges: NotRequired[int | None]
    surge_value: NotRequired[int | None]


class Dnd4eStatus(TypedDict):
    days_without: NotRequired[int]
    days_fed: NotRequired[int]
    surges_lost: NotRequired[int]
    hp_lost: NotRequired[int]


class Dnd4eStatusPatch(TypedDict):
    days_without: NotRequired[int | None]
    days_fed: NotRequired[int | None]
    surges_lost: NotRequired[int | None]
    hp_lost: NotRequired[int | None]


class Dnd5eCast(TypedDict):
    type: Literal["cast"]
    spell: Literal["goodberry", "create-food-and-water", "create-water"]
    member: NotRequired[str | None]
    slot_level: NotRequired[int]


class Dnd5eForage(TypedDict):
    type: Literal["forage"]
    rolls: NotRequired[list[int | None]]
    table_dice: NotRequired[bool]
    member: str
    bonus: NotRequired[int | None]
    dc: NotRequired[int | None]
    advantage: NotRequired[bool | None]


class Dnd5eForcedMarch(TypedDict):
    type: Literal["forced-march"]
    rolls: NotRequired[list[int | None]]
    table_dice: NotRequired[bool]
    hours: int
    member: NotRequired[str | None]


class Dnd5eNeeds(TypedDict):
    food_lb: float
    water_gallons: float
    weight_lb: float


class Dnd5eOptions(TypedDict):
    enough: NotRequired[float]
    recovery: NotRequired[Literal["server", "tabletop"]]
    forage_gallons_per_lb: NotRequired[float]
    foraged_keeps_days: NotRequired[int | None]


class Dnd5eOptionsPatch(TypedDict):
    enough: NotRequired[float | None]
    recovery: NotRequired[Literal["server", "tabletop"] | None]
    forage_gallons_per_lb: NotRequired[float | None]
    foraged_keeps_days: NotRequired[int | None]


class Dnd5eStats(TypedDict):
    con: int
    con_save: NotRequired[int | None]
    wis: NotRequired[int]
    str: NotRequired[int | None]
    size: NotRequired[Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]]
    speed: NotRequired[int]
    armor: NotRequired[Literal["none", "light", "medium", "heavy"]]
    cold_protected: NotRequired[bool]
    heat_protected: NotRequired[bool]
    other_exhaustion: NotRequired[int]
    exhaustion_immune: NotRequired[bool]
    survival: NotRequired[int | None]
    survival_advantage: NotRequired[bool]
    forage_factor: NotRequired[float]
    feeds_others: NotRequired[int]


class Dnd5eStatsPatch(TypedDict):
    con: NotRequired[int | None]
    con_save: NotRequired[int | None]
    wis: NotRequired[int | None]
    str: NotRequired[int | None]
    size: NotRequired[Literal["tiny", "small", "medium", "large", "huge", "gargantuan"] | None]
    speed: NotRequired[int | None]
    armor: NotRequired[Literal["none", "light", "medium", "heavy"] | None]
    cold_protected: NotRequired[bool | None]
    heat_protected: NotRequired[bool | None]
    other_exhaustion: NotRequired[int | None]
    exhaustion_immune: NotRequired[bool | None]
    survival: NotRequired[int | None]
    survival_advantage: NotRequired[bool | None]
    forage_factor: NotRequired[float | None]
    feeds_others: NotRequired[int | None]


class Dnd5eStatus(TypedDict):
    exhaustion: NotRequired[int]
    days_without_food: NotRequired[float]


class Dnd5eStatusPatch(TypedDict):
    exhaustion: NotRequired[int | None]
    days_without_food: NotRequired[float | None]


class Dragon107Cast(TypedDict):
    type: Literal["cast"]
    spell: Literal["heal", "cure-wounds", "cure-disease", "create-food-and-water"]
    member: NotRequired[str | None]
    cubic_feet: NotRequired[float]
    food_cubic_feet: NotRequired[float]


class Dragon107Effects(TypedDict):
    str: int
    dex: int
    to_hit: int
    ac_penalty: int
    spell_failure: int
    hp_factor: float
    move_factor: float
    strength: str
    dexterity: int
    max_hp: int | None
    to_hit_total: int
    damage_total: int
    ac_penalty_total: int
    reaction_total: int
    move_limit_inches: int | None
    load_limit_lb: int | None
    no_missiles: bool
    no_somatic_or_material_spells: bool
    must_resist_water: bool


class Dragon107Options(TypedDict):
    enough: NotRequired[float]
    cold_below_f: NotRequired[float]
    ration_lb: NotRequired[float]
    rations_per_cubic_foot: NotRequired[float]


class Dragon107OptionsPatch(TypedDict):
    enough: NotRequired[float | None]
    cold_below_f: NotRequired[float | None]
    ration_lb: NotRequired[float | None]
    rations_per_cubic_foot: NotRequired[float | None]


class Dragon107Stats(TypedDict):
    con: NotRequired[int | None]
    str: NotRequired[int]
    dex: NotRequired[int]
    wis: NotRequired[int]
    exceptional: NotRequired[int | None]
    max_hp: NotRequired[int | None]
    creature: NotRequired[
        Literal[
            "human",
            "elf",
            "half-elf",
            "half-orc",
            "dwarf",
            "hobbit",
            "gnome",
            "hill-giant",
            "dog",
            "horse",
            "camel",
            "snake",
            "lizard",
            "eagle",
            "falcon",
            "giant-eagle",
        ]
    ]


class Dragon107StatsPatch(TypedDict):
    con: NotRequired[int | None]
    str: NotRequired[int | None]
    dex: NotRequired[int | None]
    wis: NotRequired[int | None]
    exceptional: NotRequired[int | None]
    max_hp: NotRequired[int | None]
    creature: NotRequired[
        Literal[
            "human",
            "elf",
            "half-elf",
            "half-orc",
            "dwarf",
            "hobbit",
            "gnome",
            "hill-giant",
            "dog",
            "horse",
            "camel",
            "snake",
            "lizard",
            "eagle",
            "falcon",
            "giant-eagle",
        ]
        | None
    ]


class Dragon107Status(TypedDict):
    hunger_phase: NotRequired[int]
    thirst_phase: NotRequired[int]
    hallucinating: NotRequired[bool]
    insanity: NotRequired[Literal["hallucinatory", "hebephrenia", "catatonia"] | None]


class Dragon107StatusPatch(TypedDict):
    hunger_phase: NotRequired[int | None]
    thirst_phase: NotRequired[int | None]
    hallucinating: NotRequired[bool | None]
    insanity: NotRequired[Literal["hallucinatory", "hebephrenia", "catatonia"] | None]


class Eaten(TypedDict):
    food: NotRequired[float]
    water: NotRequired[float]
    rations: NotRequired[float]
    pints: NotRequired[float]


class EffectsQuestion(TypedDict):
    stats: Dragon107Stats
    hunger_phase: NotRequired[int]
    thirst_phase: NotRequired[int]


class ExpectedEncounters(TypedDict):
    mean: float
    p10: int
    p50: int
    p90: int
    text: str


class ExportedGroup(TypedDict):
    party: dict[str, Any]
    schedule: NotRequired[dict[str, Any] | None]
    events: NotRequired[list[dict[str, Any]]]
    world: NotRequired[str | None]
    skip: NotRequired[bool]


class Feed(TypedDict):
    type: Literal["feed"]
    member: NotRequired[str | None]
    food: NotRequired[float]
    water: NotRequired[float]


class FirstTokens(TypedDict):
    gm: str | None
    player: str | None


class ForagePoints(TypedDict):
    type: Literal["forage-points"]
    rolls: NotRequired[list[int | None]]
    table_dice: NotRequired[bool]
    bonus: NotRequired[int]
    level: NotRequired[int]
    difficulty: NotRequired[Literal["easy", "moderate", "hard"]]
    dc: NotRequired[int | None]
    attempts: NotRequired[int]


class Give(TypedDict):
    type: Literal["give"]
    id: str
    quantity: NotRequired[float | None]
    to: NotRequired[str | None]


class Go(TypedDict):
    type: Literal["go"]
    to: str
    via: NotRequired[str | list[str] | None]


class Halt(TypedDict):
    type: Literal["halt"]
    for_hours: NotRequired[int | None]


class HarnAmputation(TypedDict):
    critical_failure: NotRequired[Literal["Inf", "BL", "none"]]
    marginal_failure: NotRequired[Literal["Inf", "BL", "none"]]
    marginal_success: NotRequired[Literal["Inf", "BL", "none"]]
    critical_success: NotRequired[Literal["Inf", "BL", "none"]]


class HarnAmputationPatch(TypedDict):
    critical_failure: NotRequired[Literal["Inf", "BL", "none"] | None]
    marginal_failure: NotRequired[Literal["Inf", "BL", "none"] | None]
    marginal_success: NotRequired[Literal["Inf", "BL", "none"] | None]
    critical_success: NotRequired[Literal["Inf", "BL", "none"] | None]


class HarnComplication(TypedDict):
    name: str
    points: NotRequired[int]


class HarnExert(TypedDict):
    type: Literal["exert"]
    rolls: NotRequired[list[int | None]]
    table_dice: NotRequired[bool]
    member: str
    fatigue: int
    modifier: NotRequired[int]


class HarnFamine(TypedDict):
    penalty: int
    hunger_penalty: int
    thirst_penalty: int
    survivors: float


class HarnFrost(TypedDict):
    injuries: dict[
        Literal[
            "skull",
            "eye",
            "face",
            "neck",
            "shoulder",
            "upper_arm",
            "elbow",
            "forearm",
            "hand",
            "thorax",
            "abdomen",
            "hip",
            "groin",
            "thigh",
            "knee",
            "calf",
            "foot",
        ],
        int,
    ]
    grades: dict[
        Literal[
            "skull",
            "eye",
            "face",
            "neck",
            "shoulder",
            "upper_arm",
            "elbow",
            "forearm",
            "hand",
            "thorax",
            "abdomen",
            "hip",
            "groin",
            "thigh",
            "knee",
            "calf",
            "foot",
        ],
        Literal["minor", "serious", "grievous"],
    ]
    index: int
    body_heat: int
    shock_rolls: list[int]
    kill_rolls: dict[
        Literal[
            "skull",
            "eye",
            "face",
            "neck",
            "shoulder",
            "upper_arm",
            "elbow",
            "forearm",
            "hand",
            "thorax",
            "abdomen",
            "hip",
            "groin",
            "thigh",
            "knee",
            "calf",
            "foot",
        ],
        int,
    ]


class HarnFrostDice(TypedDict):
    calm: NotRequired[int]
    breeze: NotRequired[int]
    windy: NotRequired[int]
    gale: NotRequired[int]
    storm: NotRequired[int]


class HarnFrostDicePatch(TypedDict):
    calm: NotRequired[int | None]
    breeze: NotRequired[int | None]
    windy: NotRequired[int | None]
    gale: NotRequired[int | None]
    storm: NotRequired[int | None]


class HarnHealing(TypedDict):
    injury: str
    location: (
        Literal[
            "skull",
            "eye",
            "face",
            "neck",
            "shoulder",
            "upper_arm",
            "elbow",
            "forearm",
            "hand",
            "thorax",
            "abdomen",
            "hip",
            "groin",
            "thigh",
            "knee",
            "calf",
            "foot",
        ]
        | None
    )
    treated: bool
    rate: str
    next_hour: int | None
    outlook: str


class HarnKillDice(TypedDict):
    skull: NotRequired[int]
    neck: NotRequired[int]
    thorax: NotRequired[int]


class HarnKillDicePatch(TypedDict):
    skull: NotRequired[int | None]
    neck: NotRequired[int | None]
    thorax: NotRequired[int | None]


class HarnNeeds(TypedDict):
    weather: Literal["freezing", "cold", "temperate", "hot", "very-hot"]
    calories_needed: int
    pints_needed: int
    starvation_rate: int
    dehydration_rate: int
    hunger_penalty: int
    thirst_penalty: int
    fatigue_factor: float


class HarnShockDice(TypedDict):
    minor: NotRequired[int]
    serious: NotRequired[int]
    grievous: NotRequired[int]


class HarnShockDicePatch(TypedDict):
    minor: NotRequired[int | None]
    serious: NotRequired[int | None]
    grievous: NotRequired[int | None]


class HarnStats(TypedDict):
    end: int
    weight_lb: NotRequired[float | None]
    obesity: NotRequired[int]
    complexion: NotRequired[int]
    frost_protection: NotRequired[
        int
        | dict[
            Literal[
                "skull",
                "eye",
                "face",
                "neck",
                "shoulder",
                "upper_arm",
                "elbow",
                "forearm",
                "hand",
                "thorax",
                "abdomen",
                "hip",
                "groin",
                "thigh",
                "knee",
                "calf",
                "foot",
            ],
            int,
        ]
    ]
    uncovered: NotRequired[
        list[
            Literal[
                "skull",
                "eye",
                "face",
                "neck",
                "shoulder",
                "upper_arm",
                "elbow",
                "forearm",
                "hand",
                "thorax",
                "abdomen",
                "hip",
                "groin",
                "thigh",
                "knee",
                "calf",
                "foot",
            ]
        ]
    ]


class HarnStatsPatch(TypedDict):
    end: NotRequired[int | None]
    weight_lb: NotRequired[float | None]
    obesity: NotRequired[int | None]
    complexion: NotRequired[int | None]
    frost_protection: NotRequired[
        int
        | dict[
            Literal[
                "skull",
                "eye",
                "face",
                "neck",
                "shoulder",
                "upper_arm",
                "elbow",
                "forearm",
                "hand",
                "thorax",
                "abdomen",
                "hip",
                "groin",
                "thigh",
                "knee",
                "calf",
                "foot",
            ],
            int | None,
        ]
        | None
    ]
    uncovered: NotRequired[
        list[
            Literal[
                "skull",
                "eye",
                "face",
                "neck",
                "shoulder",
                "upper_arm",
                "elbow",
                "forearm",
                "hand",
                "thorax",
                "abdomen",
                "hip",
                "groin",
                "thigh",
                "knee",
                "calf",
                "foot",
            ]
        ]
        | None
    ]


class HarnStatus(TypedDict):
    starvation: NotRequired[int]
    dehydration: NotRequired[int]
    hunger_steps: NotRequired[int]
    thirst_steps: NotRequired[int]
    frost: NotRequired[
        dict[
            Literal[
                "skull",
                "eye",
                "face",
                "neck",
                "shoulder",
                "upper_arm",
                "elbow",
                "forearm",
                "hand",
                "thorax",
                "abdomen",
                "hip",
                "groin",
                "thigh",
                "knee",
                "calf",
                "foot",
            ],
            int,
        ]
    ]
    sunburn: NotRequired[
        dict[
            Literal[
                "skull",
                "eye",
                "face",
                "neck",
                "shoulder",
                "upper_arm",
                "elbow",
                "forearm",
                "hand",
                "thorax",
                "abdomen",
                "hip",
                "groin",
                "thigh",
                "knee",
                "calf",
                "foot",
            ],
            int,
        ]
    ]
    complications: NotRequired[list[HarnComplication]]
    shock: NotRequired[bool]
    sunstroke: NotRequired[bool]
    unconscious_minutes: NotRequired[int]
    impaired: NotRequired[
        list[
            Literal[
                "skull",
                "eye",
                "face",
                "neck",
                "shoulder",
                "upper_arm",
                "elbow",
                "forearm",
                "hand",
                "thorax",
                "abdomen",
                "hip",
                "groin",
                "thigh",
                "knee",
                "calf",
                "foot",
            ]
        ]
    ]
    amputated: NotRequired[list[Literal["upper_arm", "elbow", "forearm", "hand", "thigh", "knee", "calf", "foot"]]]
    tan: NotRequired[int]
    fat_lost: NotRequired[int]
    weight_loss_percent: NotRequired[int]
    weight_lb: NotRequired[float | None]


class HarnStatusPatch(TypedDict):
    starvation: NotRequired[int | None]
    dehydration: NotRequired[int | None]
    hunger_steps: NotRequired[int | None]
    thirst_steps: NotRequired[int | None]
    frost: NotRequired[
        dict[
            Literal[
                "skull",
                "eye",
                "face",
                "neck",
                "shoulder",
                "upper_arm",
                "elbow",
                "forearm",
                "hand",
                "thorax",
                "abdomen",
                "hip",
                "groin",
                "thigh",
                "knee",
                "calf",
                "foot",
            ],
            int | None,
        ]
        | None
    ]
    sunburn: NotRequired[
        dict[
            Literal[
                "skull",
                "eye",
                "face",
                "neck",
                "shoulder",
                "upper_arm",
                "elbow",
                "forearm",
                "hand",
                "thorax",
                "abdomen",
                "hip",
                "groin",
                "thigh",
                "knee",
                "calf",
                "foot",
            ],
            int | None,
        ]
        | None
    ]
    complications: NotRequired[list[HarnComplication] | None]
    shock: NotRequired[bool | None]
    sunstroke: NotRequired[bool | None]
    unconscious_minutes: NotRequired[int | None]
    impaired: NotRequired[
        list[
            Literal[
                "skull",
                "eye",
                "face",
                "neck",
                "shoulder",
                "upper_arm",
                "elbow",
                "forearm",
                "hand",
                "thorax",
                "abdomen",
                "hip",
                "groin",
                "thigh",
                "knee",
                "calf",
                "foot",
            ]
        ]
        | None
    ]
    amputated: NotRequired[
        list[Literal["upper_arm", "elbow", "forearm", "hand", "thigh", "knee", "calf", "foot"]] | None
    ]
    tan: NotRequired[int | None]
    fat_lost: NotRequired[int | None]
    weight_loss_percent: NotRequired[int | None]
    weight_lb: NotRequired[float | None]


class HarnSunDice(TypedDict):
    mild: NotRequired[int]
    strong: NotRequired[int]
    fierce: NotRequired[int]


class HarnSunDicePatch(TypedDict):
    mild: NotRequired[int | None]
    strong: NotRequired[int | None]
    fierce: NotRequired[int | None]


class HarnSunburn(TypedDict):
    injuries: dict[
        Literal[
            "skull",
            "eye",
            "face",
            "neck",
            "shoulder",
            "upper_arm",
            "elbow",
            "forearm",
            "hand",
            "thorax",
            "abdomen",
            "hip",
            "groin",
            "thigh",
            "knee",
            "calf",
            "foot",
        ],
        int,
    ]
    grades: dict[
        Literal[
            "skull",
            "eye",
            "face",
            "neck",
            "shoulder",
            "upper_arm",
            "elbow",
            "forearm",
            "hand",
            "thorax",
            "abdomen",
            "hip",
            "groin",
            "thigh",
            "knee",
            "calf",
            "foot",
        ],
        Literal["minor", "serious", "grievous"],
    ]


class HarnSunburnQuestion(TypedDict):
    impact: int
    uncovered: list[
        Literal[
            "skull",
            "eye",
            "face",
            "neck",
            "shoulder",
            "upper_arm",
            "elbow",
            "forearm",
            "hand",
            "thorax",
            "abdomen",
            "hip",
            "groin",
            "thigh",
            "knee",
            "calf",
            "foot",
        ]
    ]
    complexion: NotRequired[int]
    injuries: NotRequired[
        dict[
            Literal[
                "skull",
                "eye",
                "face",
                "neck",
                "shoulder",
                "upper_arm",
                "elbow",
                "forearm",
                "hand",
                "thorax",
                "abdomen",
                "hip",
                "groin",
                "thigh",
                "knee",
                "calf",
                "foot",
            ],
            int,
        ]
    ]


class HarnTreat(TypedDict):
    type: Literal["treat"]
    rolls: NotRequired[list[int | None]]
    table_dice: NotRequired[bool]
    member: str
    injury: Literal["starvation", "dehydration", "frost", "sunburn", "hypothermia", "sunstroke", "complication"]
    skill: int
    location: NotRequired[
        Literal[
            "skull",
            "eye",
            "face",
            "neck",
            "shoulder",
            "upper_arm",
            "elbow",
            "forearm",
            "hand",
            "thorax",
            "abdomen",
            "hip",
            "groin",
            "thigh",
            "knee",
            "calf",
            "foot",
        ]
        | None
    ]
    amputate: NotRequired[bool]


class HarnUntreated(TypedDict):
    injury: Literal["starvation", "dehydration", "frost", "sunburn", "hypothermia", "sunstroke", "complication"]
    location: (
        Literal[
            "skull",
            "eye",
            "face",
            "neck",
            "shoulder",
            "upper_arm",
            "elbow",
            "forearm",
            "hand",
            "thorax",
            "abdomen",
            "hip",
            "groin",
            "thigh",
            "knee",
            "calf",
            "foot",
        ]
        | None
    )


class Health(TypedDict):
    status: Literal["ok"]


class HeatNeed(TypedDict):
    food: NotRequired[float]
    water: NotRequired[float]
    above_f: float


class HouseEffects(TypedDict):
    sentences: list[str]
    speed: float
    blocks_healing: bool
    dies_in_hours: int | None


class HouseForage(TypedDict):
    roll: NotRequired[int | float | str | None]
    at_least: NotRequired[
        int | float | str | dict[Literal["lush", "ordinary", "sparse", "barren", "settled"], int | float | str] | None
    ]
    rations: NotRequired[int | float | str]
    gallons: NotRequired[int | float | str]
    least: NotRequired[int]
    most: NotRequired[int]
    one_or_other: NotRequired[bool]
    keeps_days: NotRequired[int | None]


class HouseForagePatch(TypedDict):
    roll: NotRequired[int | float | str | None]
    at_least: NotRequired[
        int
        | float
        | str
        | dict[Literal["lush", "ordinary", "sparse", "barren", "settled"], int | float | str | None]
        | None
    ]
    rations: NotRequired[int | float | str | None]
    gallons: NotRequired[int | float | str | None]
    least: NotRequired[int | None]
    most: NotRequired[int | None]
    one_or_other: NotRequired[bool | None]
    keeps_days: NotRequired[int | None]


class HouseForaging(TypedDict):
    type: Literal["forage"]
    rolls: NotRequired[list[int | None]]
    table_dice: NotRequired[bool]
    member: str
    bonus: NotRequired[int]
    dc: NotRequired[int | None]
    seek: NotRequired[Literal["food", "water"] | None]


class HouseSave(TypedDict):
    roll: NotRequired[int | float | str | None]
    at_least: NotRequired[int | float | str | None]
    at_most: NotRequired[int | float | str | None]


class HouseStats(TypedDict):
    pass


class HouseStatsPatch(TypedDict):
    pass


class HouseStatus(TypedDict):
    tracks: NotRequired[dict[str, int]]


class HouseStatusPatch(TypedDict):
    tracks: NotRequired[dict[str, int | None] | None]


class HouseTrack(TypedDict):
    fatal_at: NotRequired[int | float | str | None]
    fatal_save: NotRequired[HouseSave | None]
    fatal_after_hours: NotRequired[int | float | str | None]
    most: NotRequired[int | float | str | None]
    effects: NotRequired[dict[str, str]]
    speed: NotRequired[dict[str, float]]


class HouseTrackPatch(TypedDict):
    fatal_at: NotRequired[int | float | str | None]
    fatal_save: NotRequired[HouseSave | None]
    fatal_after_hours: NotRequired[int | float | str | None]
    most: NotRequired[int | float | str | None]
    effects: NotRequired[dict[str, str | None] | None]
    speed: NotRequired[dict[str, float | None] | None]


class Identity(TypedDict):
    role: Literal["admin", "gm", "member", "player"]
    party: str | None
    member: NotRequired[str | None]
    may: NotRequired[list[str]]
    name: NotRequired[str | None]
    public_url: NotRequired[str | None]
    sees: NotRequired[Literal["all-groups", "own-group"]]


class IntakeView(TypedDict):
    need: float
    taken: float
    lacking: float
    unit: str


class IntakeWords(TypedDict):
    name: str
    text: str
    need: str
    taken: str
    lacking: str


class ItemName(TypedDict):
    name: str
    unit: str | None


class ItemView(TypedDict):
    id: str
    name: str
    unit: str
    units: list[str]
    calories: int | None
    keeps_days: int | None
    drink: str | None
    kind: Literal["food", "drink", "fodder", "gear"]
    weight_lb: float | None
    burn_hours: float | None
    other_names: list[ItemName]


class LeapYears(TypedDict):
    every: NotRequired[int]
    from_year: NotRequired[int]
    skips_centuries: NotRequired[bool]


class LeapYearsPatch(TypedDict):
    every: NotRequired[int | None]
    from_year: NotRequired[int | None]
    skips_centuries: NotRequired[bool | None]


class Leftover(TypedDict):
    kind: Literal["token", "webhook", "schedule"]
    id: NotRequired[str | None]
    name: NotRequired[str | None]
    role: NotRequired[Literal["gm", "player", "member"] | None]
    party: str
    made_by: str | None


class LeftoverList(TypedDict):
    data: list[Leftover]


class Light(TypedDict):
    type: Literal["light"]
    id: str
    lit: NotRequired[int]
    relight: NotRequired[bool | None]


class LineWords(TypedDict):
    amount: str
    unit: str
    per_unit: float
    lasts: str
    remarks: list[str]


class LocalEncounters(TypedDict):
    table: NotRequired[str | None]
    at_least: NotRequired[int | None]


class Lose(TypedDict):
    type: Literal["lose"]
    rolls: NotRequired[list[int | None]]
    table_dice: NotRequired[bool]
    food: NotRequired[float]
    water: NotRequired[float]


class LosePack(TypedDict):
    type: Literal["lose-pack"]
    member: str


class LurAskoButcher(TypedDict):
    type: Literal["butcher"]
    weight_lb: float
    workers: NotRequired[int | list[str]]
    edibility: NotRequired[Literal["edible", "difficult", "inedible"]]


class LurAskoButcherQuestion(TypedDict):
    weight_lb: float
    workers: NotRequired[int]
    cold: NotRequired[bool]
    edibility: NotRequired[Literal["edible", "difficult", "inedible"]]
    difficult_cooking: NotRequired[bool]


class LurAskoButchering(TypedDict):
    hours: float
    pounds: float
    spoiled_pounds: float


class LurAskoEffects(TypedDict):
    min_exhaustion: int
    int: int
    dex: int
    sleep_irresistible: bool


class LurAskoForage(TypedDict):
    type: Literal["forage"]
    rolls: NotRequired[list[int | None]]
    table_dice: NotRequired[bool]
    member: str
    hindrance: NotRequired[int]
    bonus: NotRequired[int]


class LurAskoHunt(TypedDict):
    type: Literal["hunt"]
    rolls: NotRequired[list[int | None]]
    table_dice: NotRequired[bool]
    members: NotRequired[list[str] | None]
    hindrance: NotRequired[int]
    bonus: NotRequired[int]


class LurAskoHunter(TypedDict):
    int: NotRequired[int]
    bonus: NotRequired[int]
    outdoorsmanship: NotRequired[bool]
    tracking: NotRequired[bool]
    armor_noise: NotRequired[Literal["none", "low", "medium", "high"]]


class LurAskoNeeds(TypedDict):
    wgt: int
    food_lb: float
    water_lb: float


class LurAskoNeedsQuestion(TypedDict):
    wgt: NotRequired[int]
    weight_lb: NotRequired[float]
    dwarf: NotRequired[bool]
    organic: NotRequired[bool]


class LurAskoOptions(TypedDict):
    enough: NotRequired[float]
    short_days: NotRequired[Literal["pro-rata", "whole"]]
    fatal_degrees: NotRequired[int]
    dice_ladder: NotRequired[list[str]]
    lean_share: NotRequired[float]
    lean_days: NotRequired[int]
    forage_bonus: NotRequired[int]
    hunt_bonus: NotRequired[int]
    lush_easing: NotRequired[int]
    sparse_hindrance: NotRequired[int]
    barren_hindrance: NotRequired[int]
    cold_f: NotRequired[float]
    settled_provides: NotRequired[bool]
    half_sleep_cold_f: NotRequired[float | None]
    no_sleep_cold_f: NotRequired[float | None]
    half_sleep_heat_f: NotRequired[float | None]
    no_sleep_heat_f: NotRequired[float | None]


class LurAskoOptionsPatch(TypedDict):
    enough: NotRequired[float | None]
    short_days: NotRequired[Literal["pro-rata", "whole"] | None]
    fatal_degrees: NotRequired[int | None]
    dice_ladder: NotRequired[list[str] | None]
    lean_share: NotRequired[float | None]
    lean_days: NotRequired[int | None]
    forage_bonus: NotRequired[int | None]
    hunt_bonus: NotRequired[int | None]
    lush_easing: NotRequired[int | None]
    sparse_hindrance: NotRequired[int | None]
    barren_hindrance: NotRequired[int | None]
    cold_f: NotRequired[float | None]
    settled_provides: NotRequired[bool | None]
    half_sleep_cold_f: NotRequired[float | None]
    no_sleep_cold_f: NotRequired[float | None]
    half_sleep_heat_f: NotRequired[float | None]
    no_sleep_heat_f: NotRequired[float | None]


class LurAskoSleepQuality(TypedDict):
    sleep: Literal["full", "half", "none"]
    reasons: list[str]


class LurAskoSleepQuestion(TypedDict):
    hours: NotRequired[float]
    interrupted: NotRequired[bool]
    vehicle: NotRequired[Literal["none", "stopped", "land", "aircraft", "watercraft", "ship", "airship"]]
    seats: NotRequired[int]
    te5: NotRequired[bool]
    good_weather: NotRequired[bool]
    crewing: NotRequired[bool]
    in_combat: NotRequired[bool]
    heat: NotRequired[int]
    cold: NotRequired[int]
    psychic: NotRequired[int]
    missed_nights: NotRequired[int]
    half_sleep_hours: NotRequired[float]


class LurAskoStats(TypedDict):
    con: int
    int: NotRequired[int]
    will: NotRequired[int]
    dex: NotRequired[int]
    wgt: NotRequired[int]
    fatigue_factor: NotRequired[int]
    dwarf: NotRequired[bool]
    organic: NotRequired[bool]
    sleeps: NotRequired[bool]
    outdoorsmanship: NotRequired[bool]
    tracking: NotRequired[bool]
    difficult_cooking: NotRequired[bool]
    armor_noise: NotRequired[Literal["none", "low", "medium", "high"]]


class LurAskoStatsPatch(TypedDict):
    con: NotRequired[int | None]
    int: NotRequired[int | None]
    will: NotRequired[int | None]
    dex: NotRequired[int | None]
    wgt: NotRequired[int | None]
    fatigue_factor: NotRequired[int | None]
    dwarf: NotRequired[bool | None]
    organic: NotRequired[bool | None]
    sleeps: NotRequired[bool | None]
    outdoorsmanship: NotRequired[bool | None]
    tracking: NotRequired[bool | None]
    difficult_cooking: NotRequired[bool | None]
    armor_noise: NotRequired[Literal["none", "low", "medium", "high"] | None]


class LurAskoStatus(TypedDict):
    hunger_degrees: NotRequired[int]
    thirst_degrees: NotRequired[int]
    missed_nights: NotRequired[int]


class LurAskoStatusPatch(TypedDict):
    hunger_degrees: NotRequired[int | None]
    thirst_degrees: NotRequired[int | None]
    missed_nights: NotRequired[int | None]


class LurAskoStayAwake(TypedDict):
    type: Literal["stay-awake"]
    rolls: NotRequired[list[int | None]]
    table_dice: NotRequired[bool]
    member: str
    kept_awake: NotRequired[bool]


class MemberLoad(TypedDict):
    id: str
    pounds: float
    limit: float | None
    slots: float
    slots_limit: float | None
    text: str
    over: bool
    excess: str


class MemberRisk(TypedDict):
    id: str
    name: str
    dies: float
    deaths: dict[str, float]


class MemberSummary(TypedDict):
    id: str
    name: str
    external_id: str | None
    alive: bool


class Midwinter(TypedDict):
    month: int | str
    day: NotRequired[int]


class MidwinterPatch(TypedDict):
    month: int | str
    day: NotRequired[int | None]


class Month(TypedDict):
    name: str
    days: int
    leap_days: NotRequired[int | None]
    feast: NotRequired[bool | None]


class MonthAndDay(TypedDict):
    month: str
    day: int


class MonthChoice(TypedDict):
    name: str
    number: int | None


class MonthsRead(TypedDict):
    months: list[Month]
    text: str
    choices: list[MonthChoice]
    date: MonthAndDay | None


class Navigator(TypedDict):
    member: str
    bonus: NotRequired[int | None]


class NeedFactors(TypedDict):
    food: NotRequired[float]
    water: NotRequired[float]


class NeedFactorsPatch(TypedDict):
    food: NotRequired[float | None]
    water: NotRequired[float | None]


class NeededRoll(TypedDict):
    member: str | None
    purpose: str
    label: str
    dice: str
    text: str
    bonus: NotRequired[int]
    target: NotRequired[int]


class Needs(TypedDict):
    food: NotRequired[float]
    water: NotRequired[float]


class NeedsChanges(TypedDict):
    food: NotRequired[float | None]
    water: NotRequired[float | None]


class NewSchedule(TypedDict):
    every_seconds: NotRequired[int | None]
    cron: NotRequired[str | None]
    timezone: NotRequired[str | None]
    days: NotRequired[int]
    catch_up: NotRequired[int]
    pause_on: NotRequired[list[str]]
    play_through: NotRequired[bool]
    whole_campaign: NotRequired[bool | None]
    paused: NotRequired[bool]


class NewToken(TypedDict):
    role: Literal["gm", "player", "member"]
    name: NotRequired[str | None]
    member: NotRequired[str | None]
    may: NotRequired[list[Literal["cast", "forage", "hunt", "subsist", "lead"]]]
    sees: NotRequired[Literal["all-groups", "own-group"]]


class NewWebhook(TypedDict):
    url: str
    types: NotRequired[list[str] | None]
    format: NotRequired[Literal["json", "discord"]]
    name: NotRequired[str | None]
    secrets: NotRequired[bool]
    whole_campaign: NotRequired[bool]


class NextUndo(TypedDict):
    after_seq: int | None
    hour: int
    changes: NotRequired[int]
    refusal: NotRequired[str]


class Note(TypedDict):
    type: Literal["note"]
    text: str
    member: NotRequired[str | None]
    secret: NotRequired[bool]


class OfferedActions(TypedDict):
    actions: dict[str, dict[str, Any]]


class OrderCondition(TypedDict):
    food_days_below: NotRequired[float | None]
    water_days_below: NotRequired[float | None]
    temperature_below_f: NotRequired[float | None]
    temperature_above_f: NotRequired[float | None]
    wind_at_least: NotRequired[Literal["calm", "breeze", "windy", "gale", "storm"] | None]
    rain_above_in: NotRequired[float | None]
    terrain: NotRequired[list[Literal["lush", "ordinary", "sparse", "barren", "settled"]] | None]
    marching: NotRequired[bool | None]


class OwnUsageDice(TypedDict):
    id: str
    name: str
    food: Literal[0, 4, 6, 8, 10, 12, 20]
    water: Literal[0, 4, 6, 8, 10, 12, 20]


class ClimateViewPage(TypedDict):
    data: list[ClimateView]
    has_more: bool


class ItemViewPage(TypedDict):
    data: list[ItemView]
    has_more: bool


class PartyRuleSchemas(TypedDict):
    setup: dict[str, Any]
    actions: dict[str, dict[str, Any]]
    calculators: dict[str, dict[str, Any]]


class PartyRuleView(TypedDict):
    id: str
    name: str
    description: str
    credit: str
    tables: dict[str, Any]
    events: dict[str, str]
    importances: dict[str, Literal["bookkeeping", "routine", "news", "health", "milestone", "alarm", "death"]]
    schemas: PartyRuleSchemas


class PartySummary(TypedDict):
    id: str
    name: NotRequired[str | None]
    ruleset: NotRequired[str | None]
    version: NotRequired[int | None]
    hour: NotRequired[int | None]
    day: NotRequired[int | None]
    member_count: NotRequired[int | None]
    roll_call: NotRequired[str | None]
    problem: NotRequired[str | None]
    created_at: NotRequired[str | None]
    campaign: NotRequired[str | None]
    world: NotRequired[str | None]
    members: NotRequired[list[MemberSummary] | None]


class PartyWords(TypedDict):
    time: str
    food: str
    water: str
    fodder: str | None
    warnings: dict[str, str]
    carried: dict[str, str]


class PassingConditions(TypedDict):
    until_hour: int
    conditions: dict[str, Any]


class PathfinderNewMember(TypedDict):
    id: NotRequired[str | None]
    name: str
    stats: NotRequired[dict[str, Any]]
    kind: NotRequired[Literal["person", "mule", "horse", "pony", "camel", "ox", "dog", "cat"] | None]
    count: NotRequired[int]
    company: NotRequired[str | None]
    needs: NotRequired[Needs]
    conditions: NotRequired[ConditionChanges]
    external_id: NotRequired[str | None]
    animal: NotRequired[bool]
    grazes: NotRequired[bool]
    carries_lb: NotRequired[float | None]
    other_load_lb: NotRequired[float]
    carries_slots: NotRequired[float | None]


class Percentiles(TypedDict):
    p10: float | None
    p50: float | None
    p90: float | None


class Pf2eEffects(TypedDict):
    ac: int
    saves: int
    exploration_activities: bool
    max_hp: int
    subsist: int


class Pf2eNeeds(TypedDict):
    rations: int
    waterskins: int
    water_quarts: float


class Pf2eNeedsQuestion(TypedDict):
    members: NotRequired[int]
    days: NotRequired[int]
    water_quarts: NotRequired[float]


class Pf2eOptions(TypedDict):
    enough: NotRequired[float]
    short_days: NotRequired[Literal["pro-rata", "whole"]]
    ration_lb: NotRequired[float]
    water_quarts: NotRequired[float]
    least_grace_days: NotRequired[int]
    extreme_weather: NotRequired[bool]
    minor_dice: NotRequired[int]
    moderate_dice: NotRequired[int]
    humid_from: NotRequired[float]


class Pf2eOptionsPatch(TypedDict):
    enough: NotRequired[float | None]
    short_days: NotRequired[Literal["pro-rata", "whole"] | None]
    ration_lb: NotRequired[float | None]
    water_quarts: NotRequired[float | None]
    least_grace_days: NotRequired[int | None]
    extreme_weather: NotRequired[bool | None]
    minor_dice: NotRequired[int | None]
    moderate_dice: NotRequired[int | None]
    humid_from: NotRequired[float | None]


class Pf2eStats(TypedDict):
    con_mod: int
    max_hp: int
    speed: NotRequired[int | None]
    survival: NotRequired[int]
    fortitude: NotRequired[int | None]
    forager: NotRequired[bool]
    feeds_others: NotRequired[int | None]
    cold_protected: NotRequired[bool]
    heat_protected: NotRequired[bool]


class Pf2eStatsPatch(TypedDict):
    con_mod: NotRequired[int | None]
    max_hp: NotRequired[int | None]
    speed: NotRequired[int | None]
    survival: NotRequired[int | None]
    fortitude: NotRequired[int | None]
    forager: NotRequired[bool | None]
    feeds_others: NotRequired[int | None]
    cold_protected: NotRequired[bool | None]
    heat_protected: NotRequired[bool | None]


class Pf2eStatus(TypedDict):
    fatigued: NotRequired[bool]
    damage: NotRequired[int]
    days_without_food: NotRequired[int]
    days_without_water: NotRequired[int]
    subsist_penalty_hours: NotRequired[int]


class Pf2eStatusPatch(TypedDict):
    fatigued: NotRequired[bool | None]
    damage: NotRequired[int | None]
    days_without_food: NotRequired[int | None]
    days_without_water: NotRequired[int | None]
    subsist_penalty_hours: NotRequired[int | None]


class Pf2eSubsist(TypedDict):
    type: Literal["subsist"]
    rolls: NotRequired[list[int | None]]
    table_dice: NotRequired[bool]
    member: str
    bonus: NotRequired[int | None]
    dc: NotRequired[int | None]
    companion: NotRequired[str | None]


class Pf2eSurvival(TypedDict):
    days_of_grace: int
    food_days: int
    water_hours_least: int
    water_hours_most: int


class Pf2eSurvivalQuestion(TypedDict):
    con_mod: int
    max_hp: int
    least_grace_days: NotRequired[int]


class PinWeather(TypedDict):
    type: Literal["pin-weather"]
    day: NotRequired[int | None]
    sky: NotRequired[
        Literal[
            "clear",
            "cloudy",
            "overcast",
            "fog",
            "drizzle",
            "rain",
            "downpour",
            "thunderstorm",
            "sleet",
            "snow",
            "blizzard",
            "sandstorm",
        ]
        | None
    ]
    high_f: NotRequired[float | None]
    high_c: NotRequired[float | None]
    low_f: NotRequired[float | None]
    low_c: NotRequired[float | None]
    rain_in: NotRequired[float | None]
    rain_mm: NotRequired[float | None]
    humidity: NotRequired[float | None]
    wind: NotRequired[Literal["calm", "breeze", "windy", "gale", "storm"] | None]
    text: NotRequired[str | None]


class Problem(TypedDict):
    type: str
    title: str
    status: int
    detail: str
    message: str
    mentions: NotRequired[dict[str, str]]
    field: NotRequired[str]
    first_seq: NotRequired[int]
    roll: NotRequired[NeededRoll]
    member_left: NotRequired[bool]


class PublicPart(TypedDict):
    text: NotRequired[str]
    data: NotRequired[dict[str, Any]]
    known: NotRequired[bool]


class QrCode(TypedDict):
    rows: list[str]


class QrText(TypedDict):
    text: str


class RationPointsCost(TypedDict):
    gp: int


class RationPointsCostQuestion(TypedDict):
    members: int
    points: NotRequired[int]


class RationPointsSetup(TypedDict):
    kind: Literal["ration-points"]
    points: NotRequired[int]


class RationPointsShare(TypedDict):
    pass


class RationPointsView(TypedDict):
    kind: Literal["ration-points"]
    food_days: float | None
    water_days: float | None
    fodder_days: NotRequired[float | None]
    points: int
    spent_today: bool


class ReadMember(TypedDict):
    typed: str
    text: str
    member: dict[str, Any] | None
    ordinary: bool


class ReadMembers(TypedDict):
    lines: list[ReadMember]


class ReadName(TypedDict):
    typed: str
    known: bool
    kind: Literal["food", "drink", "fodder", "gear"]
    text: str
    pints: float
    line: dict[str, Any]


class ReadNames(TypedDict):
    names: list[ReadName]


class ReadQuestion(TypedDict):
    names: list[str]
    units: NotRequired[Literal["imperial", "metric"]]


class ReadTables(TypedDict):
    text: str


class Refill(TypedDict):
    type: Literal["refill"]
    id: NotRequired[str | None]


class RemoveStock(TypedDict):
    type: Literal["remove-stock"]
    id: str
    quantity: float
    containers: NotRequired[bool]


class ResistWater(TypedDict):
    type: Literal["resist-water"]
    rolls: NotRequired[list[int | None]]
    table_dice: NotRequired[bool]
    member: str


class Roll(TypedDict):
    purpose: str
    dice: str
    faces: list[int]
    bonus: int
    total: int
    target: int | None
    each: NotRequired[bool]


class RollTable(TypedDict):
    type: Literal["roll-table"]
    rolls: NotRequired[list[int | None]]
    table_dice: NotRequired[bool]
    table: str


class RouteWords(TypedDict):
    place: str
    states: list[str]
    pace: str
    progress: str
    text: str


class RulesetSchemas(TypedDict):
    stats: dict[str, Any]
    options: dict[str, Any]
    status: dict[str, Any]
    effects: dict[str, Any]
    actions: dict[str, dict[str, Any]]
    calculators: dict[str, dict[str, Any]]


class RulesetSummary(TypedDict):
    id: str
    name: str
    description: str
    credit: str


class RulesetView(TypedDict):
    id: str
    name: str
    description: str
    credit: str
    tables: dict[str, Any]
    events: dict[str, str]
    importances: dict[str, Literal["bookkeeping", "routine", "news", "health", "milestone", "alarm", "death"]]
    totals: list[str]
    schemas: RulesetSchemas


class ScheduleView(TypedDict):
    every_seconds: int | None
    cron: str | None
    timezone: str | None
    days: int
    catch_up: int
    pause_on: list[str]
    paused: bool
    paused_reason: str | None
    next_at: str | None
    play_through: NotRequired[bool]
    tick_ends_at_hour: NotRequired[int | None]
    whole_campaign: NotRequired[bool]
    level_at_hour: NotRequired[int | None]


class SetCamp(TypedDict):
    type: Literal["set-camp"]
    camp: CampSetupPatch | None


class SetCarriers(TypedDict):
    type: Literal["set-carriers"]
    beasts: NotRequired[bool]
    max_dice: NotRequired[int]
    encumbrance_relief: NotRequired[bool]
    ignored: NotRequired[bool]
    price_factor: NotRequired[int]
    short_journey_days: NotRequired[int]
    medium_journey_days: NotRequired[int]


class SetConditions(TypedDict):
    type: Literal["set-conditions"]
    conditions: ConditionChanges
    member: NotRequired[str | None]
    for_hours: NotRequired[int | None]


class SetSharing(TypedDict):
    type: Literal["set-sharing"]
    sharing: Literal["even", "in-order", "own"]


class SetStatus(TypedDict):
    type: Literal["set-status"]
    member: str
    status: NotRequired[
        Dragon107StatusPatch
        | HarnStatusPatch
        | LurAskoStatusPatch
        | Dnd4eStatusPatch
        | Dnd5eStatusPatch
        | Pf2eStatusPatch
        | HouseStatusPatch
        | BookkeepingStatusPatch
    ]
    alive: NotRequired[bool | None]


class SetUsageDice(TypedDict):
    type: Literal["set-usage-dice"]
    food: NotRequired[Literal[0, 4, 6, 8, 10, 12, 20] | None]
    water: NotRequired[Literal[0, 4, 6, 8, 10, 12, 20] | None]
    member: NotRequired[str | None]


class SeverityOdds(TypedDict):
    fine: NotRequired[float]
    mild: NotRequired[float]
    serious: NotRequired[float]
    critical: NotRequired[float]
    dead: NotRequired[float]


class SkippedStep(TypedDict):
    step: str
    chance: float
    reason: str


class StartDate(TypedDict):
    year: NotRequired[int | None]
    month: NotRequired[int | str]
    day: NotRequired[int]


class StartDatePatch(TypedDict):
    year: NotRequired[int | None]
    month: NotRequired[int | str | None]
    day: NotRequired[int | None]


class StarterView(TypedDict):
    id: Literal["jungle", "arctic", "desert", "sea", "frontier"]
    name: str
    description: str
    title: str
    journey: str


class StockPortion(TypedDict):
    id: str
    quantity: NotRequired[float | None]


class StockShare(TypedDict):
    items: NotRequired[list[StockPortion]]


class SuppliesSchemas(TypedDict):
    setup: dict[str, Any]
    view: dict[str, Any]
    share: dict[str, Any]
    actions: dict[str, dict[str, Any]]
    calculators: dict[str, dict[str, Any]]


class SupplyDiceAutoCheck(TypedDict):
    every_days: int
    difficulty: NotRequired[int | None]
    modifiers: NotRequired[list[Literal["create-water", "create-food-and-water", "water-find", "survival"]]]


class SupplyDiceChecked(TypedDict):
    kept: int
    level: Literal["last-day", "lean", "ample", "bountiful"]
    encumbrance: Literal["none", "light", "heavy"]
    difficulty: int
    rolls: list[Roll]


class SupplyDiceCost(TypedDict):
    sp: int


SupplyDiceCostQuestion = TypedDict(
    "SupplyDiceCostQuestion",
    {
        "members": NotRequired[int],
        "from": NotRequired[int],
        "to": int,
        "price_factor": NotRequired[int],
    },
)


class SupplyDiceOdds(TypedDict):
    kept: list[float]
    difficulty: int


class SupplyDiceSetup(TypedDict):
    kind: Literal["supply-dice"]
    dice: NotRequired[int]
    beasts: NotRequired[bool]
    max_dice: NotRequired[int]
    encumbrance_relief: NotRequired[bool]
    ignored: NotRequired[bool]
    price_factor: NotRequired[int]
    short_journey_days: NotRequired[int]
    medium_journey_days: NotRequired[int]
    auto_check: NotRequired[SupplyDiceAutoCheck | None]
    found_food: NotRequired[bool]


class SupplyDiceShare(TypedDict):
    dice: NotRequired[int]


class SupplyDiceTravel(TypedDict):
    days: float
    going: NotRequired[Literal["easy", "difficult"]]


class SupplyDiceView(TypedDict):
    kind: Literal["supply-dice"]
    food_days: float | None
    water_days: float | None
    fodder_days: NotRequired[float | None]
    dice: int
    level: Literal["last-day", "lean", "ample", "bountiful"]
    encumbrance: Literal["none", "light", "heavy"]
    last_day_spent: bool
    found_food: bool
    beasts: bool
    max_dice: int
    encumbrance_relief: bool
    ignored: bool
    price_factor: int
    short_journey_days: int
    medium_journey_days: int
    auto_check: SupplyDiceAutoCheck | None


class SurvivalQuestion(TypedDict):
    con: int
    conditions: NotRequired[ConditionChanges]
    cold_below_f: NotRequired[float]


class SurvivalTimes(TypedDict):
    food_days: int
    food_phase_days: int
    water_days: int
    water_phase_days: float


class SyncedMember(TypedDict):
    id: str
    name: NotRequired[str | None]
    stats: NotRequired[
        Dragon107StatsPatch
        | HarnStatsPatch
        | LurAskoStatsPatch
        | Dnd4eStatsPatch
        | Dnd5eStatsPatch
        | Pf2eStatsPatch
        | HouseStatsPatch
        | BookkeepingStatsPatch
    ]
    exhaustion: NotRequired[int | None]
    seen: NotRequired[dict[str, int] | int]
    eaten: NotRequired[Eaten]
    refunds: NotRequired[bool]
    animal: NotRequired[bool]
    grazes: NotRequired[bool]
    carries_lb: NotRequired[float | None]
    other_load_lb: NotRequired[float]
    carries_slots: NotRequired[float | None]


class Taint(TypedDict):
    dc: int
    text: NotRequired[str]
    days: NotRequired[float | None]


class TodayWords(TypedDict):
    food: IntakeWords
    water: IntakeWords


class TokenChanges(TypedDict):
    name: NotRequired[str | None]
    may: NotRequired[list[Literal["cast", "forage", "hunt", "subsist", "lead"]]]
    sees: NotRequired[Literal["all-groups", "own-group"]]


class TokenView(TypedDict):
    id: str
    role: Literal["gm", "player", "member"]
    name: str | None
    created_at: str
    member: str | None
    party: str | None
    may: list[str]
    active: bool
    sees: Literal["all-groups", "own-group"]


class TurnBack(TypedDict):
    type: Literal["turn-back"]


class Undo(TypedDict):
    to_version: NotRequired[int]
    to_hour: NotRequired[int]


class UsageDiceSetup(TypedDict):
    kind: Literal["usage-dice"]
    food: NotRequired[Literal[0, 4, 6, 8, 10, 12, 20]]
    water: NotRequired[Literal[0, 4, 6, 8, 10, 12, 20]]
    each_member: NotRequired[bool]
    steps_down_on: NotRequired[int]
    smallest: NotRequired[Literal[4, 6, 8, 10, 12, 20]]


class UsageDiceShare(TypedDict):
    pass


class UsageDiceView(TypedDict):
    kind: Literal["usage-dice"]
    food_days: float | None
    water_days: float | None
    fodder_days: NotRequired[float | None]
    food: Literal[0, 4, 6, 8, 10, 12, 20]
    water: Literal[0, 4, 6, 8, 10, 12, 20]
    each_member: bool
    steps_down_on: int
    smallest: Literal[4, 6, 8, 10, 12, 20]
    members: list[OwnUsageDice]


class UseStock(TypedDict):
    type: Literal["use-stock"]
    id: str
    quantity: NotRequired[float]
    each_member: NotRequired[bool]


class Vehicle(TypedDict):
    name: str
    miles_per_hour: NotRequired[float | None]
    hours: NotRequired[int]
    sheltered: NotRequired[bool]
    carries_lb: NotRequired[float | None]
    goes_on: NotRequired[Literal["land", "water", "air"]]
    sails: NotRequired[bool]
    needs_animal: NotRequired[bool]


class VehiclePatch(TypedDict):
    name: str
    miles_per_hour: NotRequired[float | None]
    hours: NotRequired[int | None]
    sheltered: NotRequired[bool | None]
    carries_lb: NotRequired[float | None]
    goes_on: NotRequired[Literal["land", "water", "air"] | None]
    sails: NotRequired[bool | None]
    needs_animal: NotRequired[bool | None]


class WayChoice(TypedDict):
    name: str
    text: str
    miles: float
    days: float
    places: list[str]
    steps: list[dict[str, Any]]


class WayChoices(TypedDict):
    data: list[WayChoice]


class WayLeg(TypedDict):
    name: NotRequired[str | None]
    land: NotRequired[
        Literal[
            "plains",
            "water",
            "coast",
            "town",
            "hills",
            "forest",
            "desert",
            "tundra",
            "underground",
            "jungle",
            "swamp",
            "mountains",
        ]
    ]
    miles: NotRequired[float | None]
    km: NotRequired[float | None]
    hexes: NotRequired[float | None]
    days: NotRequired[float | None]
    road: NotRequired[bool]
    by: NotRequired[
        Literal[
            "foot",
            "canoe",
            "rowboat",
            "keelboat",
            "sailing-ship",
            "longship",
            "galley",
            "airship",
            "dog-sled",
            "wagon",
            "horseback",
        ]
        | Vehicle
        | None
    ]
    speed: NotRequired[float | None]
    conditions: NotRequired[ConditionChanges]
    tainted: NotRequired[Taint | None]
    climate: NotRequired[
        Literal[
            "desert",
            "high-desert",
            "steppe",
            "rainforest",
            "monsoon",
            "savanna",
            "subtropical",
            "mediterranean",
            "oceanic",
            "continental",
            "subarctic",
            "tundra",
            "alpine",
            "rainless-desert",
            "taiga",
            "ice-cap",
        ]
        | ClimateFigures
        | None
    ]
    forage_dc: NotRequired[int | None]
    navigation_dc: NotRequired[int | None]
    lost_chance: NotRequired[float | None]
    encounters: NotRequired[LocalEncounters | None]
    region: NotRequired[str | None]
    place: NotRequired[str | None]
    way: NotRequired[str | None]


class WeatherDays(TypedDict):
    days: list[DayWeather]


class WeatherDaysQuestion(TypedDict):
    climate: (
        Literal[
            "desert",
            "high-desert",
            "steppe",
            "rainforest",
            "monsoon",
            "savanna",
            "subtropical",
            "mediterranean",
            "oceanic",
            "continental",
            "subarctic",
            "tundra",
            "alpine",
            "rainless-desert",
            "taiga",
            "ice-cap",
        ]
        | ClimateFigures
    )
    days: NotRequired[int]
    day_of_year: NotRequired[int]
    seed: NotRequired[int | None]
    warmer_f: NotRequired[float]
    wetter: NotRequired[float]
    units: NotRequired[Literal["imperial", "metric"]]


class WeatherPin(TypedDict):
    day: int
    high_f: NotRequired[float | None]
    low_f: NotRequired[float | None]
    rain_in: NotRequired[float | None]
    humidity: NotRequired[float | None]
    wind: NotRequired[Literal["calm", "breeze", "windy", "gale", "storm"] | None]
    sky: NotRequired[
        Literal[
            "clear",
            "cloudy",
            "overcast",
            "fog",
            "drizzle",
            "rain",
            "downpour",
            "thunderstorm",
            "sleet",
            "snow",
            "blizzard",
            "sandstorm",
        ]
        | None
    ]
    text: NotRequired[str | None]


class WeatherSetup(TypedDict):
    climate: (
        Literal[
            "desert",
            "high-desert",
            "steppe",
            "rainforest",
            "monsoon",
            "savanna",
            "subtropical",
            "mediterranean",
            "oceanic",
            "continental",
            "subarctic",
            "tundra",
            "alpine",
            "rainless-desert",
            "taiga",
            "ice-cap",
        ]
        | ClimateFigures
    )
    warmer_f: NotRequired[float]
    wetter: NotRequired[float]
    seed: NotRequired[int | None]


class WeatherSetupPatch(TypedDict):
    climate: NotRequired[
        Literal[
            "desert",
            "high-desert",
            "steppe",
            "rainforest",
            "monsoon",
            "savanna",
            "subtropical",
            "mediterranean",
            "oceanic",
            "continental",
            "subarctic",
            "tundra",
            "alpine",
            "rainless-desert",
            "taiga",
            "ice-cap",
        ]
        | ClimateFiguresPatch
        | None
    ]
    warmer_f: NotRequired[float | None]
    wetter: NotRequired[float | None]
    seed: NotRequired[int | None]
    today: NotRequired[Any]
    pins: NotRequired[Any]


class WeatherView(TypedDict):
    climate: (
        Literal[
            "desert",
            "high-desert",
            "steppe",
            "rainforest",
            "monsoon",
            "savanna",
            "subtropical",
            "mediterranean",
            "oceanic",
            "continental",
            "subarctic",
            "tundra",
            "alpine",
            "rainless-desert",
            "taiga",
            "ice-cap",
        ]
        | ClimateFigures
    )
    warmer_f: float
    wetter: float
    today: DayWeather
    seed: NotRequired[int]
    pins: NotRequired[list[WeatherPin]]


class WebhookView(TypedDict):
    id: str
    url: str
    types: list[str] | None
    format: Literal["json", "discord"]
    created_at: str
    pending: int
    failures: int
    disabled: bool
    retry_at: str | None
    last_attempt: AttemptView | None
    last_failure: AttemptView | None
    name: str | None
    secrets: bool
    state: Literal["delivered", "delivering", "retrying", "disabled"]
    left_out: int
    whole_campaign: bool


AddedLine = TypedDict(
    "AddedLine",
    {
        "id": NotRequired[str | None],
        "item": NotRequired[str | None],
        "quantity": float,
        "unit": NotRequired[str | None],
        "name": NotRequired[str | None],
        "owner": NotRequired[str | None],
        "for": NotRequired[list[str] | None],
        "reserved": NotRequired[bool],
        "keeps_days": NotRequired[int | None],
        "food_days": NotRequired[float | None],
        "pounds": NotRequired[float | None],
        "calories": NotRequired[float | None],
        "pints": NotRequired[float | None],
        "weight_lb": NotRequired[float | None],
        "slots": NotRequired[float | None],
        "burn_hours": NotRequired[float | None],
        "lit": NotRequired[int],
        "relight": NotRequired[bool],
        "catches": NotRequired[float | None],
        "catches_at_most": NotRequired[float | None],
        "capacity": NotRequired[float | None],
        "refills_to": NotRequired[float | None],
        "tainted": NotRequired[Taint | None],
    },
)


class BookkeepingNewMember(TypedDict):
    id: NotRequired[str | None]
    name: str
    stats: NotRequired[BookkeepingStats]
    kind: NotRequired[Literal["person", "mule", "horse", "pony", "camel", "ox", "dog", "cat"] | None]
    count: NotRequired[int]
    company: NotRequired[str | None]
    needs: NotRequired[Needs]
    conditions: NotRequired[ConditionChanges]
    external_id: NotRequired[str | None]
    animal: NotRequired[bool]
    grazes: NotRequired[bool]
    carries_lb: NotRequired[float | None]
    other_load_lb: NotRequired[float]
    carries_slots: NotRequired[float | None]


class CalendarSetup(TypedDict):
    start: NotRequired[StartDate]
    today: NotRequired[StartDate | None]
    months: NotRequired[list[Month] | str]
    leap_years: NotRequired[LeapYears | None]
    midwinter: NotRequired[Midwinter | None]
    southern: NotRequired[bool]


class CalendarSetupPatch(TypedDict):
    start: NotRequired[StartDatePatch | None]
    today: NotRequired[StartDatePatch | None]
    months: NotRequired[list[Month] | str | None]
    leap_years: NotRequired[LeapYearsPatch | None]
    midwinter: NotRequired[MidwinterPatch | None]
    southern: NotRequired[bool | None]


class CalendarView(TypedDict):
    start: NotRequired[StartDate]
    months: list[Month]
    leap_years: NotRequired[LeapYears | None]
    midwinter: NotRequired[Midwinter | None]
    southern: NotRequired[bool]


class DateInMonths(TypedDict):
    months: list[Month]
    month: int | str
    day: NotRequired[int]


class Dnd2014NewMember(TypedDict):
    id: NotRequired[str | None]
    name: str
    stats: NotRequired[dict[str, Any]]
    kind: NotRequired[Literal["person", "mule", "horse", "pony", "camel", "ox", "dog", "cat"] | None]
    count: NotRequired[int]
    company: NotRequired[str | None]
    needs: NotRequired[Needs]
    conditions: NotRequired[ConditionChanges]
    external_id: NotRequired[str | None]
    animal: NotRequired[bool]
    grazes: NotRequired[bool]
    carries_lb: NotRequired[float | None]
    other_load_lb: NotRequired[float]
    carries_slots: NotRequired[float | None]


class Dnd2024NewMember(TypedDict):
    id: NotRequired[str | None]
    name: str
    stats: NotRequired[dict[str, Any]]
    kind: NotRequired[Literal["person", "mule", "horse", "pony", "camel", "ox", "dog", "cat"] | None]
    count: NotRequired[int]
    company: NotRequired[str | None]
    needs: NotRequired[Needs]
    conditions: NotRequired[ConditionChanges]
    external_id: NotRequired[str | None]
    animal: NotRequired[bool]
    grazes: NotRequired[bool]
    carries_lb: NotRequired[float | None]
    other_load_lb: NotRequired[float]
    carries_slots: NotRequired[float | None]


class Dnd4eNewMember(TypedDict):
    id: NotRequired[str | None]
    name: str
    stats: NotRequired[dict[str, Any]]
    kind: NotRequired[Literal["person", "mule", "horse", "pony", "camel", "ox", "dog", "cat"] | None]
    count: NotRequired[int]
    company: NotRequired[str | None]
    needs: NotRequired[Needs]
    conditions: NotRequired[ConditionChanges]
    external_id: NotRequired[str | None]
    animal: NotRequired[bool]
    grazes: NotRequired[bool]
    carries_lb: NotRequired[float | None]
    other_load_lb: NotRequired[float]
    carries_slots: NotRequired[float | None]


class Dragon107NewMember(TypedDict):
    id: NotRequired[str | None]
    name: str
    stats: NotRequired[dict[str, Any]]
    kind: NotRequired[Literal["person", "mule", "horse", "pony", "camel", "ox", "dog", "cat"] | None]
    count: NotRequired[int]
    company: NotRequired[str | None]
    needs: NotRequired[Needs]
    conditions: NotRequired[ConditionChanges]
    external_id: NotRequired[str | None]
    animal: NotRequired[bool]
    grazes: NotRequired[bool]
    carries_lb: NotRequired[float | None]
    other_load_lb: NotRequired[float]
    carries_slots: NotRequired[float | None]


EditStock = TypedDict(
    "EditStock",
    {
        "type": Literal["edit-stock"],
        "id": str,
        "delete": NotRequired[bool],
        "item": NotRequired[str | None],
        "quantity": NotRequired[float],
        "unit": NotRequired[str | None],
        "name": NotRequired[str | None],
        "owner": NotRequired[str | None],
        "for": NotRequired[list[str] | None],
        "reserved": NotRequired[bool],
        "keeps_days": NotRequired[int | None],
        "food_days": NotRequired[float | None],
        "pounds": NotRequired[float | None],
        "calories": NotRequired[float | None],
        "pints": NotRequired[float | None],
        "weight_lb": NotRequired[float | None],
        "slots": NotRequired[float | None],
        "burn_hours": NotRequired[float | None],
        "lit": NotRequired[int],
        "relight": NotRequired[bool],
        "catches": NotRequired[float | None],
        "catches_at_most": NotRequired[float | None],
        "capacity": NotRequired[float | None],
        "refills_to": NotRequired[float | None],
        "tainted": NotRequired[Taint | None],
    },
)


EncounterCheck = TypedDict(
    "EncounterCheck",
    {
        "at": list[int],
        "dice": NotRequired[str],
        "at_least": int,
        "by_land": NotRequired[
            dict[
                Literal[
                    "plains",
                    "water",
                    "coast",
                    "town",
                    "hills",
                    "forest",
                    "desert",
                    "tundra",
                    "underground",
                    "jungle",
                    "swamp",
                    "mountains",
                ],
                int,
            ]
        ],
        "on_roads": NotRequired[int],
        "table": NotRequired[str | None],
        "if": NotRequired[OrderCondition | None],
    },
)


class EncountersView(TypedDict):
    checks: list[EncounterCheck]
    sentences: list[str]
    table_names: list[str]
    hash: str | None


class Event(TypedDict):
    seq: int
    hour: int
    day: int
    type: str
    text: str
    importance: Literal["bookkeeping", "routine", "news", "health", "milestone", "alarm", "death"]
    undoable: bool
    member: NotRequired[str | None]
    rolls: NotRequired[list[Roll]]
    data: NotRequired[dict[str, Any]]
    by: NotRequired[str | None]
    quiet: NotRequired[bool]
    public: NotRequired[PublicPart]


class EventPage(TypedDict):
    data: list[Event]
    has_more: bool
    first_seq: int
    last_seq: int
    scheduled: bool
    undo: NotRequired[NextUndo | None]


class Export(TypedDict):
    party: dict[str, Any]
    schedule: NotRequired[dict[str, Any] | None]
    events: NotRequired[list[dict[str, Any]]]
    world: NotRequired[str | None]
    skip: NotRequired[bool]
    format: int
    linked: NotRequired[list[ExportedGroup]]
    warnings: NotRequired[list[str]]


class HarnDailyRoll(TypedDict):
    result: Literal["CF", "MF", "MS", "CS"] | None
    injury: int
    obesity: int
    kill_dice: int
    dead: bool
    complication: str | None
    rolls: list[Roll]


class HarnEffects(TypedDict):
    physical_penalty: int
    hunger_penalty: int
    thirst_penalty: int
    applies_to: dict[str, list[str]]
    fatigue_factor: float
    frost_index: int
    body_heat: int
    healing: list[HarnHealing]
    to_treat: list[HarnUntreated]


class HarnNewMember(TypedDict):
    id: NotRequired[str | None]
    name: str
    stats: NotRequired[dict[str, Any]]
    kind: NotRequired[Literal["person", "mule", "horse", "pony", "camel", "ox", "dog", "cat"] | None]
    count: NotRequired[int]
    company: NotRequired[str | None]
    needs: NotRequired[Needs]
    conditions: NotRequired[ConditionChanges]
    external_id: NotRequired[str | None]
    animal: NotRequired[bool]
    grazes: NotRequired[bool]
    carries_lb: NotRequired[float | None]
    other_load_lb: NotRequired[float]
    carries_slots: NotRequired[float | None]


class HarnOptions(TypedDict):
    enough: NotRequired[float]
    short_days: NotRequired[Literal["pro-rata", "whole"]]
    ration_lb: NotRequired[float]
    freezing_f: NotRequired[float]
    cold_f: NotRequired[float]
    hot_f: NotRequired[float]
    very_hot_f: NotRequired[float]
    lowest_target: NotRequired[int]
    highest_target: NotRequired[int]
    hunger_per_step: NotRequired[int]
    thirst_per_step: NotRequired[int]
    complications: NotRequired[list[str]]
    complication_points: NotRequired[int]
    complication_rate: NotRequired[int]
    frost_dice: NotRequired[HarnFrostDice]
    cold_fewer_dice: NotRequired[int]
    frost_step_f: NotRequired[float | None]
    shelter_warms: NotRequired[bool]
    shock_dice: NotRequired[HarnShockDice]
    kill_dice: NotRequired[HarnKillDice]
    sun_dice: NotRequired[HarnSunDice]
    sun_off_each_die: NotRequired[int]
    sunny_watches: NotRequired[list[int]]
    tanning: NotRequired[bool]
    tan_points: NotRequired[int]
    tan_days: NotRequired[int]
    healing_days: NotRequired[int]
    critical_healing: NotRequired[int]
    marginal_healing: NotRequired[int]
    treated_healing: NotRequired[int]
    ee_days: NotRequired[int]
    amputation: NotRequired[HarnAmputation]


class HarnOptionsPatch(TypedDict):
    enough: NotRequired[float | None]
    short_days: NotRequired[Literal["pro-rata", "whole"] | None]
    ration_lb: NotRequired[float | None]
    freezing_f: NotRequired[float | None]
    cold_f: NotRequired[float | None]
    hot_f: NotRequired[float | None]
    very_hot_f: NotRequired[float | None]
    lowest_target: NotRequired[int | None]
    highest_target: NotRequired[int | None]
    hunger_per_step: NotRequired[int | None]
    thirst_per_step: NotRequired[int | None]
    complications: NotRequired[list[str] | None]
    complication_points: NotRequired[int | None]
    complication_rate: NotRequired[int | None]
    frost_dice: NotRequired[HarnFrostDicePatch | None]
    cold_fewer_dice: NotRequired[int | None]
    frost_step_f: NotRequired[float | None]
    shelter_warms: NotRequired[bool | None]
    shock_dice: NotRequired[HarnShockDicePatch | None]
    kill_dice: NotRequired[HarnKillDicePatch | None]
    sun_dice: NotRequired[HarnSunDicePatch | None]
    sun_off_each_die: NotRequired[int | None]
    sunny_watches: NotRequired[list[int] | None]
    tanning: NotRequired[bool | None]
    tan_points: NotRequired[int | None]
    tan_days: NotRequired[int | None]
    healing_days: NotRequired[int | None]
    critical_healing: NotRequired[int | None]
    marginal_healing: NotRequired[int | None]
    treated_healing: NotRequired[int | None]
    ee_days: NotRequired[int | None]
    amputation: NotRequired[HarnAmputationPatch | None]


class HarnTreatment(TypedDict):
    treatment: str
    bonus: int
    result: Literal["CF", "MF", "MS", "CS"] | None
    outcome: Literal["H2", "H3", "H4", "H5", "H6", "EE", "Inf", "BL", "MI", "none"]
    healing_rate: int | None
    rolls: list[Roll]


class HarnTreatmentQuestion(TypedDict):
    rolls: NotRequired[list[int | None]]
    seed: NotRequired[int | None]
    injury: Literal["starvation", "dehydration", "frost", "sunburn", "hypothermia", "sunstroke", "complication"]
    points: NotRequired[int]
    skill: NotRequired[int | None]
    options: NotRequired[HarnOptions]


class HouseClause(TypedDict):
    when: Literal[
        "hungry",
        "thirsty",
        "deprived",
        "fed",
        "watered",
        "provided",
        "sleepless",
        "rested",
        "cold",
        "hot",
        "exposed",
        "active",
        "always",
        "forced-march",
    ]
    or_when: NotRequired[
        list[
            Literal[
                "hungry",
                "thirsty",
                "deprived",
                "fed",
                "watered",
                "provided",
                "sleepless",
                "rested",
                "cold",
                "hot",
                "exposed",
                "active",
            ]
        ]
    ]
    unless: NotRequired[
        list[
            Literal[
                "hungry",
                "thirsty",
                "deprived",
                "fed",
                "watered",
                "provided",
                "sleepless",
                "rested",
                "cold",
                "hot",
                "exposed",
                "active",
            ]
        ]
    ]
    only_if: NotRequired[str | None]
    below: NotRequired[float | None]
    below_f: NotRequired[float | None]
    above_f: NotRequired[float | None]
    after_days: NotRequired[int | float | str | None]
    every_days: NotRequired[int | None]
    after_hours: NotRequired[int | float | str | None]
    every_hours: NotRequired[int | None]
    times: NotRequired[int]
    save: NotRequired[HouseSave | None]
    change: NotRequired[dict[str, int | float | str | list[int | float | str]]]
    blocks_healing: NotRequired[bool]
    cause: NotRequired[str | None]


class HouseNeed(TypedDict):
    rations: NotRequired[float]
    gallons: NotRequired[float | None]
    ration_lb: NotRequired[float]
    heat: NotRequired[list[HeatNeed]]
    cold: NotRequired[list[ColdNeed]]
    activity: NotRequired[dict[Literal["rest", "normal", "hard", "extreme"], NeedFactors]]


class HouseNeedPatch(TypedDict):
    rations: NotRequired[float | None]
    gallons: NotRequired[float | None]
    ration_lb: NotRequired[float | None]
    heat: NotRequired[list[HeatNeed] | None]
    cold: NotRequired[list[ColdNeed] | None]
    activity: NotRequired[dict[Literal["rest", "normal", "hard", "extreme"], NeedFactorsPatch | None] | None]


class HouseRule(TypedDict):
    name: NotRequired[str]
    credit: NotRequired[str]
    stats: NotRequired[dict[str, int | float]]
    need: NotRequired[HouseNeed]
    tracks: NotRequired[dict[str, HouseTrack]]
    rules: NotRequired[list[HouseClause]]
    forage: NotRequired[HouseForage | None]
    labels: NotRequired[dict[str, str]]


class HouseRuleInWords(TypedDict):
    rule: HouseRule
    sentences: list[str]


class HouseRulePatch(TypedDict):
    name: NotRequired[str | None]
    credit: NotRequired[str | None]
    stats: NotRequired[dict[str, int | float | None] | None]
    need: NotRequired[HouseNeedPatch | None]
    tracks: NotRequired[dict[str, HouseTrackPatch | None] | None]
    rules: NotRequired[list[HouseClause] | None]
    forage: NotRequired[HouseForagePatch | None]
    labels: NotRequired[dict[str, str | None] | None]


class HouseRuleQuestion(TypedDict):
    rule: HouseRule
    units: NotRequired[Literal["imperial", "metric"]]


class HouseRulesNewMember(TypedDict):
    id: NotRequired[str | None]
    name: str
    stats: NotRequired[HouseStats]
    kind: NotRequired[Literal["person", "mule", "horse", "pony", "camel", "ox", "dog", "cat"] | None]
    count: NotRequired[int]
    company: NotRequired[str | None]
    needs: NotRequired[Needs]
    conditions: NotRequired[ConditionChanges]
    external_id: NotRequired[str | None]
    animal: NotRequired[bool]
    grazes: NotRequired[bool]
    carries_lb: NotRequired[float | None]
    other_load_lb: NotRequired[float]
    carries_slots: NotRequired[float | None]


class Leg(TypedDict):
    name: NotRequired[str | None]
    land: NotRequired[
        Literal[
            "plains",
            "water",
            "coast",
            "town",
            "hills",
            "forest",
            "desert",
            "tundra",
            "underground",
            "jungle",
            "swamp",
            "mountains",
        ]
    ]
    miles: NotRequired[float | None]
    km: NotRequired[float | None]
    hexes: NotRequired[float | None]
    days: NotRequired[float | None]
    road: NotRequired[bool]
    by: NotRequired[
        Literal[
            "foot",
            "canoe",
            "rowboat",
            "keelboat",
            "sailing-ship",
            "longship",
            "galley",
            "airship",
            "dog-sled",
            "wagon",
            "horseback",
        ]
        | Vehicle
        | None
    ]
    speed: NotRequired[float | None]
    conditions: NotRequired[ConditionChanges]
    tainted: NotRequired[Taint | None]
    climate: NotRequired[
        Literal[
            "desert",
            "high-desert",
            "steppe",
            "rainforest",
            "monsoon",
            "savanna",
            "subtropical",
            "mediterranean",
            "oceanic",
            "continental",
            "subarctic",
            "tundra",
            "alpine",
            "rainless-desert",
            "taiga",
            "ice-cap",
        ]
        | ClimateFigures
        | None
    ]
    forage_dc: NotRequired[int | None]
    navigation_dc: NotRequired[int | None]
    lost_chance: NotRequired[float | None]
    encounters: NotRequired[LocalEncounters | None]
    region: NotRequired[str | None]
    place: NotRequired[str | None]
    way: NotRequired[str | None]


LineView = TypedDict(
    "LineView",
    {
        "id": str,
        "item": str | None,
        "quantity": float,
        "unit": str,
        "name": str | None,
        "label": str,
        "owner": str | None,
        "for": list[str] | None,
        "reserved": bool,
        "keeps_days": int | None,
        "spoils_in_days": int | None,
        "food_days": float | None,
        "pounds": float | None,
        "calories": float | None,
        "pints": float | None,
        "drawn": float,
        "kind": Literal["food", "drink", "fodder", "gear"],
        "weight_lb": float,
        "slots": float | None,
        "burn_hours": float | None,
        "lit": int,
        "relight": bool,
        "light_hours": float | None,
        "catches": float | None,
        "catches_at_most": float | None,
        "capacity": float | None,
        "refills_to": float | None,
        "tainted": Taint | None,
        "days_left": float | None,
        "words": LineWords,
    },
)


class LoadView(TypedDict):
    pounds: float
    limit: float | None
    slots: float
    slots_limit: float | None
    text: str
    over: bool
    members: list[MemberLoad]


class LurAskoForageQuestion(TypedDict):
    rolls: NotRequired[list[int | None]]
    seed: NotRequired[int | None]
    int: NotRequired[int]
    bonus: NotRequired[int]
    hindrance: NotRequired[int]
    outdoorsmanship: NotRequired[bool]
    terrain: NotRequired[Literal["lush", "ordinary", "sparse", "barren", "settled"]]
    options: NotRequired[LurAskoOptions]


class LurAskoForaging(TypedDict):
    success: bool
    pounds: int
    hours: int
    rolls: list[Roll]


class LurAskoHuntQuestion(TypedDict):
    rolls: NotRequired[list[int | None]]
    seed: NotRequired[int | None]
    hunters: NotRequired[list[LurAskoHunter]]
    hindrance: NotRequired[int]
    terrain: NotRequired[Literal["lush", "ordinary", "sparse", "barren", "settled"]]
    options: NotRequired[LurAskoOptions]


class LurAskoHunting(TypedDict):
    success: bool
    hours: int
    opening: str | None
    rolls: list[Roll]


class LurAskoNewMember(TypedDict):
    id: NotRequired[str | None]
    name: str
    stats: NotRequired[dict[str, Any]]
    kind: NotRequired[Literal["person", "mule", "horse", "pony", "camel", "ox", "dog", "cat"] | None]
    count: NotRequired[int]
    company: NotRequired[str | None]
    needs: NotRequired[Needs]
    conditions: NotRequired[ConditionChanges]
    external_id: NotRequired[str | None]
    animal: NotRequired[bool]
    grazes: NotRequired[bool]
    carries_lb: NotRequired[float | None]
    other_load_lb: NotRequired[float]
    carries_slots: NotRequired[float | None]


class MemberChanges(TypedDict):
    name: NotRequired[str]
    stats: NotRequired[
        Dragon107StatsPatch
        | HarnStatsPatch
        | LurAskoStatsPatch
        | Dnd4eStatsPatch
        | Dnd5eStatsPatch
        | Pf2eStatsPatch
        | HouseStatsPatch
        | BookkeepingStatsPatch
    ]
    kind: NotRequired[Literal["person", "mule", "horse", "pony", "camel", "ox", "dog", "cat"] | None]
    company: NotRequired[str | None]
    needs: NotRequired[NeedsChanges | None]
    conditions: NotRequired[ConditionChanges | None]
    external_id: NotRequired[str | None]
    animal: NotRequired[bool]
    grazes: NotRequired[bool]
    carries_lb: NotRequired[float | None]
    other_load_lb: NotRequired[float]
    carries_slots: NotRequired[float | None]
    whole_company: NotRequired[bool]


class MemberOdds(TypedDict):
    id: str
    name: str
    alive: float
    severity: SeverityOdds


class Merge(TypedDict):
    members: NotRequired[list[str] | None]
    supplies: NotRequired[StockShare | RationPointsShare | SupplyDiceShare | UsageDiceShare | Literal["share"]]
    clocks: NotRequired[Literal["match", "ignore"]]
    party: str
    token: NotRequired[str | None]


class MinimalChange(TypedDict):
    events: list[Event]
    last_seq: int
    version: int


class MonthsQuestion(TypedDict):
    months: list[Month] | str
    date: NotRequired[DateInMonths | None]


NewLine = TypedDict(
    "NewLine",
    {
        "id": NotRequired[str | None],
        "item": NotRequired[str | None],
        "quantity": float,
        "unit": NotRequired[str | None],
        "name": NotRequired[str | None],
        "owner": NotRequired[str | None],
        "for": NotRequired[list[str] | None],
        "reserved": NotRequired[bool],
        "keeps_days": NotRequired[int | None],
        "food_days": NotRequired[float | None],
        "pounds": NotRequired[float | None],
        "calories": NotRequired[float | None],
        "pints": NotRequired[float | None],
        "weight_lb": NotRequired[float | None],
        "slots": NotRequired[float | None],
        "burn_hours": NotRequired[float | None],
        "lit": NotRequired[int],
        "relight": NotRequired[bool],
        "catches": NotRequired[float | None],
        "catches_at_most": NotRequired[float | None],
        "capacity": NotRequired[float | None],
        "refills_to": NotRequired[float | None],
        "tainted": NotRequired[Taint | None],
    },
)


class NewMember(TypedDict):
    id: NotRequired[str | None]
    name: str
    stats: NotRequired[
        Dragon107Stats | HarnStats | LurAskoStats | Dnd4eStats | Dnd5eStats | Pf2eStats | HouseStats | BookkeepingStats
    ]
    kind: NotRequired[Literal["person", "mule", "horse", "pony", "camel", "ox", "dog", "cat"] | None]
    count: NotRequired[int]
    company: NotRequired[str | None]
    needs: NotRequired[Needs]
    conditions: NotRequired[ConditionChanges]
    external_id: NotRequired[str | None]
    animal: NotRequired[bool]
    grazes: NotRequired[bool]
    carries_lb: NotRequired[float | None]
    other_load_lb: NotRequired[float]
    carries_slots: NotRequired[float | None]


class PartyRuleViewPage(TypedDict):
    data: list[PartyRuleView]
    has_more: bool


class PartySummaryPage(TypedDict):
    data: list[PartySummary]
    has_more: bool


class RulesetSummaryPage(TypedDict):
    data: list[RulesetSummary]
    has_more: bool


class StarterViewPage(TypedDict):
    data: list[StarterView]
    has_more: bool


class TokenViewPage(TypedDict):
    data: list[TokenView]
    has_more: bool


class WebhookViewPage(TypedDict):
    data: list[WebhookView]
    has_more: bool


class Place(TypedDict):
    name: str
    land: NotRequired[
        Literal[
            "plains",
            "water",
            "coast",
            "town",
            "hills",
            "forest",
            "desert",
            "tundra",
            "underground",
            "jungle",
            "swamp",
            "mountains",
        ]
    ]
    road: NotRequired[bool]
    by: NotRequired[
        Literal[
            "foot",
            "canoe",
            "rowboat",
            "keelboat",
            "sailing-ship",
            "longship",
            "galley",
            "airship",
            "dog-sled",
            "wagon",
            "horseback",
        ]
        | Vehicle
        | None
    ]
    speed: NotRequired[float | None]
    conditions: NotRequired[ConditionChanges]
    tainted: NotRequired[Taint | None]
    climate: NotRequired[
        Literal[
            "desert",
            "high-desert",
            "steppe",
            "rainforest",
            "monsoon",
            "savanna",
            "subtropical",
            "mediterranean",
            "oceanic",
            "continental",
            "subarctic",
            "tundra",
            "alpine",
            "rainless-desert",
            "taiga",
            "ice-cap",
        ]
        | ClimateFigures
        | None
    ]
    forage_dc: NotRequired[int | None]
    navigation_dc: NotRequired[int | None]
    lost_chance: NotRequired[float | None]
    encounters: NotRequired[LocalEncounters | None]
    secret: NotRequired[bool]
    region: NotRequired[str | None]


class PresetView(TypedDict):
    id: str
    name: str
    description: str
    credit: str
    licence: str
    rule: HouseRule
    sentences: list[str]


class Region(TypedDict):
    name: str
    land: NotRequired[
        Literal[
            "plains",
            "water",
            "coast",
            "town",
            "hills",
            "forest",
            "desert",
            "tundra",
            "underground",
            "jungle",
            "swamp",
            "mountains",
        ]
    ]
    road: NotRequired[bool]
    by: NotRequired[
        Literal[
            "foot",
            "canoe",
            "rowboat",
            "keelboat",
            "sailing-ship",
            "longship",
            "galley",
            "airship",
            "dog-sled",
            "wagon",
            "horseback",
        ]
        | Vehicle
        | None
    ]
    speed: NotRequired[float | None]
    conditions: NotRequired[ConditionChanges]
    tainted: NotRequired[Taint | None]
    climate: NotRequired[
        Literal[
            "desert",
            "high-desert",
            "steppe",
            "rainforest",
            "monsoon",
            "savanna",
            "subtropical",
            "mediterranean",
            "oceanic",
            "continental",
            "subarctic",
            "tundra",
            "alpine",
            "rainless-desert",
            "taiga",
            "ice-cap",
        ]
        | ClimateFigures
        | None
    ]
    forage_dc: NotRequired[int | None]
    navigation_dc: NotRequired[int | None]
    lost_chance: NotRequired[float | None]
    encounters: NotRequired[LocalEncounters | None]
    secret: NotRequired[bool]


class RouteSetup(TypedDict):
    legs: NotRequired[list[Leg]]
    by: NotRequired[
        Literal[
            "foot",
            "canoe",
            "rowboat",
            "keelboat",
            "sailing-ship",
            "longship",
            "galley",
            "airship",
            "dog-sled",
            "wagon",
            "horseback",
        ]
        | Vehicle
        | None
    ]
    miles_per_day: NotRequired[float | None]
    pace: NotRequired[Literal["slow", "normal", "fast"]]
    sets_out_at: NotRequired[int]
    hours: NotRequired[int | None]
    marching: NotRequired[ConditionChanges]
    halted: NotRequired[bool]
    hex_miles: NotRequired[float]
    navigator: NotRequired[Navigator | None]
    overloaded_speed: NotRequired[float]
    secret: NotRequired[bool]
    at: NotRequired[str]


class RouteSetupPatch(TypedDict):
    legs: NotRequired[list[Leg] | None]
    by: NotRequired[
        Literal[
            "foot",
            "canoe",
            "rowboat",
            "keelboat",
            "sailing-ship",
            "longship",
            "galley",
            "airship",
            "dog-sled",
            "wagon",
            "horseback",
        ]
        | VehiclePatch
        | None
    ]
    miles_per_day: NotRequired[float | None]
    pace: NotRequired[Literal["slow", "normal", "fast"] | None]
    sets_out_at: NotRequired[int | None]
    hours: NotRequired[int | None]
    marching: NotRequired[ConditionChanges | None]
    halted: NotRequired[bool | None]
    hex_miles: NotRequired[float | None]
    navigator: NotRequired[Navigator | None]
    overloaded_speed: NotRequired[float | None]
    secret: NotRequired[bool | None]
    at: NotRequired[str | None]
    usual_hours: NotRequired[Any]
    vehicle: NotRequired[Any]
    place: NotRequired[Any]
    behind: NotRequired[Any]
    in_hexes: NotRequired[Any]
    leg: NotRequired[Any]
    leg_done: NotRequired[Any]
    ahead: NotRequired[Any]
    miles_done: NotRequired[Any]
    miles_today: NotRequired[Any]
    miles_left: NotRequired[Any]
    days_left: NotRequired[Any]
    arrived: NotRequired[Any]
    lost: NotRequired[Any]
    halted_until: NotRequired[Any]
    held: NotRequired[Any]
    words: NotRequired[Any]


class RouteView(TypedDict):
    legs: list[Leg]
    by: (
        Literal[
            "foot",
            "canoe",
            "rowboat",
            "keelboat",
            "sailing-ship",
            "longship",
            "galley",
            "airship",
            "dog-sled",
            "wagon",
            "horseback",
        ]
        | Vehicle
        | None
    )
    miles_per_day: float
    pace: Literal["slow", "normal", "fast"]
    sets_out_at: int
    hours: int
    usual_hours: bool
    vehicle: Vehicle | None
    marching: ConditionChanges
    halted: bool
    hex_miles: float
    navigator: Navigator | None
    overloaded_speed: float
    secret: bool
    leg: int
    leg_done: float | None
    place: str | None
    behind: list[Leg]
    in_hexes: bool
    ahead: list[Leg]
    miles_done: float | None
    miles_today: float | None
    miles_left: float | None
    days_left: float | None
    arrived: bool
    lost: bool | None
    halted_until: int | None
    held: bool
    words: RouteWords


class SetCalendar(TypedDict):
    type: Literal["set-calendar"]
    calendar: CalendarSetupPatch | None


class SetRoute(TypedDict):
    type: Literal["set-route"]
    route: RouteSetupPatch | None


class SetWeather(TypedDict):
    type: Literal["set-weather"]
    weather: WeatherSetupPatch | None


class Split(TypedDict):
    name: NotRequired[str | None]
    members: list[str]
    supplies: NotRequired[StockShare | RationPointsShare | SupplyDiceShare | UsageDiceShare | Literal["share"]]
    stay: NotRequired[bool]
    keep_at_hand: NotRequired[bool]
    linked: NotRequired[bool]
    conditions: NotRequired[ConditionChanges | None]
    route: NotRequired[RouteSetup | None]
    camp: NotRequired[CampSetup | None]


class StockSetup(TypedDict):
    kind: NotRequired[Literal["stock"]]
    sharing: NotRequired[Literal["even", "in-order", "own"]]
    items: NotRequired[list[NewLine]]


class StockView(TypedDict):
    kind: Literal["stock"]
    food_days: float | None
    water_days: float | None
    fodder_days: NotRequired[float | None]
    sharing: Literal["even", "in-order", "own"]
    items: list[LineView]


class SuppliesKindView(TypedDict):
    id: str
    name: str
    description: str
    credit: str
    tables: dict[str, Any]
    events: dict[str, str]
    importances: dict[str, Literal["bookkeeping", "routine", "news", "health", "milestone", "alarm", "death"]]
    schemas: SuppliesSchemas


class SupplyCheck(TypedDict):
    type: Literal["supply-check"]
    rolls: NotRequired[list[int | None]]
    table_dice: NotRequired[bool]
    difficulty: NotRequired[int]
    travel: NotRequired[SupplyDiceTravel]
    hazard: NotRequired[bool]
    modifiers: NotRequired[list[Literal["create-water", "create-food-and-water", "water-find", "survival"]]]


class SupplyDiceCheckQuestion(TypedDict):
    rolls: NotRequired[list[int | None]]
    seed: NotRequired[int | None]
    dice: NotRequired[int]
    difficulty: NotRequired[int]
    travel: NotRequired[SupplyDiceTravel]
    hazard: NotRequired[bool]
    beasts: NotRequired[bool]
    encumbrance_relief: NotRequired[bool]
    modifiers: NotRequired[list[Literal["create-water", "create-food-and-water", "water-find", "survival"]]]
    short_journey_days: NotRequired[int]
    medium_journey_days: NotRequired[int]


class SupplyDiceOddsQuestion(TypedDict):
    dice: NotRequired[int]
    difficulty: NotRequired[int]
    travel: NotRequired[SupplyDiceTravel]
    hazard: NotRequired[bool]
    beasts: NotRequired[bool]
    modifiers: NotRequired[list[Literal["create-water", "create-food-and-water", "water-find", "survival"]]]
    short_journey_days: NotRequired[int]
    medium_journey_days: NotRequired[int]


SyncedLine = TypedDict(
    "SyncedLine",
    {
        "id": str,
        "item": NotRequired[str | None],
        "quantity": float,
        "unit": NotRequired[str | None],
        "name": NotRequired[str | None],
        "owner": NotRequired[str | None],
        "for": NotRequired[list[str] | None],
        "reserved": NotRequired[bool],
        "keeps_days": NotRequired[int | None],
        "food_days": NotRequired[float | None],
        "pounds": NotRequired[float | None],
        "calories": NotRequired[float | None],
        "pints": NotRequired[float | None],
        "weight_lb": NotRequired[float | None],
        "slots": NotRequired[float | None],
        "burn_hours": NotRequired[float | None],
        "lit": NotRequired[int],
        "relight": NotRequired[bool],
        "catches": NotRequired[float | None],
        "catches_at_most": NotRequired[float | None],
        "capacity": NotRequired[float | None],
        "refills_to": NotRequired[float | None],
        "tainted": NotRequired[Taint | None],
        "seen": NotRequired[float],
    },
)


class TodayView(TypedDict):
    food: IntakeView
    water: IntakeView
    still_needs: str
    words: TodayWords


class TravelOn(TypedDict):
    type: Literal["travel"]
    rolls: NotRequired[list[int | None]]
    table_dice: NotRequired[bool]
    play_through: NotRequired[bool]
    hexes: NotRequired[float | None]
    miles: NotRequired[float | None]
    km: NotRequired[float | None]
    region: NotRequired[str | None]
    land: NotRequired[
        Literal[
            "plains",
            "water",
            "coast",
            "town",
            "hills",
            "forest",
            "desert",
            "tundra",
            "underground",
            "jungle",
            "swamp",
            "mountains",
        ]
        | None
    ]
    by: NotRequired[
        Literal[
            "foot",
            "canoe",
            "rowboat",
            "keelboat",
            "sailing-ship",
            "longship",
            "galley",
            "airship",
            "dog-sled",
            "wagon",
            "horseback",
        ]
        | Vehicle
        | None
    ]
    resume: NotRequired[bool]
    most_days: NotRequired[int]
    stop_when_short: NotRequired[bool]


Way = TypedDict(
    "Way",
    {
        "name": NotRequired[str | None],
        "from": str,
        "to": str,
        "legs": list[WayLeg],
        "one_way": NotRequired[bool],
        "secret": NotRequired[bool],
    },
)


class WholeAtlas(TypedDict):
    regions: NotRequired[list[Region]]
    places: NotRequired[list[Place]]
    ways: NotRequired[list[Way]]


class AddMember(TypedDict):
    type: Literal["add-member"]
    member: NewMember


class AddStock(TypedDict):
    type: Literal["add-stock"]
    items: list[AddedLine]
    top_up: NotRequired[bool]


class AtlasSetup(TypedDict):
    regions: NotRequired[list[Region]]
    places: NotRequired[list[Place]]
    ways: NotRequired[list[Way]]


class AtlasSetupPatch(TypedDict):
    regions: NotRequired[list[Region] | None]
    places: NotRequired[list[Place] | None]
    ways: NotRequired[list[Way] | None]
    hash: NotRequired[Any]
    region_names: NotRequired[Any]
    place_names: NotRequired[Any]


class ForecastDay(TypedDict):
    day: int
    hour: int
    all_alive: float
    nobody_short: float
    members: list[MemberOdds]
    supplies: dict[str, Percentiles]
    anybody_alive: NotRequired[float]
    arrived: NotRequired[float | None]
    miles_left: NotRequired[Percentiles | None]
    date: NotRequired[str | None]


class HarnDailyRollQuestion(TypedDict):
    rolls: NotRequired[list[int | None]]
    seed: NotRequired[int | None]
    kind: Literal["starvation", "dehydration"]
    end: int
    rate: int
    injury: NotRequired[int]
    obesity: NotRequired[int]
    options: NotRequired[HarnOptions]


class HarnFamineQuestion(TypedDict):
    days: int
    rate: int
    kind: NotRequired[Literal["starvation", "dehydration"]]
    end: NotRequired[int]
    options: NotRequired[HarnOptions]


class HarnFrostQuestion(TypedDict):
    end: int
    impact: int
    protection: NotRequired[
        int
        | dict[
            Literal[
                "skull",
                "eye",
                "face",
                "neck",
                "shoulder",
                "upper_arm",
                "elbow",
                "forearm",
                "hand",
                "thorax",
                "abdomen",
                "hip",
                "groin",
                "thigh",
                "knee",
                "calf",
                "foot",
            ],
            int,
        ]
    ]
    injuries: NotRequired[
        dict[
            Literal[
                "skull",
                "eye",
                "face",
                "neck",
                "shoulder",
                "upper_arm",
                "elbow",
                "forearm",
                "hand",
                "thorax",
                "abdomen",
                "hip",
                "groin",
                "thigh",
                "knee",
                "calf",
                "foot",
            ],
            int,
        ]
    ]
    options: NotRequired[HarnOptions]


class HarnNeedsQuestion(TypedDict):
    conditions: NotRequired[ConditionChanges]
    calories: NotRequired[float]
    pints: NotRequired[float]
    options: NotRequired[HarnOptions]


class HouseOptions(TypedDict):
    enough: NotRequired[float]
    rule: NotRequired[HouseRule]
    preset: NotRequired[Literal["starter", "wwn", "d20", "cairn"] | None]


class HouseOptionsPatch(TypedDict):
    enough: NotRequired[float | None]
    rule: NotRequired[HouseRulePatch | None]
    preset: NotRequired[Literal["starter", "wwn", "d20", "cairn"] | None]


class MemberView(TypedDict):
    id: str
    name: str
    external_id: str | None
    alive: bool
    severity: Literal["fine", "mild", "serious", "critical", "dead"]
    summary: str
    hardship: str
    afflictions: list[AfflictionView]
    stats: (
        Dragon107Stats | HarnStats | LurAskoStats | Dnd4eStats | Dnd5eStats | Pf2eStats | HouseStats | BookkeepingStats
    )
    needs: Needs
    conditions: dict[str, Any]
    passing_conditions: list[PassingConditions]
    status: (
        Dragon107Status
        | HarnStatus
        | LurAskoStatus
        | Dnd4eStatus
        | Dnd5eStatus
        | Pf2eStatus
        | HouseStatus
        | BookkeepingStatus
    )
    effects: (
        Dragon107Effects
        | HarnEffects
        | LurAskoEffects
        | Dnd4eEffects
        | Dnd2014Effects
        | Dnd2024Effects
        | Pf2eEffects
        | HouseEffects
        | BookkeepingEffects
    )
    today: TodayView
    applied: dict[str, int]
    eaten: Eaten
    in_winter_clothes: bool
    animal: bool
    grazes: bool
    carries_lb: float | None
    other_load_lb: float
    carries_slots: float | None
    kind: Literal["person", "mule", "horse", "pony", "camel", "ox", "dog", "cat"] | None
    ordinary: bool
    company: str | None


class MembersQuestion(TypedDict):
    ruleset: Literal["dragon107", "harn", "lur-asko", "dnd4e", "dnd5e-2014", "dnd5e-2024", "pf2e", "custom", "none"]
    options: NotRequired[
        Dragon107Options
        | HarnOptions
        | LurAskoOptions
        | Dnd4eOptions
        | Dnd2014Options
        | Dnd5eOptions
        | Pf2eOptions
        | HouseOptions
        | BookkeepingOptions
    ]
    text: str


class Odds(TypedDict):
    trials: int
    seed: int
    days: list[ForecastDay]
    skipped: list[SkippedStep]
    arrival_days: NotRequired[Percentiles | None]
    arrival: NotRequired[Arrivals | None]
    deaths: NotRequired[dict[str, float]]
    at_risk: NotRequired[list[MemberRisk]]
    warnings: NotRequired[list[str]]
    encounters: NotRequired[ExpectedEncounters | None]
    none_left: NotRequired[float | None]


class PresetViewPage(TypedDict):
    data: list[PresetView]
    has_more: bool


class SuppliesKindViewPage(TypedDict):
    data: list[SuppliesKindView]
    has_more: bool


class PartyChanges(TypedDict):
    name: NotRequired[str]
    options: NotRequired[
        Dragon107OptionsPatch
        | HarnOptionsPatch
        | LurAskoOptionsPatch
        | Dnd4eOptionsPatch
        | Dnd2014OptionsPatch
        | Dnd5eOptionsPatch
        | Pf2eOptionsPatch
        | HouseOptionsPatch
        | BookkeepingOptionsPatch
    ]
    units: NotRequired[Literal["imperial", "metric"]]


class SetAtlas(TypedDict):
    type: Literal["set-atlas"]
    atlas: AtlasSetupPatch | None


class Sync(TypedDict):
    type: Literal["sync"]
    owner: NotRequired[str | None]
    lines: NotRequired[list[SyncedLine]]
    members: NotRequired[list[SyncedMember]]
    sequence: NotRequired[int | None]


class ChangeRules(TypedDict):
    type: Literal["change-rules"]
    ruleset: Literal["dragon107", "harn", "lur-asko", "dnd4e", "dnd5e-2014", "dnd5e-2024", "pf2e", "custom", "none"]
    options: NotRequired[
        Dragon107Options
        | HarnOptions
        | LurAskoOptions
        | Dnd4eOptions
        | Dnd2014Options
        | Dnd5eOptions
        | Pf2eOptions
        | HouseOptions
        | BookkeepingOptions
    ]
    stats: NotRequired[dict[str, dict[str, Any]]]


class ForecastProgress(TypedDict):
    stage: Literal["odds", "shortfall", "proof", "advice"]
    done: int
    total: int
    odds: NotRequired[Odds | None]


Action: TypeAlias = Union[
    Advance,
    SetConditions,
    AddMember,
    Feed,
    Lose,
    SetStatus,
    Afflict,
    Cure,
    Note,
    Sync,
    ChangeRules,
    ResistWater,
    Dragon107Cast,
    HarnExert,
    HarnTreat,
    LurAskoForage,
    LurAskoHunt,
    LurAskoButcher,
    LurAskoStayAwake,
    Dnd5eForcedMarch,
    Dnd5eCast,
    Dnd5eForage,
    Pf2eSubsist,
    HouseForaging,
    AddStock,
    RemoveStock,
    LosePack,
    EditStock,
    Consume,
    SetSharing,
    UseStock,
    Light,
    Give,
    Refill,
    BuyPoints,
    ForagePoints,
    AddPoints,
    SupplyCheck,
    BuySupplies,
    DiscardSupplies,
    SetCarriers,
    AutoCheck,
    SetUsageDice,
    SetCalendar,
    SetWeather,
    PinWeather,
    SetAtlas,
    "SetRoutine",
    "SetEncounters",
    RollTable,
    SetRoute,
    Halt,
    Go,
    TurnBack,
    TravelOn,
    SetCamp,
]


class Advice(TypedDict):
    text: str
    steps: list[Action]
    all_alive: float
    nobody_short: float
    enough: bool


class Batch(TypedDict):
    type: Literal["batch"]
    actions: list[Action]


class BookkeepingNewParty(TypedDict):
    name: str
    ruleset: Literal["none"]
    starter: NotRequired[Literal["jungle", "arctic", "desert", "sea", "frontier"] | None]
    options: NotRequired[BookkeepingOptions]
    seed: NotRequired[int | None]
    hour: NotRequired[int]
    supplies: NotRequired[StockSetup | RationPointsSetup | SupplyDiceSetup | UsageDiceSetup]
    conditions: NotRequired[ConditionChanges]
    members: NotRequired[list[BookkeepingNewMember]]
    units: NotRequired[Literal["imperial", "metric"]]
    calendar: NotRequired[CalendarSetup | None]
    weather: NotRequired[WeatherSetup | None]
    atlas: NotRequired[AtlasSetup | None]
    routine: NotRequired[list["Order"] | None]
    encounters: NotRequired[Optional["EncountersSetup"]]
    route: NotRequired[RouteSetup | None]
    camp: NotRequired[CampSetup | None]


class Change(TypedDict):
    party: "PartyView"
    events: list[Event]
    last_seq: int


class CreatedParty(TypedDict):
    party: "PartyView"
    events: list[Event]
    last_seq: int
    tokens: FirstTokens
    warnings: NotRequired[list[str]]


class Dnd2014NewParty(TypedDict):
    name: str
    ruleset: Literal["dnd5e-2014"]
    starter: NotRequired[Literal["jungle", "arctic", "desert", "sea", "frontier"] | None]
    options: NotRequired[Dnd2014Options]
    seed: NotRequired[int | None]
    hour: NotRequired[int]
    supplies: NotRequired[StockSetup | RationPointsSetup | SupplyDiceSetup | UsageDiceSetup]
    conditions: NotRequired[ConditionChanges]
    members: NotRequired[list[Dnd2014NewMember]]
    units: NotRequired[Literal["imperial", "metric"]]
    calendar: NotRequired[CalendarSetup | None]
    weather: NotRequired[WeatherSetup | None]
    atlas: NotRequired[AtlasSetup | None]
    routine: NotRequired[list["Order"] | None]
    encounters: NotRequired[Optional["EncountersSetup"]]
    route: NotRequired[RouteSetup | None]
    camp: NotRequired[CampSetup | None]


class Dnd2024NewParty(TypedDict):
    name: str
    ruleset: Literal["dnd5e-2024"]
    starter: NotRequired[Literal["jungle", "arctic", "desert", "sea", "frontier"] | None]
    options: NotRequired[Dnd5eOptions]
    seed: NotRequired[int | None]
    hour: NotRequired[int]
    supplies: NotRequired[StockSetup | RationPointsSetup | SupplyDiceSetup | UsageDiceSetup]
    conditions: NotRequired[ConditionChanges]
    members: NotRequired[list[Dnd2024NewMember]]
    units: NotRequired[Literal["imperial", "metric"]]
    calendar: NotRequired[CalendarSetup | None]
    weather: NotRequired[WeatherSetup | None]
    atlas: NotRequired[AtlasSetup | None]
    routine: NotRequired[list["Order"] | None]
    encounters: NotRequired[Optional["EncountersSetup"]]
    route: NotRequired[RouteSetup | None]
    camp: NotRequired[CampSetup | None]


class Dnd4eNewParty(TypedDict):
    name: str
    ruleset: Literal["dnd4e"]
    starter: NotRequired[Literal["jungle", "arctic", "desert", "sea", "frontier"] | None]
    options: NotRequired[Dnd4eOptions]
    seed: NotRequired[int | None]
    hour: NotRequired[int]
    supplies: NotRequired[StockSetup | RationPointsSetup | SupplyDiceSetup | UsageDiceSetup]
    conditions: NotRequired[ConditionChanges]
    members: NotRequired[list[Dnd4eNewMember]]
    units: NotRequired[Literal["imperial", "metric"]]
    calendar: NotRequired[CalendarSetup | None]
    weather: NotRequired[WeatherSetup | None]
    atlas: NotRequired[AtlasSetup | None]
    routine: NotRequired[list["Order"] | None]
    encounters: NotRequired[Optional["EncountersSetup"]]
    route: NotRequired[RouteSetup | None]
    camp: NotRequired[CampSetup | None]


class Dragon107NewParty(TypedDict):
    name: str
    ruleset: Literal["dragon107"]
    starter: NotRequired[Literal["jungle", "arctic", "desert", "sea", "frontier"] | None]
    options: NotRequired[Dragon107Options]
    seed: NotRequired[int | None]
    hour: NotRequired[int]
    supplies: NotRequired[StockSetup | RationPointsSetup | SupplyDiceSetup | UsageDiceSetup]
    conditions: NotRequired[ConditionChanges]
    members: NotRequired[list[Dragon107NewMember]]
    units: NotRequired[Literal["imperial", "metric"]]
    calendar: NotRequired[CalendarSetup | None]
    weather: NotRequired[WeatherSetup | None]
    atlas: NotRequired[AtlasSetup | None]
    routine: NotRequired[list["Order"] | None]
    encounters: NotRequired[Optional["EncountersSetup"]]
    route: NotRequired[RouteSetup | None]
    camp: NotRequired[CampSetup | None]


EncounterRow = TypedDict(
    "EncounterRow",
    {
        "from": int,
        "to": NotRequired[int | None],
        "text": NotRequired[str],
        "do": NotRequired[Action | None],
        "stops": NotRequired[bool],
    },
)


class EncounterTable(TypedDict):
    name: str
    dice: NotRequired[str | None]
    rows: list[EncounterRow]


class EncountersSetup(TypedDict):
    checks: NotRequired[list[EncounterCheck]]
    tables: NotRequired[list[EncounterTable]]


class EncountersSetupPatch(TypedDict):
    checks: NotRequired[list[EncounterCheck] | None]
    tables: NotRequired[list[EncounterTable] | None]
    sentences: NotRequired[Any]
    table_names: NotRequired[Any]
    hash: NotRequired[Any]


class Forecast(TypedDict):
    trials: int
    seed: int
    days: list[ForecastDay]
    skipped: list[SkippedStep]
    arrival_days: NotRequired[Percentiles | None]
    arrival: NotRequired[Arrivals | None]
    deaths: NotRequired[dict[str, float]]
    at_risk: NotRequired[list[MemberRisk]]
    warnings: NotRequired[list[str]]
    encounters: NotRequired[ExpectedEncounters | None]
    none_left: NotRequired[float | None]
    shortfall: "Shortfall"
    trouble: str | None
    advice: list[Advice]


class HarnNewParty(TypedDict):
    name: str
    ruleset: Literal["harn"]
    starter: NotRequired[Literal["jungle", "arctic", "desert", "sea", "frontier"] | None]
    options: NotRequired[HarnOptions]
    seed: NotRequired[int | None]
    hour: NotRequired[int]
    supplies: NotRequired[StockSetup | RationPointsSetup | SupplyDiceSetup | UsageDiceSetup]
    conditions: NotRequired[ConditionChanges]
    members: NotRequired[list[HarnNewMember]]
    units: NotRequired[Literal["imperial", "metric"]]
    calendar: NotRequired[CalendarSetup | None]
    weather: NotRequired[WeatherSetup | None]
    atlas: NotRequired[AtlasSetup | None]
    routine: NotRequired[list["Order"] | None]
    encounters: NotRequired[EncountersSetup | None]
    route: NotRequired[RouteSetup | None]
    camp: NotRequired[CampSetup | None]


class HouseRulesNewParty(TypedDict):
    name: str
    ruleset: Literal["custom"]
    starter: NotRequired[Literal["jungle", "arctic", "desert", "sea", "frontier"] | None]
    options: NotRequired[HouseOptions]
    seed: NotRequired[int | None]
    hour: NotRequired[int]
    supplies: NotRequired[StockSetup | RationPointsSetup | SupplyDiceSetup | UsageDiceSetup]
    conditions: NotRequired[ConditionChanges]
    members: NotRequired[list[HouseRulesNewMember]]
    units: NotRequired[Literal["imperial", "metric"]]
    calendar: NotRequired[CalendarSetup | None]
    weather: NotRequired[WeatherSetup | None]
    atlas: NotRequired[AtlasSetup | None]
    routine: NotRequired[list["Order"] | None]
    encounters: NotRequired[EncountersSetup | None]
    route: NotRequired[RouteSetup | None]
    camp: NotRequired[CampSetup | None]


class Interruption(TypedDict):
    hour: int
    text: str
    watch: str | None
    resume: Action | Batch


class LurAskoNewParty(TypedDict):
    name: str
    ruleset: Literal["lur-asko"]
    starter: NotRequired[Literal["jungle", "arctic", "desert", "sea", "frontier"] | None]
    options: NotRequired[LurAskoOptions]
    seed: NotRequired[int | None]
    hour: NotRequired[int]
    supplies: NotRequired[StockSetup | RationPointsSetup | SupplyDiceSetup | UsageDiceSetup]
    conditions: NotRequired[ConditionChanges]
    members: NotRequired[list[LurAskoNewMember]]
    units: NotRequired[Literal["imperial", "metric"]]
    calendar: NotRequired[CalendarSetup | None]
    weather: NotRequired[WeatherSetup | None]
    atlas: NotRequired[AtlasSetup | None]
    routine: NotRequired[list["Order"] | None]
    encounters: NotRequired[EncountersSetup | None]
    route: NotRequired[RouteSetup | None]
    camp: NotRequired[CampSetup | None]


NewParty: TypeAlias = Union[
    Dragon107NewParty,
    HarnNewParty,
    LurAskoNewParty,
    Dnd4eNewParty,
    Dnd2014NewParty,
    Dnd2024NewParty,
    "PathfinderNewParty",
    HouseRulesNewParty,
    BookkeepingNewParty,
]


Order = TypedDict(
    "Order",
    {
        "name": NotRequired[str | None],
        "at": NotRequired[int],
        "every_days": NotRequired[int],
        "if": NotRequired[OrderCondition | None],
        "do": Action,
        "else": NotRequired[Action | None],
    },
)


class PartyPlan(TypedDict):
    days: NotRequired[int]
    steps: NotRequired[list[Action | Batch]]
    until: NotRequired[Literal["arrival"]]
    trials: NotRequired[int | None]
    seed: NotRequired[int | None]
    covers: NotRequired[float]
    advice: NotRequired[bool]
    party: NewParty


class PartyView(TypedDict):
    id: str
    version: int
    name: str
    ruleset: str
    options: (
        Dragon107Options
        | HarnOptions
        | LurAskoOptions
        | Dnd4eOptions
        | Dnd2014Options
        | Dnd5eOptions
        | Pf2eOptions
        | HouseOptions
        | BookkeepingOptions
    )
    seed: NotRequired[int]
    hour: int
    day: int
    units: Literal["imperial", "metric"]
    words: PartyWords
    conditions: Conditions
    condition_sources: dict[str, Literal["party", "weather", "march", "land", "leg", "camp", "passing"]]
    conditions_read: list[str]
    passing_conditions: list[PassingConditions]
    supplies: StockView | RationPointsView | SupplyDiceView | UsageDiceView
    members: list[MemberView]
    companies: list[CompanyView]
    calendar: NotRequired[CalendarView | None]
    date: NotRequired[Date | None]
    weather: NotRequired[WeatherView | None]
    atlas: NotRequired[AtlasView | None]
    routine: NotRequired[list[Order] | None]
    encounters: NotRequired[EncountersView | None]
    interrupted: NotRequired[Interruption | None]
    route: NotRequired[RouteView | None]
    camp: NotRequired[CampView | None]
    load: NotRequired[LoadView | None]


class PathfinderNewParty(TypedDict):
    name: str
    ruleset: Literal["pf2e"]
    starter: NotRequired[Literal["jungle", "arctic", "desert", "sea", "frontier"] | None]
    options: NotRequired[Pf2eOptions]
    seed: NotRequired[int | None]
    hour: NotRequired[int]
    supplies: NotRequired[StockSetup | RationPointsSetup | SupplyDiceSetup | UsageDiceSetup]
    conditions: NotRequired[ConditionChanges]
    members: NotRequired[list[PathfinderNewMember]]
    units: NotRequired[Literal["imperial", "metric"]]
    calendar: NotRequired[CalendarSetup | None]
    weather: NotRequired[WeatherSetup | None]
    atlas: NotRequired[AtlasSetup | None]
    routine: NotRequired[list[Order] | None]
    encounters: NotRequired[EncountersSetup | None]
    route: NotRequired[RouteSetup | None]
    camp: NotRequired[CampSetup | None]


class Plan(TypedDict):
    days: NotRequired[int]
    steps: NotRequired[list[Action | Batch]]
    until: NotRequired[Literal["arrival"]]
    trials: NotRequired[int | None]
    seed: NotRequired[int | None]
    covers: NotRequired[float]
    advice: NotRequired[bool]


class RegroupingPreview(TypedDict):
    party: PartyView
    other_party: PartyView
    text: str


class SetEncounters(TypedDict):
    type: Literal["set-encounters"]
    encounters: EncountersSetupPatch | None


class SetRoutine(TypedDict):
    type: Literal["set-routine"]
    routine: list[Order] | None


class Shortfall(TypedDict):
    food: int
    water: int
    water_unit: str
    action: NotRequired[Action | None]
    fodder: NotRequired[int]
    firewood: NotRequired[int]
    text: NotRequired[str]
    pounds: NotRequired[float | None]
    fits: NotRequired[bool | None]
    all_alive: NotRequired[float | None]
    covers: NotRequired[float]


class Simulation(TypedDict):
    party: NewParty
    steps: NotRequired[list[Action | Batch]]


class SplitParties(TypedDict):
    party: PartyView
    events: list[Event]
    last_seq: int
    new_party: PartyView
    tokens: FirstTokens


class TablesRead(TypedDict):
    tables: list[EncounterTable]
    warnings: list[str]


class WholeEncounters(TypedDict):
    checks: list[EncounterCheck]
    tables: list[EncounterTable]
