"""Reading a member's stats under a house rule, which names them itself."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from waterskin.rules.input.reading import read, within
from waterskin.rules.input.words import hint
from waterskin.rules.refusal import Invalid
from waterskin.rules.rulesets.custom.shapes import Key, Stat, key_of
from waterskin.rules.rulesets.custom.sheet import Stats
from waterskin.rules.seam.stats import StatsReader


class HouseStatsReader(StatsReader):
    def __init__(self, defaults: Mapping[str, float]) -> None:
        self._defaults = defaults

    def names(self) -> Collection[str]:
        return self._defaults

    def read(self, data: Any, others: Iterable[Any], at: str) -> Stats:
        return self.patched({}, data, others, at)

    def patched(self, stats: Stats, patch: Any, others: Iterable[Any], at: str) -> Stats:
        """It drops the stats that the rule no longer has, and gives the new ones their defaults."""
        defaults = self._defaults
        stats = {name: stats.get(name, default) for name, default in defaults.items()}
        for typed, value in read(patch, dict[Key, Any], at).items():
            if (name := key_of(typed)) not in defaults:
                raise Invalid(f"the party's rule has no such stat. {hint(name, defaults)}", within(at, typed))
            stats[name] = defaults[name] if value is None else read(value, Stat, within(at, typed))  # type: ignore[arg-type]
        return stats
