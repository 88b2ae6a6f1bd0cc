"""A course of action: some remedies together, and the party as it would be once it had followed them."""

from collections.abc import Sequence
from typing import NamedTuple

from waterskin.party.engine import read_steps
from waterskin.party.forecasting.endings import Endings, Provided, spread
from waterskin.party.forecasting.plan import plan_for
from waterskin.party.forecasting.rehearsal import Rehearsal
from waterskin.party.forecasting.tasks import Work
from waterskin.party.forecasting.trial import ParsedPlan, Trial
from waterskin.party.state import Party
from waterskin.rules.model.remedy import Remedy
from waterskin.rules.phrases import capitalised
from waterskin.rules.refusal import Refusal


class Course(NamedTuple):
    party: Party
    plan: ParsedPlan
    can_buy: bool  # where the party is now, whatever road the remedies give it
    remedies: tuple[Remedy, ...] = ()

    def then(self, *remedies: Remedy) -> "Course | None":
        """With these as well. None if the party would refuse them."""
        if not remedies:
            return self
        try:
            after = Rehearsal(self.party, [read_steps(self.party, [step for each in remedies for step in each.steps])])
            if after.refusals:
                return None
            return Course(after.party, plan_for(after.party, self.plan), self.can_buy, self.remedies + remedies)
        except Refusal:
            return None

    def played(self, numbers: Sequence[int]) -> Work[Endings]:
        return spread("advice", Trial, self.party, self.plan, numbers)

    def provided_for(self, numbers: Sequence[int]) -> Work[Endings]:
        """With whatever the party lacks made up, to learn how much that is and who dies all the same."""
        return spread("advice", Provided, self.party, self.plan, numbers)

    def text(self) -> str:
        *others, last = [remedy.text for remedy in self.remedies]
        return capitalised(f"{', '.join(others)}, and {last}." if others else f"{last}.")
