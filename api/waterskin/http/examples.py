"""Example answers for the OpenAPI document. Parties in them are played by the real engine, so they can't be wrong."""

from functools import cache
from typing import Any

from msgspec import structs

from waterskin.http import catalogue
from waterskin.http.catalogue import ItemView, PartyRuleView, RulesetSummary, RulesetView, SuppliesKindView
from waterskin.party import Forecast, Party, PartyView, apply, export_party, forecast, read_party, show, split
from waterskin.party.actions import Advance
from waterskin.party.building import NewParty
from waterskin.party.joining import NewMember
from waterskin.party.view import MemberView
from waterskin.service.auth.access import Identity
from waterskin.service.common.moments import moment
from waterskin.service.common.pagination import Page
from waterskin.service.core import journal
from waterskin.service.core.journal import EventPage
from waterskin.service.core.playing import Change
from waterskin.service.parties import export_file
from waterskin.service.parties.export_file import Export
from waterskin.service.parties.listing import PartySummary
from waterskin.service.parties.parties import CreatedParty
from waterskin.service.parties.regrouping import RegroupingPreview, SplitParties
from waterskin.service.parties.tokens import CreatedToken, FirstTokens, TokenView
from waterskin.service.record import Webhook
from waterskin.service.schedules.schedules import NewSchedule, ScheduleView, read_schedule, show_schedule
from waterskin.service.webhooks.webhooks import CreatedWebhook, NewWebhook, WebhookView, show_webhook

_NOW = 1_800_000_000.0
_SEED = 7
PARTY_ID, _OTHER_ID = "1a3185c50003f9c2d7e41", "1a3185c5fa0b81d40c6a7"
PATH_EXAMPLES = {"member": "ayla", "token": _OTHER_ID, "webhook": _OTHER_ID}


def _party() -> Party:
    return read_party(NewParty.example, _SEED)


def example_export() -> Export:
    return Export(format=export_file.FORMAT, party=export_party(_party()))


@cache
def answers() -> dict[Any, Any]:
    """An example of each type of answer."""
    return _parties() | _settings() | _rules()


def _parties() -> dict[Any, Any]:
    new = _party()
    later, events = apply(new, Advance(days=1))
    journal.numbered(events, 1)
    pair = read_party(NewParty.example | {"members": [*NewParty.example["members"], NewMember.example]}, _SEED)
    (kept, told), (leaving, _) = split(pair, {"members": [pair.members[0].id]}, _SEED)
    journal.numbered(told, 1)
    tokens = FirstTokens(f"ws_{PARTY_ID}_...", f"ws_{PARTY_ID}_...")
    view, stay = show(later, id=PARTY_ID, version=2), show(kept, id=PARTY_ID, version=2)
    return {
        PartyView: view,
        MemberView: view.members[0],
        Change: Change(view, events, len(events)),
        CreatedParty: CreatedParty(show(new, id=PARTY_ID, version=1), [], 0, tokens),
        SplitParties: SplitParties(stay, told, len(told), show(leaving, id=_OTHER_ID, version=1), tokens),
        RegroupingPreview: RegroupingPreview(show(kept, id=PARTY_ID), show(leaving), told[0].text),
        Page[PartySummary]: Page([PartySummary(PARTY_ID, view.name, view.ruleset, 2, view.hour, view.day, 1)], False),
        EventPage: EventPage(events, False, 1, len(events), scheduled=False),
        Export: example_export(),
        Forecast: forecast(new, {"days": 2, "trials": 10}, _SEED),
    }


def _settings() -> dict[Any, Any]:
    token = TokenView(_OTHER_ID, "player", "The Discord bot", moment(_NOW), None, None, [], True, "all-groups")
    stored = Webhook(id=_OTHER_ID, format="json", secret="whsec_...", created_at=_NOW, cursor=0, **NewWebhook.example)
    webhook = show_webhook(stored, last_seq=0)
    return {
        ScheduleView: show_schedule(read_schedule(NewSchedule.example, _party(), _NOW)),
        Identity: Identity("gm", PARTY_ID),
        TokenView: token,
        Page[TokenView]: Page([token], False),
        CreatedToken: CreatedToken(**structs.asdict(token), token=f"ws_{PARTY_ID}_..."),
        WebhookView: webhook,
        Page[WebhookView]: Page([webhook], False),
        CreatedWebhook: CreatedWebhook(**structs.asdict(webhook), secret=stored.secret),
    }


def _rules() -> dict[Any, Any]:
    # Schemas within an example would only bloat the document, which has them all.
    def brief(view: Any) -> Any:
        schemas = type(view.schemas)(*({} for _ in view.schemas.__struct_fields__))
        return structs.replace(view, schemas=schemas)

    return {
        Page[RulesetSummary]: Page(catalogue.rulesets()[:2], True),
        RulesetView: brief(catalogue.ruleset(NewParty.example["ruleset"])),
        Page[SuppliesKindView]: Page([brief(catalogue.supplies()[0])], True),
        Page[PartyRuleView]: Page([brief(catalogue.party_rules()[0])], True),
        Page[ItemView]: Page(catalogue.items()[:3], True),
    }
