"""Splitting a party, seeing its groups together, and moving members between them."""

from playwright.sync_api import expect

from tests.support.server import ADMIN_KEY, LARDER, ok

TRIO = LARDER | {"members": [{"name": name} for name in ("Ayla", "Bren", "Corvin")]}


def names_in(view):
    return [member["name"] for member in view["members"]]


def afterwards(gm, group):
    return gm.dialog.get_by_role("status", name="Afterwards").get_by_role("group", name=group)


def split_off(server, party, **body):
    scouts = ok(party.gm.post("/split", {"members": ["Bren"], "name": "Scouts", "linked": True} | body))["new_party"]
    return server.client(party.tokens["gm"], f"/v1/parties/{scouts['id']}")


def test_a_game_master_splits_the_party_and_moves_members_between_its_groups(server, gm_of):
    lines = [{"item": "ration", "quantity": 30}, {"item": "ration", "quantity": 4, "owner": "ayla"}]
    party = server.party(TRIO, supplies={"items": lines}, conditions={"food_at_hand": True, "water_at_hand": True})
    gm = gm_of(party)
    gm.press("Split the party")
    gm.enter({"Bren": True, "Name of their party": "Scouts"})
    expect(gm.dialog).to_contain_text("This party has food and water at hand, and so will they")
    expect(afterwards(gm, "Scouts")).to_contain_text("Food: at hand")
    gm.enter({"They leave that food and water behind": True})
    # A third of the 30 common rations.
    expect(afterwards(gm, "Scouts")).to_contain_text("Food: 10 daysWater: none")
    gm.submit()

    groups = gm.page.get_by_role("navigation", name="The campaign's groups").get_by_role("link")
    expect(groups).to_have_text(["LarderAyla and Corvin · day 1", "ScoutsBren · day 1"])
    groups.last.click()
    expect(gm.page.get_by_role("heading", level=1)).to_have_text("Scouts")
    gm.page.reload()
    gm.press("Advance a day")
    expect(gm.panel("Supplies")).to_contain_text("9 rations")

    groups.first.click()
    expect(gm.page.get_by_role("heading", level=1)).to_have_text("Larder")
    gm.go("Set-up")
    gm.press("Send there to Scouts")
    expect(gm.dialog).to_contain_text("Larder is 1 day behind Scouts.")
    gm.submit({"Corvin": True})
    expect(groups).to_have_text(["LarderAyla · day 1", "ScoutsBren and Corvin · day 2"])
    gm.press("Bring here from Scouts")
    gm.submit()
    expect(groups).to_have_count(0)
    expect(gm.panel("Split and merge").get_by_role("link", name="Scouts")).to_be_hidden()
    merged = party.read()
    assert (names_in(merged), merged["hour"]) == (["Ayla", "Bren", "Corvin"], 0)
    assert sum(line["quantity"] for line in merged["supplies"]["items"]) == 33


def test_a_share_is_typed_in_the_partys_units(server, gm_of):
    lines = [{"item": "water", "quantity": 10, "unit": "gallon"}, {"item": "ration", "quantity": 9}]
    party = server.party(TRIO, supplies={"items": lines}, conditions={}, units="metric")
    gm = gm_of(party)
    gm.go("Set-up")
    gm.press("Split the party")
    gm.enter({"Bren": True, "They take their share of the supplies": False})
    gm.press("Add a line")
    gm.enter({"What": "Water (37.9 litres)", "Quantity, litres": "7.570823568"})  # two gallons
    expect(afterwards(gm, "Bren's group")).to_contain_text("Food: noneWater: 2 days")
    gm.submit()
    assert party.read()["supplies"]["items"][0]["quantity"] == 8

    gm.press("Give supplies to Bren's group")
    gm.press("Add a line")
    gm.enter({"What": "Rations (9 rations)", "Quantity, rations": 3})
    expect(afterwards(gm, "Bren's group")).to_contain_text("Food: 3 days")
    gm.submit()
    assert party.read()["supplies"]["items"][1]["quantity"] == 6
    gm.go("Play")
    gm.press("Undo")
    expect(gm.panel("Supplies")).to_contain_text("9 rations")


def test_the_merge_dialog_says_where_everybody_will_be_as_time_passes(server, gm_of):
    legs = [{"name": "The downs", "miles": 20, "road": True}, {"name": "The ford", "miles": 200, "road": True}]
    party = server.party(TRIO, route={"legs": legs})
    split_off(server, party, stay=True)
    gm = gm_of(party)
    gm.go("Set-up")
    gm.press("Bring here from Scouts")
    expect(afterwards(gm, "Larder")).to_contain_text("Ayla, Bren and Corvin · day 1The downs")
    expect(gm.dialog).not_to_contain_text("elsewhere")
    party.advance()
    expect(afterwards(gm, "Larder")).to_contain_text("day 2The ford")
    expect(gm.dialog).to_contain_text("Scouts is elsewhere: The downs")
    expect(gm.dialog).to_contain_text("Scouts is 1 day behind Larder.")
    assert gm.serious_findings() == []


def test_a_players_page_follows_their_member_into_another_campaign(server, visitor):
    party, guests = server.party(TRIO), server.party(LARDER, name="Guests")
    player = visitor().open(server.url, guests.member("ayla").token)
    expect(player.page.get_by_role("heading", level=1)).to_have_text("Guests")
    ok(party.admin.post("/merge", {"party": guests.id}))
    for _ in range(2):
        expect(player.page.get_by_role("heading", level=1)).to_have_text("Larder", timeout=15_000)
        expect(player.page.get_by_role("main")).to_contain_text("Ayla 2")
        player.page.reload()
    player.forget_errors("404")


def test_the_owner_must_choose_whom_to_merge_and_sees_who_joins(server, visitor):
    server.party(TRIO, name="Another campaign")
    party = server.party(TRIO)
    name = f"Scouts of {party.id}"
    split_off(server, party, name=name)
    owner = visitor().open(server.url, ADMIN_KEY)
    owner.page.locator(f"a[href$='{party.id}']").click()
    owner.go("Set-up")
    owner.press("Merge another in")
    owner.press("Next")
    expect(owner.fault_beside("The other party")).to_have_text("This is needed.")
    owner.enter({"The other party": f"{name}, day 1"})
    owner.press("Next")
    expect(owner.dialog.get_by_role("group", name="Who joins")).to_have_text("Who joinsBren")
    owner.submit()
    assert names_in(party.read()) == ["Ayla", "Bren", "Corvin"]

    # The emptied party is out of the way.
    owner.go("Your parties")
    expect(owner.page.locator(f"a[href$='{party.id}']")).to_contain_text("made ")
    expect(owner.page.get_by_text(name, exact=True)).to_be_hidden()


def test_catching_up_warns_and_stops_when_the_water_runs_out(server, gm_of):
    members = [{"name": name, "stats": {"con": 10}} for name in ("Ayla", "Bren")]
    supplies = {"items": [{"id": "water", "item": "water", "quantity": 50, "unit": "gallon"}]}
    party = server.party(ruleset="dnd5e-2014", members=members, supplies=supplies, conditions={"food_at_hand": True})
    scouts = split_off(server, party, supplies={"items": [{"id": "water", "quantity": 2}]})
    party.advance(9)
    gm = gm_of(party)
    gm.go("Set-up")
    gm.press("Bring here from Scouts")
    expect(gm.dialog).to_contain_text("Scouts has too little water (2 days).")
    gm.press("First let that time pass for Scouts")
    expect(gm.dialog).to_contain_text("Time stopped early, at day 3, hour 1. There isn't enough water")
    assert [member["alive"] for member in ok(scouts.get())["members"]] == [True]


def test_no_time_passes_for_a_merge_that_would_be_refused(server, gm_of):
    twin = {"members": [{"name": "Ayla", "external_id": "Actor.1"}]}
    party, other = server.party(LARDER, **twin), server.party(LARDER, **twin, name="Strangers")
    party.advance(6)
    gm = gm_of(party)
    gm.go("Set-up")
    gm.press("Merge another in")
    gm.enter({"The other party's game master's link": f"{server.url}/#key={other.tokens['gm']}"})
    gm.press("Next")
    expect(gm.dialog.get_by_role("heading")).to_have_text("From Strangers to Larder")
    gm.press("First let that time pass for Strangers")
    expect(gm.dialog.get_by_role("alert")).to_contain_text("Both parties have")
    gm.forget_errors("409")
    assert other.read()["hour"] == 0
