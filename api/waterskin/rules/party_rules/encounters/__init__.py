"""Encounters: checks that are rolled as the hours pass, the game master's tables, and stopping the clock for a hit."""

from collections.abc import Iterable
from typing import Annotated, Any

from msgspec import Meta, Struct, convert, structs

from waterskin.rules.amounts import divide_up
from waterskin.rules.input.fields import Hour, Name, varies
from waterskin.rules.input.form import Form
from waterskin.rules.input.reading import merged_or_new, tidy
from waterskin.rules.model.dice import Roll
from waterskin.rules.model.event import EventInfo
from waterskin.rules.model.member import Member
from waterskin.rules.party_rules.encounters import checks as checking
from waterskin.rules.party_rules.encounters.presets import READY_MADE_CHECKS
from waterskin.rules.party_rules.encounters.reading import ReadTables
from waterskin.rules.party_rules.encounters.rolling import Encounter, may_act, most_work, sentence
from waterskin.rules.party_rules.encounters.row_actions import carry_out, check_actions, with_members
from waterskin.rules.party_rules.encounters.shapes import (
    Checks,
    EncounterCheck,
    EncountersSetup,
    EncountersView,
    Interruption,
    WholeEncounters,
)
from waterskin.rules.party_rules.encounters.tables import ROLL_TABLE, IndexedTable, Tables, check_names, spelt_out
from waterskin.rules.party_rules.encounters.throws import dice_in
from waterskin.rules.party_rules.encounters.watches import on_watch
from waterskin.rules.phrases import counted
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.seam.action import Action, RollingAction
from waterskin.rules.seam.attachments import HasAttachments, Hash, attach, attached
from waterskin.rules.seam.info import RulesInfo
from waterskin.rules.seam.party_rule import IDLE, DayNote, Outcome, PartyRule, Viewer
from waterskin.rules.seam.party_rule_protocols import Interrupts, PartOfWorld, as_setting
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene

ROLLED = "encounter.rolled"
_LONGEST_ENCOUNTER = 6000
_CHECKS_IN_A_MEMBER_DAY = 3
_COST_OF_AN_UNREAD_CHECK = 5
_NO_TABLES = Tables()

Count = Annotated[int, Meta(ge=0)]


class SetEncounters(Action, tag="set-encounters", kw_only=True):
    """Sets the encounters. `checks` and `tables` each replace the old ones, and null turns both off."""

    encounters: Annotated[Any, varies("encounters-patch", "What to change.")]

    may_be_ordered = False
    world_rule = "encounters"
    example = {"encounters": EncountersSetup.example}

    def _given(self, name: str, inner: str) -> list[Any]:
        """What the entries of a list hold, such as the tables' rows. It isn't read until it is played."""
        entries = tidy(self.encounters, EncountersSetup, "encounters").get(name) if self._is_object() else None
        lists = [each.get(inner) for each in entries if isinstance(each, dict)] if isinstance(entries, list) else []
        return [item for each in lists if isinstance(each, list) for item in each]

    def _is_object(self) -> bool:
        return isinstance(self.encounters, dict)

    def member_days(self, members: int) -> int:
        rows = self._given("tables", "rows")
        actions = {repr(row["do"]) for row in rows if isinstance(row, dict) and row.get("do")}
        return len(rows) // 4 + 2 * len(actions) * members  # Each action is tried out once.

    def added_daily_cost(self, members: int) -> int:
        return _COST_OF_AN_UNREAD_CHECK * len(self._given("checks", "at"))

    def perform(self, scene: Scene) -> None:
        was = Encounters.of(scene)
        if self.encounters is None:
            scene.set_party_rule(Encounters, None)
        else:
            given = tidy(self.encounters, EncountersSetup, "encounters")
            setup = merged_or_new(None, self.encounters, EncountersSetup, "encounters")
            if was and "checks" not in given:
                setup.checks = was.checks
            _set(setup, scene, keep_tables="tables" not in given)
        now = Encounters.of(scene)
        if (now and (now.checks, now.tables_hash)) != (was and (was.checks, was.tables_hash)):
            _tell_change(scene)


def _tell_change(scene: Scene) -> None:
    now = Encounters.of(scene)
    scene.tell("encounters.changed", now.summary(scene) if now else "The encounters are turned off.")
    scene.keep_secret()


def _set(setup: EncountersSetup, scene: Scene, *, keep_tables: bool = False) -> None:
    rule = Encounters.of(scene) or Encounters()
    tables = rule.tables(scene)
    if not keep_tables:
        old, tables = tables, spelt_out(setup.tables, "encounters.tables")
        check_actions(tables, old, "encounters.tables", scene)
        check_names(tables, "encounters.tables")
        work, actions = most_work(tables)
        key = attach(tables, scene.attachments, "encounters.tables") if tables.tables else None
        rule = structs.replace(rule, tables_hash=key, most_work=work, most_actions=actions)
    checks = [checking.checked(each, tables, f"encounters.checks[{index}]") for index, each in enumerate(setup.checks)]
    rule = structs.replace(rule, checks=checks)
    scene.set_party_rule(Encounters, rule if rule != Encounters() else None)


class RollTable(RollingAction, tag=ROLL_TABLE, kw_only=True):
    """Rolls on one of the encounter tables, and does what its row says. Players don't see the roll."""

    table: Annotated[Name, Meta(description="Its name.")]

    example = {"table": "Wilds"}
    form = Form(title="Roll on a table")

    def holds_secret(self) -> bool:
        return True

    def member_days(self, members: int) -> int:
        return 10 + members  # Its row may roll on other tables, and take actions.

    def perform(self, scene: Scene) -> None:
        tables = rule.tables(scene) if (rule := Encounters.of(scene)) else _NO_TABLES
        if not (table := tables.find(self.table)):
            raise NotAllowed(f"`table`: {tables.unknown(self.table)}")
        _meet(table, tables, scene, checked=False)


class Miss(Struct, array_like=True):
    """A check that brought nothing. It is told at the end of the day, since an event would show its hour."""

    hour: Hour
    total: int
    at_least: int
    rolls: list[Roll]


class Encounters(PartyRule, Interrupts, HasAttachments, PartOfWorld, tag="encounters", kw_only=True):
    """A party's checks and tables."""

    checks: Checks = []
    tables_hash: Hash | None = None
    # These two are of the costliest encounter that the tables can give.
    most_work: Count = 0
    most_actions: Count = 0
    misses: list[Miss] = []  # today's
    interrupted: Interruption | None = None

    info = RulesInfo(
        id="encounters",
        name="Encounters",
        description="Checks for encounters as the hours pass, on your own tables. A hit stops the clock.",
        credit="Waterskin's own. The ready-made checks follow Worlds Without Number and Pathfinder.",
        tables={"checks": READY_MADE_CHECKS},
        actions=(SetEncounters, RollTable),
        calculators=(ReadTables,),
        events={
            "encounters.changed": EventInfo("bookkeeping", "The checks for encounters, or their tables, were changed."),
            ROLLED: EventInfo("alarm", "An encounter was rolled. Only the game master sees it."),
        },
    )
    setup_type = EncountersSetup
    setup_example = EncountersSetup.example
    view_fields = {"encounters": EncountersView, "interrupted": Interruption}

    @classmethod
    def set_up(cls, setup: EncountersSetup, scene: Scene) -> None:
        if setup.hash and not setup.tables:
            raise NotAllowed(
                "`encounters`: a party as read has only its tables' names. Send them from `GET …/encounters`."
            )
        _set(setup, scene)

    @classmethod
    def show(cls, scene: Scene, viewer: Viewer) -> dict[str, Any]:
        if viewer != "gm" or (rule := cls.of(scene)) is None:
            return {}
        names = rule.tables(scene).names
        view = EncountersView(rule.checks, list(map(checking.in_words, rule.checks)), names, rule.tables_hash)
        return {"encounters": view, "interrupted": rule.interrupted}

    @classmethod
    def world_settings(cls, scene: Scene) -> dict[str, Any]:
        rule = cls.of(scene)
        return {"setup": as_setting(structs.replace(rule, misses=[], interrupted=None))} if rule else {}

    @classmethod
    def take_world_settings(cls, settings: dict[str, Any], scene: Scene) -> None:
        rule = convert(settings["setup"], cls) if settings else None
        if rule and (was := cls.of(scene)):
            rule.misses, rule.interrupted = was.misses, was.interrupted
        scene.set_party_rule(cls, rule)
        _tell_change(scene)

    def whole(self, scene: Scene) -> WholeEncounters:
        return WholeEncounters(self.checks, self.tables(scene).tables)

    def tables(self, scene: Scene) -> Tables:
        return attached(self.tables_hash, Tables, scene.attachments) if self.tables_hash else _NO_TABLES

    def attachment_hashes(self) -> Iterable[str]:
        return [self.tables_hash] if self.tables_hash else []

    def summary(self, scene: Scene) -> str:
        checks, tables = sum(len(check.at) for check in self.checks), len(self.tables(scene).tables)
        how_often = f"{counted(checks, 'check')} a day" if checks else "no checks"
        return f"Encounters now have {how_often} and {counted(tables, 'table') if tables else 'no table'}."

    def quiet_hours(self, scene: Scene) -> int:
        """A forecast tells of no miss, so it stops only for a hit, and only if that could make a difference."""
        now, soonest = scene.hour % HOURS_IN_A_DAY, scene.stretch.until
        for index, check in enumerate(self.checks):
            if scene.narrates or self.most_actions or check.only_if:
                for at in check.at:
                    if now < at < soonest and (scene.narrates or self._may_matter(index, scene.hour - now + at, scene)):
                        soonest = at
        return soonest - now

    def _may_matter(self, index: int, hour: int, scene: Scene) -> bool:
        check = self.checks[index]
        if not checking.would_hit(check, index, hour, scene):
            return False
        # A second hit in the same hour gets other dice for its table than those foreseen.
        if check.only_if or any(hour % HOURS_IN_A_DAY in each.at for each in self.checks if each is not check):
            return True
        table = checking.table_for(check, checking.leg_of(scene), self.tables(scene))
        return table is not None and may_act(table, hour, scene)

    def pass_hours(self, hours: int, scene: Scene) -> Outcome:
        """A forecast counts the hits that it didn't stop for. The route hasn't moved yet, so the leg is theirs."""
        if scene.narrates:
            return IDLE
        began = (scene.hour - hours) % HOURS_IN_A_DAY
        for index, check in enumerate(self.checks):
            for at in () if check.only_if else check.at:
                if began < at < began + hours and checking.would_hit(
                    check, index, scene.hour - hours - began + at, scene
                ):
                    were_alive = scene.living() or any(member.died_at == scene.hour for member in scene.members)
                    if were_alive and checking.applies(check, checking.leg_of(scene), scene):
                        scene.tell(ROLLED, "")
        return IDLE

    def reach_hour(self, scene: Scene) -> None:
        self.interrupted, hour = None, scene.hour % HOURS_IN_A_DAY
        for index, check in enumerate(self.checks):
            if hour in check.at and scene.living():
                _roll_check(check, index, scene)
        if scene.interrupted and scene.resume and (rule := Encounters.of(scene)) and rule.interrupted:
            rule.interrupted.resume = scene.resume(scene)

    def has_stopped_clock(self) -> str | None:
        return self.interrupted.text if self.interrupted else None

    def carry_on(self, scene: Scene) -> None:
        if self.interrupted and self.interrupted.resume.get("to_hour") == scene.hour:
            self.interrupted = None

    def report_day(self, scene: Scene) -> DayNote | None:
        if not self.misses:
            return None
        missed = [{"hour": miss.hour, "total": miss.total, "at_least": miss.at_least} for miss in self.misses]
        rolls = [roll for miss in self.misses for roll in miss.rolls]
        return DayNote("", {"encounter_checks": missed}, secret=True, rolls=rolls)

    def start_day(self, scene: Scene) -> None:
        self.misses = []

    def cost(self, members: int) -> int:
        # An action may keep a copy of the party to go back to, which takes longer the more members there are.
        each = 1 + self.most_work + self.most_actions * (1 + members // 3)
        return divide_up(sum(len(check.at) for check in self.checks) * each, _CHECKS_IN_A_MEMBER_DAY)

    def split_off(self, scene: Scene, leavers: Scene) -> None:
        leavers.set_party_rule(Encounters, structs.replace(self, misses=[], interrupted=None))

    def hide_secrets(self) -> None:
        self.checks, self.tables_hash, self.misses, self.interrupted = [], None, [], None
        self.most_work = self.most_actions = 0


def _rule_of(scene: Scene) -> Encounters:
    """A row's action that is refused puts the whole party back, so the rule is looked up again after one."""
    rule = Encounters.of(scene)
    assert rule, "no row can turn the encounters off"
    return rule


def _roll_check(check: EncounterCheck, index: int, scene: Scene) -> None:
    if not checking.applies(check, leg := checking.leg_of(scene), scene):
        return
    needed, rule = checking.total_needed(check, leg), _rule_of(scene)
    total = dice_in(check.dice, "dice").roll(scene.dice, checking.purpose(index), "Check for an encounter", needed)
    if total < needed:
        if scene.narrates:
            rule.misses.append(Miss(scene.hour, total, needed, scene.dice.report()))
        return
    if not (scene.narrates or rule.most_actions):
        scene.tell(ROLLED, "")  # A forecast only counts it, and no row can make a difference.
        return
    tables = rule.tables(scene)
    _meet(
        checking.table_for(check, leg, tables), tables, scene, checked=True, remark=checking.missing_table(leg, tables)
    )


def _meet(table: IndexedTable | None, tables: Tables, scene: Scene, *, checked: bool, remark: str = "") -> None:
    """Tells an encounter, and does what its rows say. One that a check brought may stop the clock."""
    encounter, watch = Encounter(table, tables, scene) if table else None, on_watch(scene)
    actions = with_members(encounter.actions, scene) if encounter else []
    result = _cut_short(encounter.text) if encounter else ""
    stops = checked and scene.resume is not None and (encounter is None or encounter.stops)
    text = f"{_in_words(table, result, watch, checked=checked)} {remark}".strip()
    data = {"table": table.name if table else None, "result": result, "watch": watch and watch.id}
    scene.tell(ROLLED, text, **data, checked=checked)
    scene.keep_secret()
    event = scene.events[-1]
    for action in actions:
        if refusal := carry_out(action, scene):
            event.text += f" What it does can't be carried out. {refusal.in_plain_words()}"
    if stops:
        rule, scene.interrupted = _rule_of(scene), True
        earlier = f"{rule.interrupted.text} " if rule.interrupted else ""
        rule.interrupted = Interruption(scene.hour, _cut_short(earlier + event.text), watch.id if watch else None, {})


def _in_words(table: IndexedTable | None, result: str, watch: Member | None, *, checked: bool) -> str:
    if not checked and table:
        text = f"A roll on {table.name}: {sentence(result or 'nothing')}"
    else:
        text = f"An encounter: {sentence(result)}" if result else "There is an encounter."
    return f"{text} {watch.name} is on watch." if watch else text


def _cut_short(text: str) -> str:
    return text if len(text) <= _LONGEST_ENCOUNTER else f"{text[:_LONGEST_ENCOUNTER]}…"
