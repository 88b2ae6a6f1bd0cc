"""Playing a party through the pure core, in the same JSON that the API takes and gives."""

import msgspec

from waterskin.party import apply, read_action, read_party, show
from waterskin.rules.input.reading import read
from waterskin.rules.registry import RULES_INFO


def plain(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def calculate(rules_id, calculator, /, **body):
    (shape,) = (c for ch in RULES_INFO if ch.id == rules_id for c in ch.calculators if c.calculator == calculator)
    question = read(body, shape)
    return plain(question.calculate(question.dice(seed=1)))


class Table:
    """`Table("dragon107", {"con": 12}, {"con": 9})` seats members `a` and `b`."""

    def __init__(self, ruleset, *stats, items=None, conditions=None, **body):
        members = [{"id": chr(97 + i), "name": chr(65 + i), "stats": each} for i, each in enumerate(stats)]
        supplies = {"kind": "stock", "items": items or []}
        usual = {"name": "Test", "ruleset": ruleset, "members": members, "supplies": supplies}
        self.party = read_party(usual | {"conditions": conditions or {}} | body, seed=1)
        self.journal = []

    def play(self, action):
        self.party, events = apply(self.party, action)
        self.journal += plain(events)
        return plain(events)

    def do(self, type, /, **fields):
        """Returns the action's events."""
        return self.play(read_action(self.party, {"type": type, **fields}))

    def advance(self, days=0, hours=0, **fields):
        return self.do("advance", hours=24 * days + hours, **fields)

    def set(self, **conditions):
        return self.do("set-conditions", conditions=conditions)

    @property
    def view(self):
        return plain(show(self.party))

    @property
    def supplies(self):
        return self.view["supplies"]

    @property
    def quantities(self):
        return [line["quantity"] for line in self.supplies["items"]]

    def member(self, member_id="a"):
        return next(member for member in self.view["members"] if member["id"] == member_id)

    def status(self, member_id="a"):
        return self.member(member_id)["status"]

    def effects(self, member_id="a"):
        return self.member(member_id)["effects"]

    def told(self, type):
        return [event for event in self.journal if event["type"] == type]
