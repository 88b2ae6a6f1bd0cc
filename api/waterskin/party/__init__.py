"""A party and everything that can happen to it. Pure, and usable as a plain library.

>>> party = read_party({"name": "Salt Road", "ruleset": "none", "members": [{"name": "Ayla"}]}, seed=7)
>>> party, events = apply(party, read_action(party, {"type": "advance", "days": 2}))
>>> show(party).members[0].summary
'2 days short of food and 2 days short of water.'

Whatever is turned down raises a `Refusal`: `Invalid`, `Missing`, `NotAllowed` or `TooMuch`.
"""

from waterskin.party.building import read_party
from waterskin.party.edits import EditParty, PatchMember, PutMember, RemoveMember
from waterskin.party.engine import apply, effort, read_action, read_steps
from waterskin.party.forecasting.answer import Forecast
from waterskin.party.forecasting.forecast import forecast
from waterskin.party.forecasting.plan import Plan, check_plan
from waterskin.party.importing import import_party
from waterskin.party.regrouping import Merge, Split, merge, split
from waterskin.party.state import Party
from waterskin.party.storage import export_party, pack, unpack
from waterskin.party.view import PartyView, show
from waterskin.rules.model.event import Event
from waterskin.rules.refusal import Invalid, Missing, NotAllowed, Refusal, TooMuch
from waterskin.rules.seam.action import Action

__all__ = [
    "Action",
    "EditParty",
    "Event",
    "Forecast",
    "Invalid",
    "Merge",
    "Missing",
    "NotAllowed",
    "Party",
    "PartyView",
    "PatchMember",
    "Plan",
    "PutMember",
    "Refusal",
    "RemoveMember",
    "Split",
    "TooMuch",
    "apply",
    "check_plan",
    "effort",
    "export_party",
    "forecast",
    "import_party",
    "merge",
    "pack",
    "read_action",
    "read_party",
    "read_steps",
    "show",
    "split",
    "unpack",
]
