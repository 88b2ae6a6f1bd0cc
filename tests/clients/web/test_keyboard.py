"""A game master's first evening, from an empty server to a forecast, by keyboard alone."""

import re

from playwright.sync_api import expect

from tests.support.server import ADMIN_KEY

MOST_TABS = 150


class Keyboard:
    """Reaches each control by Tab, as somebody without a mouse must."""

    def __init__(self, gm):
        self.gm = gm

    def field(self, label):
        return self.gm.page.get_by_label(label, exact=True).filter(visible=True).last

    def _reach(self, control):
        expect(control).to_be_visible()
        for _ in range(MOST_TABS):
            if control.evaluate("control => control === document.activeElement"):
                return self.gm.page.keyboard
            before = control.evaluate("control => document.activeElement.compareDocumentPosition(control) & 2")
            self.gm.page.keyboard.press("Shift+Tab" if before else "Tab")
        raise AssertionError(f"Tab never reaches {control}")

    def press(self, control):
        self._reach(control).press("Enter")

    def type(self, label, text):
        keys = self._reach(self.field(label))
        keys.press("ControlOrMeta+a")
        keys.type(text)

    def pick(self, label, choice):
        self._reach(self.field(label)).type(choice[0])

    def choose_next(self, radio):
        self._reach(self.field(radio)).press("ArrowDown")

    def tick(self, label):
        self._reach(self.field(label)).press("Space")


def test_a_party_is_made_played_forecast_and_shared(server, visitor):
    gm = visitor().open(server.url, ADMIN_KEY)
    hand = Keyboard(gm)

    def press(name, role="button"):
        hand.press(gm.page.get_by_role(role, name=re.compile(f"^{name}")).last)

    def finish(verb):
        press(verb)
        expect(gm.dialog).to_have_count(0)

    press("Make a new party")
    hand.choose_next("Frontier")
    expect(gm.field("No starter")).to_be_checked()
    hand.type("Members, one to a line", "Bren 12")
    press("Make the party")
    press("Add a member")
    hand.type("Name", "Ayla")
    hand.type("Constitution", "14")
    finish("Add$")
    press("Advance a day")
    gm.sees_day(2)
    # The focus stays where it was, though all around it has been drawn again.
    expect(gm.page.get_by_role("button", name="Advance a day")).to_be_focused()
    press("Undo")
    gm.sees_day(1)
    expect(gm.panel("Journal").locator("s", has_text="Day 1 ends.")).to_be_visible()

    hand.pick("Water ration", "Half")
    expect(gm.panel("Journal")).to_contain_text("water ration 50%")
    press("Ayla")
    press("Give a meal")
    hand.type("Days' worth of food", "1/2")
    finish("Do it")
    expect(gm.panel("Journal")).to_contain_text("Ayla gets 50% of a day's food")
    expect(gm.page.get_by_role("button", name="Ayla").first).to_be_focused()
    hand.tick("We roll our own dice")
    press("Advance a watch")
    gm.sees_day(1, 4)
    press("Write a note")
    hand.type("Text", "We camp by the bridge.")
    finish("Do it")

    press("Forecast", "link")
    press("Run the forecast")
    expect(gm.page.get_by_text("1,000 journeys").first).to_be_visible()
    press("Set-up", "link")
    press("Make a players' link")
    gm.page.goto(gm.field("The players' link").input_value())
    expect(gm.page.get_by_text("Live, read-only")).to_be_visible()
    expect(gm.panel("Journal")).to_contain_text("We camp by the bridge.")
    press("Go back to your own view")
    expect(gm.page.get_by_role("button", name="Advance a day")).to_be_visible()
