"""A climate as users give it: a preset's id, or figures."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeAlias, TypeVar

from msgspec import Meta, to_builtins

from waterskin.rules.input.fields import Input, Share, aliases
from waterskin.rules.model.conditions import Celsius, Fahrenheit, Inches, Percent
from waterskin.rules.model.measures import MM_IN_AN_INCH, fahrenheit
from waterskin.rules.party_rules.climate.presets import PRESETS
from waterskin.rules.refusal import NotAllowed

MONTHS = 12
# Each figure that may be given in metric measure instead.
METRIC_TWINS = {"high_f": "high_c", "low_f": "low_c", "spread_f": "spread_c", "rain_in": "rain_mm"}
_FROM_METRIC: dict[str, Callable[[float], float]] = {
    "high_c": fahrenheit,
    "low_c": fahrenheit,
    "spread_c": lambda degrees: degrees * 9 / 5,
    "rain_mm": lambda mm: mm / MM_IN_AN_INCH,
}
# What a climate has where it gives no figure and names no preset.
USUAL = {"spread_f": 5, "wet_days": 0.25, "rain_in": 0.3, "humidity": 60, "wind_mph": 8}
FIGURES = ("high_f", "low_f", *USUAL)

Millimetres = Annotated[float, Meta(ge=0, le=2540)]
Warmer = Annotated[float, Meta(ge=-100, le=100, description="Degrees Fahrenheit to add to every high and low.")]
Wetter = Annotated[float, Meta(ge=0, le=10, description="A factor on the year's rain. With 0 it never rains.")]

_Figure = TypeVar("_Figure")
_Monthly: TypeAlias = _Figure | Annotated[tuple[_Figure, ...], Meta(min_length=MONTHS, max_length=MONTHS)] | None
_DegreesF: TypeAlias = _Monthly[Fahrenheit]
_DegreesC: TypeAlias = _Monthly[Celsius]
_SpreadF: TypeAlias = _Monthly[Annotated[float, Meta(ge=0, le=45)]]
_SpreadC: TypeAlias = _Monthly[Annotated[float, Meta(ge=0, le=25)]]
_Share: TypeAlias = _Monthly[Share]
_Inches: TypeAlias = _Monthly[Inches]
_Millimetres: TypeAlias = _Monthly[Millimetres]
_Percent: TypeAlias = _Monthly[Percent]
_Speed: TypeAlias = _Monthly[Annotated[float, Meta(ge=0, le=200)]]

if TYPE_CHECKING:
    PresetId = str
else:
    PresetId = Annotated[
        Literal[tuple(PRESETS)],
        aliases(
            dict.fromkeys(("jungle", "tropical", "rain forest"), "rainforest")
            | {"temperate": "continental", "arctic": "tundra", "polar": "ice-cap", "icecap": "ice-cap"}
            | {"savannah": "savanna", "mountain": "alpine", "boreal": "taiga"}
        ),
    ]


def not_both(*names: str) -> list[dict[str, Any]]:
    """JSON Schemas that forbid each of these figures together with its metric twin."""
    pairs = [(name, METRIC_TWINS[name]) for name in names]
    given = {"not": {"type": "null"}}
    return [{"not": {"required": list(pair), "properties": dict.fromkeys(pair, given)}} for pair in pairs]


def refuse_twins(figures: Input) -> None:
    for name, twin in METRIC_TWINS.items():
        if getattr(figures, name, None) is not None and getattr(figures, twin) is not None:
            raise ValueError(f"give `{name}` or `{twin}`, not both")


class ClimateFigures(Input, kw_only=True, frozen=True, cache_hash=True, omit_defaults=True):  # type: ignore[misc]
    """A climate of your own. Each figure is one number, or twelve spread over the year from midwinter.

    It needs a high and a low, or a `preset`.
    """

    preset: Annotated[PresetId | None, Meta(description="Gives the figures that are left out.")] = None
    high_f: Annotated[_DegreesF, Meta(description="The day's mean high.")] = None
    high_c: Annotated[_DegreesC, Meta(description="In place of `high_f`.")] = None
    low_f: Annotated[_DegreesF, Meta(description="The day's mean low.")] = None
    low_c: Annotated[_DegreesC, Meta(description="In place of `low_f`.")] = None
    spread_f: Annotated[_SpreadF, Meta(description="The standard deviation of a day's mean; 5 by default.")] = None
    spread_c: Annotated[_SpreadC, Meta(description="In place of `spread_f`.")] = None
    wet_days: Annotated[_Share, Meta(description="The share of days with 0.04 inch or more; 0.25 by default.")] = None
    rain_in: Annotated[_Inches, Meta(description="The mean on a wet day; 0.3 by default.")] = None
    rain_mm: Annotated[_Millimetres, Meta(description="In place of `rain_in`.")] = None
    humidity: Annotated[_Percent, Meta(description="The mean, in percent; 60 by default.")] = None
    wind_mph: Annotated[_Speed, Meta(description="The mean; 8 by default.")] = None
    warmer_f: Warmer = 0
    wetter: Wetter = 1

    example = {"high_f": 100, "low_f": 70, "wet_days": 0.05}
    schema_rules = {"allOf": not_both(*METRIC_TWINS)}

    def __post_init__(self) -> None:
        refuse_twins(self)
        # A patch may leave these out, and no schema can compare two figures, so neither fault is one of form.
        months = self.by_month()
        for name in ("high_f", "low_f"):
            if name not in months:
                raise NotAllowed(f"A climate needs `{name}` or `{METRIC_TWINS[name]}`, or a `preset`.")
        for number, (high, low) in enumerate(zip(months["high_f"], months["low_f"], strict=True), 1):
            if low > high:
                raise NotAllowed(f"The climate's low is above its high in month {number}.")

    def by_month(self) -> dict[str, Sequence[float]]:
        """Twelve of each figure, in imperial measure, before this climate's own shifts."""
        own = {name: getattr(self, name) for name in (*FIGURES, *_FROM_METRIC)}
        months = _twelve_of_each(USUAL)
        if self.preset:
            preset = PRESETS[self.preset]
            months = shifted(_twelve_of_each(preset.figures), preset.warmer_f, preset.wetter)
        return months | _twelve_of_each(own)


Climate: TypeAlias = PresetId | ClimateFigures


def shifted(months: dict[str, Sequence[float]], warmer_f: float, wetter: float) -> dict[str, Sequence[float]]:
    """A wetter climate has both more wet days and more rain on each, so that its total grows by the factor."""
    wet_days = [min(share * wetter**0.5, 1) for share in months["wet_days"]]
    rains = zip(months["rain_in"], months["wet_days"], wet_days, strict=True)
    return months | {
        "high_f": [high + warmer_f for high in months["high_f"]],
        "low_f": [low + warmer_f for low in months["low_f"]],
        "wet_days": wet_days,
        "rain_in": [rain * wetter * before / after if after else rain for rain, before, after in rains],
    }


def _twelve_of_each(figures: dict[str, Any]) -> dict[str, Sequence[float]]:
    months: dict[str, Sequence[float]] = {}
    for name in FIGURES:
        twin = METRIC_TWINS.get(name, "")
        if figures.get(name) is not None:
            months[name] = _twelve(figures[name])
        elif figures.get(twin) is not None:
            months[name] = [_FROM_METRIC[twin](figure) for figure in _twelve(figures[twin])]
    return months


def _twelve(figure: float | Sequence[float]) -> Sequence[float]:
    return figure if isinstance(figure, Sequence) else [figure] * MONTHS


def merged_climate(current: Climate, patch: dict[str, Any]) -> dict[str, Any]:
    """Figures replace their twins. They also replace a preset's id, unless they lack the high or the low."""
    if isinstance(current, str):
        whole = all(patch.get(name, patch.get(METRIC_TWINS[name])) is not None for name in ("high_f", "low_f"))
        return patch if whole else {"preset": current} | patch
    replaced = [name for pair in METRIC_TWINS.items() if patch.keys() & set(pair) for name in pair]
    merged: dict[str, Any] = to_builtins(current) | dict.fromkeys(replaced) | patch
    return merged
