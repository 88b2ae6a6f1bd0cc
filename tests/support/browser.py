"""The companion page in a real browser, used as a person would: by the words on it."""

import re
import time
from pathlib import Path

from playwright.sync_api import expect

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
# The browser is told that this is loopback, but treats it as any plain-HTTP host on a home network.
LAN_HOST = "table.test"
PATIENCE_MS = 30_000


class Visitor:
    """One browser profile with one tab. `errors` is all that its console has complained of."""

    def __init__(self, browser, **settings):
        self.context = browser.new_context(**{"locale": "en-GB", "reduced_motion": "reduce"} | settings)
        self.context.set_default_timeout(PATIENCE_MS)
        self.errors = []
        self.context.on("console", lambda said: said.type == "error" and self.errors.append(said.text))
        self.context.on("weberror", lambda thrown: self.errors.append(thrown.error.stack or thrown.error.message))
        self.page = self.context.new_page()
        self.dialog = self.page.locator("dialog[open]").last

    def open(self, url, key):
        self.page.goto(f"{url}/#key={key}")
        expect(self.page.get_by_role("heading", level=1)).to_be_visible()
        return self

    def imports(self, path):
        self.field("An exported party").set_input_files(path)

    def saves(self, name):
        """The path of the file that this button gives."""
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name=name).click()
        return download.value.path()

    def _front(self):
        return self.dialog if self.dialog.count() else self.page

    def press(self, name):
        self._front().get_by_role("button", name=name, exact=True).click()

    def clicks(self, name, count, apart_ms):
        """A run of clicks that are stamped so far apart, however slowly they are delivered."""
        box = self.page.get_by_role("button", name=name, exact=True).bounding_box()
        place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "button": "left"}
        devtools, start = self.context.new_cdp_session(self.page), time.time()
        for number in range(count):
            for kind in ("mousePressed", "mouseReleased"):
                click = {"type": kind, "clickCount": number + 1, "timestamp": start + number * apart_ms / 1000}
                devtools.send("Input.dispatchMouseEvent", place | click)

    def go(self, name):
        self.page.get_by_role("link", name=name, exact=True).click()

    def unfold(self, summary):
        self._front().get_by_text(summary, exact=True).click()

    def field(self, label):
        return self._front().get_by_label(label, exact=True).last

    def enter(self, values):
        for label, value in values.items():
            field = self.field(label)
            if isinstance(value, bool):
                field.set_checked(value)
            elif field.evaluate("field => field.localName") == "select":
                field.select_option(label=value)
            else:
                field.fill(str(value))

    def submit(self, values=None):
        """The open dialog, which must be accepted."""
        expect(self.dialog.locator("form")).to_be_visible()
        self.enter(values or {})
        self.dialog.locator(".buttons button").first.click()
        expect(self.dialog).to_have_count(0)

    def is_asked_to_roll(self, words):
        expect(self.dialog.get_by_role("heading")).to_have_text(re.compile(f"{words}$"))
        self.was_refused(409)

    def roll(self, words, *faces):
        """Answers the prompt whose heading ends in that pattern."""
        self.is_asked_to_roll(words)
        prompt = self.dialog.element_handle()
        for field, face in zip(self.dialog.get_by_role("textbox").all(), faces, strict=True):
            field.fill(str(face))
        self.press("Use this roll")
        prompt.wait_for_element_state("hidden")

    def panel(self, name):
        return self.page.get_by_role("region", name=name)

    def card(self, name):
        return self.page.locator(".card", has=self.page.get_by_role("button", name=name, exact=True))

    def begins_a_bare_party(self):
        """Opens the new party's form with no starter, and with all its fields on view."""
        self.page.get_by_role("button", name="Make a new party").click()
        self.page.get_by_text("No starter", exact=True).click()
        self.unfold("More")

    def sees_day(self, day, hour=0):
        expect(self.page.locator(".gauge.time")).to_have_text(f"Hour {hour} of 24Day {day}")

    def plays_until_day(self, day):
        """One press of + Day, and one of Carry on for each encounter that the dice bring."""
        clock, press = self.page.locator(".gauge.time"), "Advance a day"
        while (now := clock.text_content()) != f"Hour 0 of 24Day {day}":
            self.press(press)
            expect(clock).not_to_have_text(now)
            press = "Carry on"

    def fault_beside(self, label):
        field = self.field(label)
        expect(field).to_have_attribute("aria-invalid", "true")
        expect(field).to_be_focused()
        return field.locator("..").get_by_role("alert")

    def was_refused(self, status):
        """A browser logs every refusal as an error."""
        self.page.wait_for_timeout(0)
        self.errors.remove(next(error for error in self.errors if f"status of {status}" in error))

    def forget_errors(self, *causes):
        """Closes the tab, whose requests were bound to fail in these ways, and as often as it retried."""
        self.page.close()
        self.errors[:] = [error for error in self.errors if not any(cause in error for cause in causes)]

    def programmers_words(self):
        """On view or folded away."""
        text = " ".join(self.page.locator("body").all_text_contents())
        return re.findall(r"\w+_\w+|[`{}]|\b(?:null|undefined|NaN|true|false|object Object)\b", text)

    def serious_findings(self):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text("utf-8"))
        # Its preloading of style sheets is a request that the page's policy forbids.
        violations = self.page.evaluate("axe.run({preload: false, resultTypes: ['violations']})")["violations"]
        serious = [each for each in violations if each["impact"] in ("serious", "critical")]
        return [(each["id"], node["html"]) for each in serious for node in each["nodes"]]

    def scrolls_sideways(self):
        boxes = self.page.locator("html, dialog[open], .scroll")
        return boxes.evaluate_all("boxes => boxes.some(box => box.scrollWidth > box.clientWidth)")
