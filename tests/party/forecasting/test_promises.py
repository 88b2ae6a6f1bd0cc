"""Following the first advice gives the odds that it promised, to within 7 points, under a new seed."""

import pytest

from tests.support.journeys import some_journey, starter_gone_short
from tests.support.parties import do
from waterskin.party import forecast, read_party, show
from waterskin.party.starters import STARTER_IDS

# At odds of 95%, two samples of 120 differ with a standard error under 3 points. Middling odds need 1,000 for that.
FEW, MANY = 120, 1000


def check(body):
    party, plan = read_party(body, seed=1), {"until": "arrival", "trials": FEW}
    first = forecast(party, plan, seed=1).advice[0]
    if any(0.05 < chance < 0.95 for chance in (first.all_alive, first.nobody_short)):
        plan["trials"] = MANY
        first = forecast(party, plan, seed=1).advice[0]
    after = do(party, {"type": "batch", "actions": first.steps})[0]
    again = forecast(after, plan, seed=2)
    assert not show(after).load.over
    assert again.days[-1].all_alive == pytest.approx(first.all_alive, abs=0.07)
    assert again.days[-1].nobody_short == pytest.approx(first.nobody_short, abs=0.07)
    assert again.advice == []


@pytest.mark.parametrize("starter", STARTER_IDS)
def test_for_each_starter_with_too_little_aboard(starter):
    check(starter_gone_short(starter))


@pytest.mark.parametrize("number", range(20))
def test_for_generated_journeys(number):
    check(some_journey(number))
