"""Linked groups whose world keeps changing, with a tally of all acknowledged."""

from itertools import count

from tests.faults.tools import insist, set_ticking, ticks_and_days
from tests.support.server import LARDER, ok

_MEMBERS = [{"id": name.lower(), "name": name} for name in ("Ayla", "Bren", "Cade")]
_FIRST_PIN = 20_000  # No run is long enough to reach this day.
_MOST_PINS = 400


class SharedWorld:
    """It has one writer. Where no schedule runs, that one also undoes, since undo can then meet no tick."""

    def __init__(self, server, *, ticking):
        home = server.party(LARDER, members=_MEMBERS, weather={"climate": "continental"})
        self.groups, self._numbers = [home, home.link("bren"), home.link("cade")], count(_FIRST_PIN)
        self._first_tick = set_ticking(home, whole_campaign=True, catch_up=1000) if ticking else None
        self._pins, self._place, self.changes = [], None, 0

    def change(self, random):
        group, day = random.choice(self.groups), next(self._numbers)
        pins = [day] * (len(self._pins) < _MOST_PINS - 1)
        steps = [{"type": "pin-weather", "day": each, "sky": "fog"} for each in pins]
        steps.append({"type": "set-atlas", "atlas": {"places": [{"name": f"Place {day}"}]}})
        self._write(group, "/actions", {"type": "batch", "actions": steps}, day)
        if not self._first_tick and random.random() < 0.4:
            self._write(group, "/undo", {}, day)
        else:
            self._pins, self._place = self._pins + pins, f"Place {day}"

    def _write(self, group, path, body, number):
        ok(insist(lambda: group.gm.post(path, body, idempotency_key=f"{path[1:]}-{number}")))
        self.changes += 1

    def check(self):
        """When the writer has stopped."""
        for group in self.groups:
            read = ok(insist(group.gm.get))
            assert [pin["day"] for pin in read["weather"]["pins"]] == self._pins
            assert (read["atlas"] and read["atlas"]["place_names"]) == (self._place and [self._place])
            if self._first_tick:
                ticks, days = ticks_and_days(group, self._first_tick)
                assert days == ticks
            else:
                assert read["version"] == {self.groups[0]: 3}.get(group, 1) + self.changes
