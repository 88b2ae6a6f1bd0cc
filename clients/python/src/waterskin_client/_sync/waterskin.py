# Written by scripts/generate from _async/waterskin.py. Don't edit it.
"""The operations that belong to no one party."""

from collections.abc import Callable, Iterator
from typing import Any, Self, Unpack

import httpx

from .. import types
from .._policy import authorization, base_url, segment
from .connection import Connection
from .party import Party


class Waterskin:
    """A Waterskin server, called with the admin key, a party's token, or neither.

    `timeout` is in seconds, for each try. A request that gets no answer, or is told to come back, is sent up to
    `retries` more times.
    """

    def __init__(
        self,
        url: str,
        *,
        token: str | None = None,
        timeout: float = 60,
        retries: int = 4,
        transport: httpx.BaseTransport | None = None,
    ) -> None:
        http = httpx.Client(
            base_url=base_url(url),
            headers=authorization(token),
            timeout=timeout,
            # Each stream holds a connection, and a bot may follow hundreds of parties.
            limits=httpx.Limits(max_connections=None, max_keepalive_connections=20),
            transport=transport,
        )
        self._connection = Connection(http, timeout, retries)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    def party(self, id: str) -> Party:
        """The operations on that party. This sends nothing."""
        return Party(self._connection, id)

    def create_party(self, party: types.NewParty, *, idempotency_key: str | None = None) -> types.CreatedParty:
        """Its tokens are shown once: they are None if the first answer was lost. `create_token` makes others."""
        return self._connection.write("POST", "v1/parties", party, None, idempotency_key)

    def import_party(self, export: types.Export, *, idempotency_key: str | None = None) -> types.CreatedParty:
        return self._connection.write("POST", "v1/parties/import", export, None, idempotency_key, heavy=True)

    def list_parties(self, *, external_id: str | None = None) -> Iterator[types.PartySummary]:
        """With `external_id`, only those that have such a member."""
        return self._connection.pages("v1/parties", external_id=external_id)

    def whoami(self) -> types.Identity:
        """The token's role, its party's id, and its member's if it has one."""
        return self._connection.get("v1/whoami")

    def make_qr_code(self, **link: Unpack[types.QrText]) -> types.QrCode:
        return self._connection.ask("v1/qr-code", link)

    def simulate(self, **simulation: Unpack[types.Simulation]) -> types.Change:
        """Plays `steps` on a new `party`, and stores nothing."""
        return self._connection.ask("v1/simulate", simulation)

    def forecast(
        self, *, on_progress: Callable[[types.ForecastProgress], object] | None = None, **plan: Unpack[types.PartyPlan]
    ) -> types.Forecast:
        """The odds for a `party` that isn't stored."""
        return self._connection.forecast("v1/forecast", plan, on_progress)

    def calculate(self, name: str, /, **question: object) -> dict[str, Any]:
        """Any calculator of a ruleset or a kind of supplies: `calculate("dragon107/survival", con=12)`."""
        rules, _, calculator = name.partition("/")
        return self._connection.ask(f"v1/rules/{segment(rules)}/{segment(calculator)}", question)

    def list_rulesets(self) -> Iterator[types.RulesetSummary]:
        return self._connection.pages("v1/rulesets")

    def get_ruleset(self, id: str) -> types.RulesetView:
        return self._connection.get(f"v1/rulesets/{segment(id)}")

    def list_supplies(self) -> Iterator[types.SuppliesKindView]:
        return self._connection.pages("v1/supplies")

    def list_party_rules(self) -> Iterator[types.PartyRuleView]:
        return self._connection.pages("v1/party-rules")

    def list_climates(self) -> Iterator[types.ClimateView]:
        return self._connection.pages("v1/climates")

    def list_starters(self) -> Iterator[types.StarterView]:
        """Whole campaigns to start from."""
        return self._connection.pages("v1/starters")

    def list_presets(self) -> Iterator[types.PresetView]:
        """House rules to start from."""
        return self._connection.pages("v1/presets")

    def list_items(self) -> Iterator[types.ItemView]:
        return self._connection.pages("v1/items")

    def get_health(self) -> types.Health:
        return self._connection.get("healthz")

    def get_readiness(self) -> types.Health:
        return self._connection.get("readyz")

    def get_metrics(self) -> str:
        """Prometheus text."""
        return self._connection.text("metrics")

    def get_openapi(self) -> dict[str, Any]:
        return self._connection.get("openapi.json")
