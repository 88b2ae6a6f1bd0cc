"""What goes wrong on a journey, in a sentence or two."""

from typing import NamedTuple

from waterskin.party.forecasting.answer import Odds
from waterskin.party.forecasting.rehearsal import Rehearsal, read_back
from waterskin.party.forecasting.tally import Tally
from waterskin.party.forecasting.trial import ParsedPlan
from waterskin.party.scene import PartyScene
from waterskin.party.state import Party
from waterskin.rules.model.companies import names_of
from waterskin.rules.phrases import capitalised, listed
from waterskin.rules.seam.outfit import FIREWOOD

SAFE_ENOUGH = 0.9  # There is no trouble if nobody dies or goes short in this share of the trials.
_LIKELY = 0.5
_WORTH_A_WORD = 0.05
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


class Trouble(NamedTuple):
    """The odds of a party that changes nothing, and a sentence on each thing that befalls it. Either may be empty."""

    all_alive: float
    went_well: float
    shortage: str
    deaths: str
    overloaded: bool

    def said(self, oversight: str = "") -> str:
        """An oversight, such as having no winter clothes, explains more than whatever runs out because of it."""
        sentences = [oversight, self.deaths or self.shortage] if oversight else [self.shortage, self.deaths]
        return " ".join(filter(None, sentences))

    def said_without_hope(self, *, can_buy: bool) -> str:
        start = "The party is overloaded already, and nothing" if self.overloaded else "Nothing"
        if not can_buy:
            start = "There is nothing to buy out here, and nothing else"
        return f"{self.said()} {start} that was tried helps.".lstrip()


def trouble_in(odds: Odds, tally: Tally, party: Party, plan: ParsedPlan) -> Trouble | None:
    if (went_well := tally.went_well / odds.trials) >= SAFE_ENOUGH:
        return None
    last = odds.days[-1]
    shortage = _shortage(tally, odds.trials, party) if last.nobody_short <= 1 - _WORTH_A_WORD else ""
    deaths = _deaths(odds, party) if odds.at_risk and (last.all_alive <= 1 - _WORTH_A_WORD or not shortage) else ""
    # Rationing isn't going short, so nothing else would explain deaths with supplies to spare.
    if last.all_alive <= last.nobody_short - _WORTH_A_WORD and (cut := _rations_cut(party, plan)):
        deaths += f" This plan rations the {listed(cut)}, however much is left."
    return Trouble(last.all_alive, went_well, shortage, deaths, read_back(PartyScene(party), "load").over)


def _rations_cut(party: Party, plan: ParsedPlan) -> list[str]:
    usual, planned = PartyScene(party).conditions, Rehearsal(party, plan.steps).conditions
    rations = {"food": (planned.food_ration, usual.food_ration), "water": (planned.water_ration, usual.water_ration)}
    return [what for what, (then, now) in rations.items() if then < min(now, 1)]


def _shortage(tally: Tally, trials: int, party: Party) -> str:
    """`The water runs out on about the fourth day, and the food on the sixth day.`"""
    camp = read_back(PartyScene(party), "camp")  # Nights without a fire that nobody wanted are no shortage.
    ran_out = {
        what: days for what, days in tally.ran_out.items() if what != FIREWOOD or not camp or camp.fire != "never"
    }
    if not ran_out:
        return ""
    chances = {what: sum(days.values()) / trials for what, days in ran_out.items()}
    commonest = max(chances, key=chances.__getitem__)
    if chances[commonest] < _LIKELY:
        return f"The {commonest} runs out {_how_often(chances[commonest])}, {_when(ran_out[commonest])}."
    likely = sorted((what for what in chances if chances[what] >= _LIKELY), key=lambda what: _middle(ran_out[what]))
    first = [what for what in likely if _middle(ran_out[what]) == _middle(ran_out[likely[0]])]
    verb = "run" if len(first) > 1 else "runs"
    if min(chances[what] for what in first) < SAFE_ENOUGH:
        verb = f"{'are' if len(first) > 1 else 'is'} likely to run"
    others = likely[len(first) :]
    if gone := [what for what in party.out_of if what in first and _middle(ran_out[what]) == 1]:
        others = [what for what in likely if what not in gone]
        later = "".join(f", and the {what} is next, {_when(ran_out[what])}" for what in others[:1])
        return f"The {listed(gone)} {'have' if len(gone) > 1 else 'has'} run out already{later}."
    later = "".join(f", and the {what} {_when(ran_out[what])}" for what in others[:1])
    if not later and (rare := [what for what in chances if _WORTH_A_WORD <= chances[what] < _LIKELY]):
        later = f", and sometimes so does the {rare[0]}"
    return f"The {listed(first)} {verb} out {_when(ran_out[first[0]])}{later}."


def _deaths(odds: Odds, party: Party) -> str:
    """`Ana is likely to die of cold on the first day.` People come before animals."""
    members = {member.id: member for member in party.members}
    doomed = [risk for risk in odds.at_risk if risk.dies >= _LIKELY]
    people = [risk for risk in odds.at_risk if not members[risk.id].animal and risk.dies >= _WORTH_A_WORD]
    worst = (people or odds.at_risk)[0]
    cause = next(iter(worst.deaths))
    if worst.dies < _LIKELY:
        alone = len(odds.at_risk) == 1 or odds.at_risk[1].dies * 4 < worst.dies
        who = worst.name if alone and worst is odds.at_risk[0] else "Somebody" if people else "An animal"
        return f"{who} dies of {cause} {_how_often(odds.deaths[cause])}."
    alike = {risk.id: risk for risk in doomed if members[risk.id].animal == members[worst.id].animal}
    named = [each for each in party.members if each.id in alike]
    everybody = len(named) > 2 and len(named) == sum(each.alive and not each.animal for each in party.members)
    who = "Everybody" if everybody and people else capitalised(listed(names_of(named, party.members), most=4))
    causes = listed(list(dict.fromkeys(next(iter(risk.deaths)) for risk in alike.values())), "or")
    alive = [len(named), *(sum(each.alive for each in day.members if each.id in alike) for day in odds.days)]
    days = {day: round(fall * odds.trials) for day in range(1, len(alive)) if (fall := alive[day - 1] - alive[day]) > 0}
    verb = "is" if who == "Everybody" or len(named) == 1 else "are"
    return f"{who} {verb} likely to die of {causes} {_when(days)}."


def _how_often(chance: float) -> str:
    tenths = round(10 * chance)
    if not tenths:
        return "now and then"
    return f"in about {tenths} {'journey' if tenths == 1 else 'journeys'} in 10"


def _when(trials_by_day: dict[int, int]) -> str:
    """Days count from now, so they are never given as `day 4`, which would be the party's own."""
    day = _middle(trials_by_day)
    sure = trials_by_day[day] >= SAFE_ENOUGH * sum(trials_by_day.values())
    if day > len(_ORDINALS):
        return f"after {'' if sure else 'about '}{day} days"
    return f"on {'' if sure or day == 1 else 'about '}the {_ORDINALS[day - 1]} day"


def _middle(trials_by_day: dict[int, int]) -> int:
    left = sum(trials_by_day.values()) / 2
    return next(day for day in sorted(trials_by_day) if (left := left - trials_by_day[day]) <= 0)
