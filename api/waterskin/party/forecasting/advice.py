"""What a party in trouble could do."""

from waterskin.party.engine import read_steps
from waterskin.party.forecasting.answer import Advice
from waterskin.party.forecasting.endings import Provided, lacks_of, most_of, spread
from waterskin.party.forecasting.rehearsal import Rehearsal, read_back
from waterskin.party.forecasting.tasks import Work
from waterskin.party.forecasting.trial import ParsedPlan, Trial
from waterskin.party.forecasting.trouble import Trouble
from waterskin.party.scene import PartyScene
from waterskin.party.state import Party
from waterskin.rules.model.diet import Lack
from waterskin.rules.phrases import capitalised


def find_advice(party: Party, plan: ParsedPlan, trouble: Trouble) -> Work[tuple[str, list[Advice]]]:
    """The trouble in words, and what would mend it: as much of what is lacking as the party can carry."""
    lack = most_of(lacks_of((yield from spread("advice", Provided, party, plan, range(min(plan.trials, 40))))))
    for tenths in range(10, 0, -1) if lack.days else ():
        part = Lack(*(each * tenths // 10 for each in (lack.food, lack.water, lack.days, lack.fodder, lack.firewood)))
        if not (purchase := party.supplies.purchase(part, PartyScene(party))):
            break
        laden = Rehearsal(party, [read_steps(party, purchase.steps)])
        if not (laden.refusals or read_back(laden, "load").over):
            fresh = range(plan.trials, plan.trials + min(plan.trials, 200))
            ends = (yield from spread("advice", Trial, laden.party, plan, fresh)).values()
            odds = sum(not end.dead for end in ends) / len(ends), sum(not end.short for end in ends) / len(ends)
            return trouble.said("", hopeless=False), [Advice(f"{capitalised(purchase.text)}.", purchase.steps, *odds)]
    return trouble.said("", hopeless=True), []
