"""Small parties, and splitting and merging them."""

from tests.support.table import Table, plain
from waterskin.party import merge, split


def seat(ids, ruleset="none", stats=None, **body):
    return Table(ruleset, members=[{"id": each, "name": each.upper(), "stats": stats or {}} for each in ids], **body)


def points(ids, count, **body):
    return seat(ids, supplies={"kind": "ration-points", "points": count}, **body)


def dice(ids, count, **options):
    return seat(ids, supplies={"kind": "supply-dice", "dice": count, **options})


def part(table, members, **supplies):
    new = seat("")
    (table.party, _), (new.party, _) = split(table.party, {"members": list(members), "supplies": supplies}, seed=2)
    return new


def join(table, other, **body):
    (table.party, events), (other.party, _) = merge(table.party, other.party, body)
    return plain(events)


def lines(table, *fields):
    return {line["id"]: tuple(line[name] for name in fields) for line in table.supplies["items"]}


def rations(id, quantity, **fields):
    return {"id": id, "item": "ration", "quantity": quantity, **fields}


def leave(table, members, **body):
    new = seat("")
    (table.party, events), (new.party, _) = split(table.party, {"members": list(members), **body}, seed=2)
    new.events = plain(events)
    return new


def short_days(table):
    return {member["id"]: member["status"]["days_without_food"] for member in table.view["members"]}
