"""The pages that need no party: the API's reference, and the calculators."""

import json
import os
import subprocess

from playwright.sync_api import expect

from tests.support.programs import need
from tests.support.server import LARDER, ok


def test_the_docs_show_every_operation_and_find_it_by_everyday_words(server, visitor):
    contract, reader = ok(server.anyone.get("/openapi.json")), visitor()
    reader.page.goto(f"{server.url}/docs/")
    operations, count = reader.page.locator(".operation:visible"), sum(map(len, contract["paths"].values()))
    expect(operations).to_have_count(count)
    operations.evaluate_all("folds => folds.forEach(fold => { fold.open = true })")
    expect(reader.page.locator("h3:text-is('Answers')")).to_have_count(count)
    best_for = {
        "advance": ["day", "next day", "pass time"],
        "createParty": ["new party", "make a party", "How do I start a party?"],
        "putMember": ["add a character"],
        "removeMember": ["delete a member"],
        "createWebhook": ["discord"],
    }
    for found, words in ((found, words) for found, searches in best_for.items() for words in searches):
        reader.page.locator("input[type=search]").fill(words)
        expect(operations.first, words).to_have_id(found)
        expect(reader.page.locator("#revokeToken")).to_be_hidden()

    reader.page.locator("input[type=search]").fill("post /ACTIONS")
    actions = reader.page.locator("#act")
    for action in ("cast", "forage"):
        expect(actions.get_by_text(action, exact=True)).to_have_count(1)
    actions.get_by_text("set-conditions", exact=True).click()
    expect(actions).to_contain_text("for_hours integer 1 to 8784 | null")


def test_a_request_copied_from_the_docs_works(server, visitor):
    need("curl")
    party, reader = server.party(LARDER), visitor()
    reader.page.goto(f"{server.url}/docs#advance")
    command = reader.page.locator("#advance .request").inner_text()
    variables = os.environ | {"PARTY": party.id, "TOKEN": party.tokens["gm"], "no_proxy": "*"}
    answer = subprocess.run(["sh", "-c", command], env=variables, capture_output=True, check=True)
    assert json.loads(answer.stdout)["party"]["hour"] == 24


def test_every_calculator_has_a_form_that_answers_in_words(server, visitor):
    paths, reader = ok(server.anyone.get("/openapi.json"))["paths"], visitor()
    reader.page.goto(server.url)
    reader.go("Calculators")
    for asked_by_an_editor in ("custom/describe", "calendar/months", "encounters/read", "members/read"):
        del paths[f"/v1/rules/{asked_by_an_editor}"]
    for summary in [methods["post"]["summary"] for path, methods in paths.items() if path.startswith("/v1/rules/")]:
        reader.enter({"Question": summary})
        reader.press("Work it out")
        expect(reader.panel("The answer"), summary).to_be_visible()
        assert reader.programmers_words() == [], summary

    reader.enter({"Question": "D&D fifth edition (2014): needs", "Members": 3, "Days": 5})
    reader.press("Work it out")
    # A pound of food a day each.
    expect(reader.panel("The answer")).to_contain_text("Food, lb15")
