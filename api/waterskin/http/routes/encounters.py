"""A party's encounter tables."""

from waterskin.http.operation import RequestContext, Routes
from waterskin.http.routes.parties import PARTY
from waterskin.rules.party_rules.encounters.shapes import EncountersSetup, WholeEncounters
from waterskin.service.core.calls import Answer

routes = Routes("Encounters", "The game master's checks and tables. The action `set-encounters` changes them.")


@routes.add("GET", f"{PARTY}/encounters", needs="gm", answer=WholeEncounters, answer_example=EncountersSetup.example)
async def get_encounters(context: RequestContext) -> Answer:
    """Read the checks and the whole tables.

    Both lists are empty if the party has none. Read them again only when the party's `encounters.hash` has changed.
    """
    return await context.service.encounters.whole(context.party, context.call)
