"""The share of the common packs that is due to those who leave."""

from collections.abc import Iterable, Set
from typing import NamedTuple

from waterskin.rules.amounts import CRUMB, ONE, Amount, divide_up
from waterskin.rules.model.member import Member
from waterskin.rules.seam.outfit import BEDROLL, SLEEP_IN_A_TENT, TENT, WINTER_CLOTHES, equipped, wears_winter_clothes
from waterskin.rules.seam.scene import Scene
from waterskin.rules.supplies.stock import outfit
from waterskin.rules.supplies.stock.line import Line
from waterskin.rules.supplies.stock.state import StockState


class Portion(NamedTuple):
    amount: Amount
    room: Amount = 0  # For water: what its containers hold, or what a river fills it up to.


class Claims(NamedTuple):
    """How much of something those who leave and those who stay each need."""

    leaving: Amount
    staying: Amount

    def part(self, amount: Amount) -> Amount:
        return amount * self.leaving // sum(self) if self.staying else amount

    def pieces(self, count: int) -> int:
        """To the nearest. In a tie the piece stays."""
        return divide_up(2 * count * self.leaving - sum(self), 2 * sum(self)) if self.staying else count


def fair_share(stock: StockState, leaving: Set[str], scene: Scene) -> dict[str, Portion]:
    """By the line's id. Nobody has left yet, so everybody's needs are reckoned under the same conditions."""
    users, portions = _users_of_gear(stock, scene), {}
    for line in stock.lines:
        if line.owner is None:
            claims = _claims_on(line, leaving, scene)
            if not claims.staying:
                portion = Portion(line.amount, line.refills_to if line.capacity is None else line.capacity)
            elif line.worth(scene.diet).kind == "gear":
                portion = Portion(_pieces(line, claims, _count(users.get(line.id, ()), leaving)) * ONE)
            elif line.comes_in_pieces(scene.diet):
                portion = Portion(_whole_if_both_eat(line.amount, claims))
            else:
                portion = _provisions(line, claims)
            if claims.leaving and any(portion):
                portions[line.id] = portion
    return portions


def _claims_on(line: Line, leaving: Set[str], scene: Scene) -> Claims:
    """By the needs of those who would use the line, or by heads if nobody would."""
    kind, needs = line.worth(scene.diet).kind, scene.whole_day().needs
    takers = [each for each in scene.living() if line.feeds(each.id)]
    if kind == "gear":
        weights = {each.id: 1 for each in takers if line.only_for or not each.animal}
    elif kind == "drink":
        weights = {each.id: needs["water"][each.id] for each in takers}
    else:
        eaters = [each for each in takers if each.grazes == (kind == "fodder") or (kind == "food" and line.only_for)]
        weights = {each.id: needs["food"][each.id] for each in eaters}
    if not any(weights.values()):
        weights = {each.id: 1 for each in takers or scene.living() or scene.members}
    theirs = sum(weight for id, weight in weights.items() if id in leaving)
    return Claims(theirs, sum(weights.values()) - theirs)


def _count(ids: Iterable[str], leaving: Set[str]) -> Claims:
    leaves = [each in leaving for each in ids]
    return Claims(sum(leaves), leaves.count(False))


def _whole_if_both_eat(amount: Amount, claims: Claims) -> Amount:
    """To the nearest piece. The last few are divided exactly, since rounding could leave one side with none."""
    exact = claims.part(amount)
    if min(exact, amount - exact) < ONE:
        return exact
    return divide_up(2 * exact - ONE, 2 * ONE) * ONE


def _provisions(line: Line, claims: Claims) -> Portion:
    """Empty containers are shared too, and whole ones are kept whole if the water allows."""
    amount = claims.part(line.amount)
    if line.capacity is None:
        return Portion(amount, claims.part(line.refills_to))
    room = claims.pieces(line.capacity // ONE) * ONE if line.in_vessels else claims.part(line.capacity)
    if line.in_vessels and room < amount:
        room += ONE
    return Portion(amount, min(max(room, amount), amount + line.room))


def _pieces(line: Line, heads: Claims, users: Claims) -> int:
    """Each side keeps what it uses, and the spare ones go by heads. A torch that is alight stays."""
    alight = 0 if line.is_lantern else sum(flame.count * flame.left for flame in line.flames)
    count, places = (line.amount - alight + CRUMB) // ONE, _places(line.goods.item)
    theirs, ours = divide_up(users.leaving, places), divide_up(users.staying, places)
    pieces = users.pieces(count) if theirs + ours > count else min(max(heads.pieces(count), theirs), count - ours)
    return min(pieces, line.amount // ONE)


def _places(item: str | None) -> int:
    return SLEEP_IN_A_TENT if item == TENT else 1


def _users_of_gear(stock: StockState, scene: Scene) -> dict[str, list[str]]:
    """Who wears or sleeps in each line. Those who have no bedroll come first for a tent."""
    people = scene.people()
    bedded = equipped(BEDROLL, people, scene)
    wanting: dict[str, list[Member]] = {
        BEDROLL: people,
        TENT: [each for each in people if each.id not in bedded] or people,
        WINTER_CLOTHES: [each for each in people if wears_winter_clothes(each, scene)] or people,
    }
    return {
        line: ids
        for item, members in wanting.items()
        for line, ids in outfit.users(item, members, _places(item), stock.lines, stock.sharing).items()
    }
