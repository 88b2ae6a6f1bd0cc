"""Reading a member's stats as users send them."""

from collections.abc import Collection, Iterable
from typing import Any

from waterskin.rules.input.fields import Input
from waterskin.rules.input.reading import patched, read_own


class StatsReader:
    """Reads stats of a fixed shape. `others` are the other rulesets' shapes, which a refusal may mention."""

    def __init__(self, shape: type[Input]) -> None:
        self._shape = shape

    def names(self) -> Collection[str]:
        return self._shape.__struct_encode_fields__

    def read(self, data: Any, others: Iterable[Any], at: str) -> Any:
        return read_own(data, self._shape, others, at)

    def patched(self, stats: Any, patch: Any, others: Iterable[Any], at: str) -> Any:
        return patched(stats, patch, others, at)
