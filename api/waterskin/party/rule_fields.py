"""The fields that the party's own rules add to a party, as it is sent and as it is read."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from msgspec import Struct, defstruct

from waterskin.rules.input.fields import ReadOnly
from waterskin.rules.registry import PARTY_RULES

S = TypeVar("S", bound=Struct)

SETUP_FIELDS = {name: rule.setup_type | None for name, rule in PARTY_RULES.items() if rule.setup_type}
VIEW_FIELDS = {name: shape | None for rule in PARTY_RULES.values() for name, shape in rule.view_fields.items()}
READ_ONLY_FIELDS = {name: ReadOnly for name in VIEW_FIELDS if name not in SETUP_FIELDS}


def with_fields(fields: dict[str, Any], default: Any = None) -> Callable[[type[S]], type[S]]:
    """A class decorator that adds fields after a Struct's own, so that no Struct here need name a party rule."""

    def extend(own: type[S]) -> type[S]:
        added = [(name, shape, default) for name, shape in fields.items()]
        namespace = {name: value for name, value in vars(own).items() if name in ("__doc__", "example")}
        whole = defstruct(own.__name__, added, bases=(own,), module=own.__module__, namespace=namespace, kw_only=True)
        return cast(type[S], whole)

    return extend
