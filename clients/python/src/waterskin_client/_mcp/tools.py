"""The tools that any party needs, and the list of them all."""

from itertools import chain, takewhile
from typing import Annotated, Any, Literal, cast

from pydantic import Field

from .. import AsyncParty, WaterskinError
from ..types import Event
from . import encounters, groups, roads, sentences
from .answers import Answer, Line, compared, public
from .schemas import explained
from .sentences import HOURS_IN_A_DAY
from .table import Mistake, Table
from .tool import BYTES_FOR_A_DAY, Actions, Member, PartyTool, Tool, act, pass_time, tell


class GetParty(PartyTool):
    """How the party stands: the time, weather, route, conditions, supplies, standing orders and each member's health.

    With `member`, that member's stats, status and penalties instead. A day's food and water are drawn in its first
    hour, so at 00:00 everybody has yet to have them.
    """

    tool_name, role = "get_party", "player"
    member: Member = None
    part: Annotated[
        Literal["atlas", "encounters"] | None,
        Field(description="Reads only that part, in full."),
    ] = None
    name: Annotated[str | None, Field(description="With `part`: only this region, place, way or table.")] = None

    async def run(self, table: Table) -> Answer:
        party = await table.party(self.party)
        if self.part:
            return await (roads.read_atlas if self.part == "atlas" else encounters.read_encounters)(party, self.name)
        if self.member:
            member = await party.get_member(self.member)
            _, for_players = await table.views()
            known = [sentences.member_lines(each) for each in for_players["members"] if each["id"] == member["id"]]
            return compared(sentences.member_lines(member), chain(*known))
        others = [each async for each in party.list_linked() if each["id"] != party.id]
        return compared(*(sentences.party_lines(view, others) for view in await table.views()))


class PassTime(PartyTool):
    """Lets game time pass, and tells what happened. Give `days`, `hours` or both.

    Everything follows by itself: eating and drinking, weather, marching along the route, standing orders, saves and
    spoiling. Take the day's other actions first, or pass the hours up to them. An encounter stops the clock.
    Nothing else does, not even a death, unless `stop_on` says so.
    """

    tool_name = "pass_time"
    days: Annotated[int, Field(ge=0)] = 0
    hours: Annotated[int, Field(ge=0)] = 0
    carry_on: Annotated[bool, Field(description="In place of those: finishes what an encounter stopped.")] = False
    play_through: Annotated[bool, Field(description="Encounters are rolled, but don't stop the clock.")] = False
    stop_on: Annotated[
        list[str] | None,
        Field(description="Types of event that end it early, such as route.arrived, supplies.out or member.died."),
    ] = None
    table_dice: Annotated[bool, Field(description="The players roll. The answer then asks for each roll in turn.")] = (
        False
    )
    rolls: Annotated[list[int | None] | None, Field(description="The faces that they have rolled so far.")] = None

    async def run_on(self, party: AsyncParty) -> Answer:
        hours = self.days * HOURS_IN_A_DAY + self.hours
        if bool(hours) == self.carry_on:
            raise Mistake("Say how much time passes, with `days` or `hours`. After an encounter, give only `carry_on`.")
        manner = self.model_dump(include={"stop_on", "table_dice", "rolls", "play_through"}, exclude_defaults=True)
        if self.carry_on:
            return await encounters.carry_on(party, manner)
        length = {"hours": hours} if self.hours else {"days": self.days}
        return await pass_time(party, {"type": "advance"} | length | manner)


class SetConditions(PartyTool):
    """Changes what the party, or one member, is going through. It lasts until it is changed, or for `for_hours`."""

    tool_name, role = "set_conditions", "member"
    conditions: Annotated[
        dict[str, Any],
        Field(
            description="Any of: food_ration and water_ration (the share of the need to draw: 0.5 is half rations); "
            "food_at_hand and water_at_hand (true at an inn or a river, so that none is drawn); temperature_f or "
            "temperature_c; humidity (percent); rain_in; wind (calm, breeze, windy, gale, storm); sun (none, mild, "
            "strong, fierce); exposed (true without shelter); activity (rest, normal, hard, extreme); sleep (full, "
            "half, none); terrain (lush, ordinary, sparse, barren, settled); snow (true if it lies, for a camp to "
            "melt). Null puts one back."
        ),
    ]
    member: Member = None
    for_hours: int | None = None

    async def run(self, table: Table) -> Answer:
        # A member's token can set only that member's own.
        self.member = self.member or (await table.identity()).get("member")
        return await super().run(table)

    async def run_on(self, party: AsyncParty) -> Answer:
        return await act(party, type="set-conditions", **self.model_dump(exclude={"party"}))


class TakeAction(PartyTool):
    """Does anything else: adds, gives or uses supplies, forages, casts, or sets the route, weather, camp or routine.

    `go` sets out for a place of the atlas, and `turn-back` returns. A route may go `by` a vehicle. `afflict` and `cure`
    are for named afflictions. No time passes. All of the actions happen, in order, or none.
    look_up lists this party's actions and their fields.
    """

    tool_name, role = "take_action", "member"
    actions: Annotated[
        Actions,
        Field(
            min_length=1,
            description='Such as {"type": "forage", "member": "ayla"} or {"type": "add-stock", "items": '
            '[{"item": "ration", "quantity": 10}]}. To top a line up, give its `id` in place of `item`.',
        ),
    ]

    async def run_on(self, party: AsyncParty) -> Answer:
        return await act(party, type="batch", actions=self.actions)


class WriteNote(PartyTool):
    """Writes in the party's journal."""

    tool_name, role, only_adds = "write_note", "member", True
    text: str
    member: Annotated[str | None, Field(description="Whom it is about.")] = None
    secret: Annotated[bool, Field(description="Players can't read it.")] = False

    async def run_on(self, party: AsyncParty) -> Answer:
        await act(party, type="note", **self.model_dump(exclude={"party"}))
        where = ", where only the game master can read it" if self.secret else ""
        return [Line(f"It is in the journal{where}.", self.secret)]


class SetMember(PartyTool):
    """Adds a member, changes their details, or removes them. For their health, take set-status, afflict or cure."""

    tool_name = "set_member"
    member: Annotated[str, Field(description="Their id or name. One that the party lacks is added, with that name.")]
    name: Annotated[str | None, Field(description="A new name.")] = None
    stats: Annotated[dict[str, Any] | None, Field(description="look_up the party's ruleset for them.")] = None
    needs: Annotated[
        dict[str, float] | None,
        Field(description='Times the usual need, such as {"food": 2, "water": 4}.'),
    ] = None
    animal: Annotated[bool | None, Field(description="Such as a dog. It does no chores.")] = None
    grazes: Annotated[bool | None, Field(description="An animal, which eats only grass and fodder.")] = None
    carries_lb: Annotated[float | None, Field(description="The most that they can carry.")] = None
    remove: bool = False

    async def run_on(self, party: AsyncParty) -> Answer:
        if self.remove:
            return tell(await party.remove_member(self.member))
        details: Any = self.model_dump(exclude={"party", "member", "remove"}, exclude_none=True)
        try:
            return tell(await party.update_member(self.member, **details))
        except WaterskinError as error:
            if error.status != 404:
                raise
            members = (await party.get())["members"]
            # A name that several members share isn't found either, and mustn't add yet another.
            if self.member.strip().casefold() in [each["name"].casefold() for each in members]:
                raise
        try:
            return await act(party, type="add-member", member={"name": self.member} | details)
        except WaterskinError as error:
            detail = f"The party has nobody called {self.member}, and adding them failed. {error}"
            raise WaterskinError({**error.problem, "detail": detail}) from None


class Undo(PartyTool):
    """Takes back the latest change, whoever made it, and tells what it was.

    It passes over notes. The same hours will roll the same dice.
    """

    tool_name = "undo"
    to_hour: Annotated[int | None, Field(description="Takes back every change that went past this hour.")] = None

    async def run_on(self, party: AsyncParty) -> Answer:
        change = await (party.undo() if self.to_hour is None else party.undo(to_hour=self.to_hour))
        undo = next((event for event in change["events"] if event["type"] == "party.undone"), None)
        if undo is None:
            return [*public(["There was nothing to take back."]), *tell(change)]
        told = sentences.event_lines(undo)
        if (was := undo["data"]["from_hour"]) not in (None, undo["hour"]):
            told += public([f"The clock went back from {sentences.moment(was)}."])
        try:
            undone = await _undone_by(undo, party)
        except WaterskinError as error:
            # The undo has happened, so this mustn't read as a refusal that is worth trying again.
            undone, told = [], told + public([f"It is undone, but the journal couldn't say what it was. {error}"])
        return [*told, *sentences.change(change["party"], undone, BYTES_FOR_A_DAY, "Undone: ")]


async def _undone_by(undo: Event, party: AsyncParty) -> list[Event]:
    """The events that it took back, without those that an earlier undo already had."""
    undone: list[Event] = []
    async for event in party.list_events(after=undo["data"]["after_seq"], page_size=1000):
        if event["seq"] >= undo["seq"]:
            break
        if event["type"] == "party.undone":
            undone = [each for each in undone if each["seq"] <= event["data"].get("after_seq", event["seq"])]
        elif event["undoable"]:
            undone.append(event)
    # A change that told only quiet events is still to be named.
    return [{**each, "quiet": False} for each in undone] if all(each.get("quiet") for each in undone) else undone


class Forecast(PartyTool):
    """The odds of surviving, going short and arriving, and advice if they are bad. It changes nothing.

    Give `days`, or leave that out to play to the end of the route. Or compare the `ways_to` a place.
    """

    tool_name, role = "forecast", "player"
    days: Annotated[int | None, Field(ge=1)] = None
    ways_to: Annotated[str | None, Field(description="A place of the atlas. Each way there gets its own odds.")] = None
    steps: Annotated[
        Actions | None,
        Field(
            description="What if: actions to suppose first, as take_action takes them, such as "
            '{"type": "set-conditions", "conditions": {"food_ration": 0.5}}.'
        ),
    ] = None

    async def run_on(self, party: AsyncParty) -> Answer:
        # Any secret may sway any of the odds, so none of these lines is known to be public.
        if not self.ways_to:
            return await self._odds(party, [])
        lines = []
        for way in (await party.list_ways(to=self.ways_to))["data"]:
            lines += [*sentences.way_lines(way), *await self._odds(party, way["steps"])]
        return lines or ["There is no way there."]

    async def _odds(self, party: AsyncParty, setting_out: Actions) -> list[str]:
        supposed = [*(self.steps or ()), *setting_out]
        steps = [*supposed, *([{"type": "advance", "days": self.days}] if self.days else ())]
        plan: Any = ({"steps": steps} if steps else {}) | ({} if self.days else {"until": "arrival"})
        # Following advice lets no time pass, so it takes in only the steps that come before any does.
        at_once = takewhile(lambda step: step.get("type") not in ("advance", "travel", "batch"), supposed)
        return sentences.forecast_lines(await party.forecast(trials=None, **plan), list(at_once))


class ReadJournal(PartyTool):
    """The latest events, oldest first, with the rolls that pass_time leaves out. Undone events are still there."""

    tool_name, role = "read_journal", "player"
    count: Annotated[int, Field(ge=1, le=200)] = 20
    type: Annotated[str | None, Field(description="Only these, such as note.added or day.ended.")] = None
    member: Member = None
    before: Annotated[int | None, Field(description="Only those before the event of this number.")] = None

    async def run_on(self, party: AsyncParty) -> Answer:
        found = []
        search: Any = {"after": self.before, "type": self.type, "member": self.member, "page_size": self.count}
        async for event in party.list_events(order="newest", **search):
            if lines := sentences.event_lines(
                event, f"#{event['seq']}, {sentences.moment(event['hour'], event['day'])}: "
            ):
                found.append(lines)
            if len(found) == self.count:
                break
        return [*chain(*reversed(found))] or ["The journal has no such event."]


class LookUp(PartyTool):
    """Lists the actions that this token can take on the party. With `topic`, explains one thing."""

    tool_name, role = "look_up", "player"
    topic: Annotated[
        str | None,
        Field(
            description="An action's type, for its fields; `items`; `climates`; ready-made encounter `checks`; "
            "`presets` of house rules; `starters`; `rulesets`; or a ruleset's id, for its stats and options."
        ),
    ] = None

    async def run(self, table: Table) -> Answer:
        client, topic = table.client, (self.topic or "").strip().lower().replace("_", "-")
        if topic == "items":
            return public([f"{each['id']}: by the {', '.join(each['units'])}" async for each in client.list_items()])
        if topic == "climates":
            return public([f"{each['id']}: {each['name']}" async for each in client.list_climates()])
        if topic == "checks":
            return public(sentences.entry(id, each) for id, each in (await encounters.ready_made(client)).items())
        if topic == "presets":
            return public([f"{each['id']}: {each['description']}" async for each in client.list_presets()])
        if topic == "starters":
            return public([f"{each['id']}: {each['description']}" async for each in client.list_starters()])
        rulesets = {each["id"]: each async for each in client.list_rulesets()}
        if topic == "rulesets":
            return public(f"{id}: {each['name']}. {each['description']}" for id, each in rulesets.items())
        if topic in rulesets:
            schemas = (await client.get_ruleset(topic))["schemas"]
            return [
                *public(["stats:"]),
                *_within(schemas["stats"]),
                *public(["options:"]),
                *_within(schemas["options"]),
            ]
        actions = (await (await table.party(self.party)).get_actions())["actions"]
        if topic in actions:
            return explained(actions[topic])
        listed = [f"{name}: {' '.join(each['description'].split())}" for name, each in actions.items()]
        if topic:
            raise Mistake(f"There is no topic {topic!r}. This token's actions are: {', '.join(actions) or 'none'}.")
        return public(listed or ["This token can take no action on this party."])


def _within(schema: dict[str, Any]) -> list[Line]:
    return [line._replace(depth=line.depth + 1) for line in explained(schema)]


class ListParties(Tool):
    """The parties that this token opens: the groups of a campaign, or with the admin key all on the server."""

    tool_name, role = "list_parties", "player"

    async def run(self, table: Table) -> Answer:
        return public([sentences.summary_text(each) async for each in table.parties()] or ["There are no parties."])


class CreateParty(Tool):
    """Starts a party. A starter gives it a campaign and supplies. look_up `rulesets` and `starters`."""

    tool_name, role, only_adds = "create_party", "admin", True
    name: str
    ruleset: str
    starter: str | None = None
    members: Annotated[list[dict[str, Any]] | None, Field(description="Each {name, stats}.")] = None
    options: dict[str, Any] | None = None
    supplies: Annotated[
        dict[str, Any] | None,
        Field(description='Itemised, or {"kind": ...}: ration-points, supply-dice or usage-dice.'),
    ] = None

    async def run(self, table: Table) -> Answer:
        party = (await table.client.create_party(cast(Any, self.model_dump(exclude_none=True))))["party"]
        return [f"The party's id is {party['id']}.", *sentences.party_lines(party)]


TOOLS: list[type[Tool]] = [
    GetParty,
    PassTime,
    roads.Travel,
    SetConditions,
    TakeAction,
    WriteNote,
    SetMember,
    roads.SetAtlas,
    encounters.SetEncounters,
    groups.Split,
    groups.Merge,
    Undo,
    Forecast,
    ReadJournal,
    LookUp,
    ListParties,
    CreateParty,
]
