"""Stock that changes hands: between members, or when a party splits or merges.

A tabletop copies the changes in a line's `drawn` to a sheet. So a line that travels with its owner keeps its `drawn`,
and whatever is cut from a line, or joins it, counts in it.
"""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from waterskin.rules.amounts import ONE, Amount, shown
from waterskin.rules.input.fields import MOST_LINES, MOST_QUANTITY, Input, MemberRef, Quantity
from waterskin.rules.input.form import Form
from waterskin.rules.input.words import fresh_id
from waterskin.rules.model.roster import rejoin, remember
from waterskin.rules.refusal import NotAllowed, TooMuch
from waterskin.rules.seam.action import Action, MemberRight
from waterskin.rules.seam.party_rule_protocols import GivesOrders
from waterskin.rules.seam.scene import Scene
from waterskin.rules.supplies.stock.line import Line
from waterskin.rules.supplies.stock.shapes import LineRef
from waterskin.rules.supplies.stock.shares import Portion
from waterskin.rules.supplies.stock.state import StockState, holder, tell_added


class Give(Action, tag="give", kw_only=True):
    """Moves some of a line to a member, or to the common packs. It joins a like line there, and keeps its age.

    Giving a whole line of water hands over all of its containers, even the empty ones.
    """

    id: LineRef
    quantity: Annotated[Quantity | None, Meta(description="All of it, if absent.")] = None
    to: Annotated[MemberRef | None, Meta(description="Who gets it. Null is the common packs.")] = None

    member_right = MemberRight(("id", "quantity", "to"), lines=("own",))
    example = {"id": "food", "quantity": 2, "to": "ayla"}
    form = Form(
        title="Give",
        intro="From one pack to another.",
        labels={"id": "What"},
        notes={"to": "Leave it empty for the common packs."},
    )

    def cost(self) -> float:
        return 1 / 4

    def perform(self, scene: Scene) -> None:
        stock = StockState.of(scene)
        line, taker = stock.line(self.id), scene.living_member(self.to) if self.to else None
        giver, owner = scene.member(line.owner) if line.owner else None, taker.id if taker else None
        if owner == line.owner:
            where = f"{taker.name}'s pack" if taker else "the common packs"
            raise NotAllowed(f"That is in {where} already. Say who is to have it, with `to`.")
        amount = line.amount if self.quantity is None else line.amount_meant(self.quantity)
        if not line.check_holds(amount, scene.measures) and not (self.quantity is None and line.capacity):
            return
        what = line.say_all(scene.measures) if self.quantity is None else line.say(amount, scene.measures)
        target = self._move(line, amount, owner, stock)
        if giver and taker:
            text = f"{giver.name} gives {taker.name} {what}."
        elif giver:
            text = f"{giver.name} puts {what} in the common packs."
        else:
            text = f"{holder(target, scene)} takes {what} from the common packs."
        sides = {"from": line.owner, "to": owner, "to_id": target.id}
        scene.tell("stock.given", text, giver or taker, id=line.id, quantity=shown(amount), **sides)

    def _move(self, line: Line, amount: Amount, owner: str | None, stock: StockState) -> Line:
        """Water is poured into the taker's containers where it fits. Otherwise it changes hands in its own."""
        alike = [
            each
            for each in stock.lines
            if each.owner == owner and each.only_for == line.only_for and _fits_on(each, line, amount)
        ]
        may_pour = self.quantity is not None or line.capacity is None
        target = next((each for each in alike if may_pour and each.room >= amount), None)
        part = line.cut(amount, in_containers=target is None)
        target = target or next((each for each in alike if (each.capacity is None) == (part.capacity is None)), None)
        if target:
            target.join(part)
            return target
        part.id, part.owner = stock.new_id(f"{line.label} {owner or ''}"), owner
        return stock.append(part)


def _fits_on(line: Line, other: Line, amount: Amount) -> bool:
    most = max(line.amount + amount, (line.capacity or 0) + (other.capacity or 0))
    return line.is_like(other) and most <= MOST_QUANTITY * ONE


class StockPortion(Input, kw_only=True):
    """How much of a line goes with those who leave."""

    id: LineRef
    quantity: Annotated[
        Quantity | None, Meta(description="All of it, if absent.", extra_json_schema={"x-ref": "portion"})
    ] = None

    form = Form(labels={"id": "What"})


class StockShare(Input, kw_only=True):
    """What those who leave take. Lines that they own, and fodder for them alone, go whole unless listed here.

    The oldest part of a line goes, and water goes in its containers. Those who take none of some common fodder that
    they shared get an empty line of it.
    """

    items: Annotated[list[StockPortion], Meta(max_length=MOST_LINES)] = []

    example = {"items": [{"id": "food", "quantity": 2}]}
    form = Form(intro="What they own goes with them, unless it is listed here.", labels={"items": "From the packs"})


def hand_over(share: StockShare | dict[str, Portion], scene: Scene, leavers: Scene) -> None:
    """`share` is what was asked for, or the leavers' fair share."""
    stock, theirs = StockState.of(scene), StockState.of(leavers)
    asked, due = (_amounts_asked(share, scene), {}) if isinstance(share, StockShare) else ({}, share)
    leaving, roster = {member.id for member in leavers.members}, remember(_ids(stock.lines), stock.roster)
    lines, stock.lines, theirs.sharing = stock.lines, [], stock.sharing
    taken = {line.id for line in lines}
    all_animals_leave = any(each.grazes for each in leavers.members) and not any(each.grazes for each in scene.members)
    for line in lines:
        common_fodder = not line.owner and line.only_for is None and line.worth(scene.diet).kind == "fodder"
        travels = all_animals_leave if common_fodder else _belongs_with(line, leaving)
        travels = travels and bool(line.owner or line.id not in asked)
        amount = asked.get(line.id, line.amount if travels else 0)
        home, away, cut = (theirs, stock, line.amount - amount) if travels else (stock, theirs, amount)
        home.lines.append(line)
        # Those who part from their fodder keep an empty line of it, so that a merge lets them draw it again.
        shared = not (travels or line.owner) and leaving.intersection(line.only_for or ())
        empty_skins = not travels and line.id in asked and line.capacity and not line.lots
        if not travels and (portion := due.get(line.id)):
            theirs.lines.append(_cut_portion(line, portion))
            amount, empty_skins = portion.amount, bool(theirs.lines[-1].capacity)
        elif cut or shared or empty_skins:
            away.lines.append(_cut(line, cut, taken))
        if amount or travels or empty_skins:
            room = theirs.lines[-1].capacity or 0
            what = line.say_with_containers(amount, room, scene.measures)
            if travels and line.owner:
                # Nothing changes hands when members take their own packs, so it is no news.
                text = f"{holder(line, leavers)} takes {what} along."
                scene.tell_quietly("stock.removed", text, id=line.id, quantity=shown(amount))
                leavers.tell_quietly("stock.added", text, id=line.id, quantity=shown(amount))
                continue
            text = f"{'Those who leave take' if leaving else 'The party hands over'} {what}."
            scene.tell("stock.removed", text, id=line.id, quantity=shown(amount))
            tell_added(theirs.lines[-1], amount, leavers, room)
    for side in (scene, leavers):
        present, its = {member.id for member in side.members}, StockState.of(side)
        its.roster = [] if set(_ids(its.lines)).issuperset(roster) else roster.copy()
        for line in its.lines:
            if line.only_for is not None and not present.issuperset(line.only_for):
                line.roster = remember(line.only_for, line.roster or [])
                line.only_for = [each for each in line.only_for if each in present]


def _amounts_asked(share: StockShare, scene: Scene) -> dict[str, Amount]:
    stock, asked = StockState.of(scene), {}
    for portion in share.items:
        line, quantity = stock.line(portion.id), portion.quantity
        if line.id in asked:
            raise NotAllowed(f"`supplies.items`: {line.label} is listed twice. List it once, with the sum.")
        asked[line.id] = line.amount if quantity is None else line.amount_meant(quantity)
        line.check_holds(asked[line.id], scene.measures)
    return asked


def _belongs_with(line: Line, members: set[str]) -> bool:
    if line.owner:
        return line.owner in members
    return bool(line.only_for) and members.issuperset(line.only_for or ())


def _cut(line: Line, amount: Amount, taken: set[str]) -> Line:
    part = line.cut(amount)
    if line.owner and line.seen is not None:
        # The sheet knows its line by id, which a namesake could take from it in a merge.
        part.id = fresh_id(line.label, taken, "line")
        taken.add(part.id)
    return part


def _cut_portion(line: Line, portion: Portion) -> Line:
    capacity, refills_to = line.capacity, line.refills_to
    part = line.cut(portion.amount, in_containers=False, evenly=True)
    if capacity is None:
        part.refills_to, line.refills_to = portion.room, refills_to - portion.room
    else:
        part.capacity, line.capacity = portion.room, capacity - portion.room
    return part


def _ids(lines: list[Line]) -> list[str]:
    return [line.id for line in lines]


def pool(scene: Scene, joiners: Scene) -> None:
    stock, theirs = StockState.of(scene), StockState.of(joiners)
    ours = {line.id: line for line in stock.lines}
    taken = {*ours, *(line.id for line in theirs.lines)}
    gainers = "The newcomers bring" if joiners.members else "The party gains"
    newcomers, hosts = ({member.id for member in side.members} for side in (joiners, scene))
    for line in stock.lines:
        _welcome_back(newcomers, line)
    new = []
    for line in theirs.lines:
        who = f"{holder(line, joiners)} brings" if line.owner else gainers
        was, text = line.id, f"{who} {line.say_all(scene.measures)}."
        if like := next((each for each in _namesakes(line, ours) if _can_join(each, line)), None):
            if like.seen is None and line.seen is not None:
                # It is the newcomers' line that a sheet mirrors, so that sheet is now owed the rest.
                like.seen, like.drawn = line.seen, line.drawn + line.amount - like.amount
            like.join(line)
            line.id = like.id
        else:
            if was in ours:
                line.id = fresh_id(was, taken, "line")
                taken.add(line.id)
            _welcome_back(hosts, line)
            new.append(line)
        if line.id != was and (routine := joiners.find(GivesOrders)):
            routine.rename_line(was, line.id)
        tell = scene.tell_quietly if line.owner else scene.tell
        tell("stock.added", text, id=line.id, quantity=shown(line.amount), was=was)
    order, stock.roster = rejoin(_ids(stock.lines), _ids(new), stock.roster)
    by_id = {line.id: line for line in (*stock.lines, *new)}
    stock.lines, theirs.lines, theirs.roster = [by_id[id] for id in order], [], []
    if len(stock.lines) > MOST_LINES:
        raise TooMuch(f"A stock has at most {MOST_LINES:,} lines, and these make {len(stock.lines):,}. Delete some.")


def _welcome_back(members: set[str], line: Line) -> None:
    """A line that was for some of these members before a split is for them again."""
    if line.roster and line.only_for is not None:
        line.only_for, roster = rejoin(line.only_for, [each for each in line.roster if each in members], line.roster)
        line.roster = roster or None


def _namesakes(line: Line, ours: dict[str, Line]) -> Iterator[Line]:
    """The line with its id, and the few that earlier merges numbered after that one."""
    if line.id in ours:
        ids = [line.id, *(f"{line.id}-{number}" for number in range(2, 10) if not line.owner)]
        yield from (ours[id] for id in ids if id in ours)


def _can_join(line: Line, other: Line) -> bool:
    """Joining mustn't change whose anything is, or turn fodder into everybody's food."""
    ours, theirs = ((each.owner, each.only_for is None, each.capacity is None) for each in (line, other))
    return ours == theirs and _fits_on(line, other, other.amount)
