"""What a member-day costs under the starter house rule, against one under `lur-asko`, which is written in Python."""

from time import process_time

from waterskin.party import apply, read_action, read_party
from waterskin.rules.registry import RULESETS

MEMBERS, DAYS, SEEDS, REPEATS = 6, 30, 20, 5
SITUATIONS = {
    "well provided": {"food_at_hand": True, "water_at_hand": True},
    "without food": {"water_at_hand": True},
    "without water": {"food_at_hand": True},
}


def run():
    rows = []
    for situation, conditions in SITUATIONS.items():
        # The two are timed in turn, so that both meet the same machine, and the best of each counts.
        pairs = [(_member_day("custom", conditions), _member_day("lur-asko", conditions)) for _ in range(REPEATS)]
        ours, theirs = map(min, zip(*pairs, strict=True))
        work = f"The starter house rule, {situation}: a member-day"
        rows.append((work, f"{ours / theirs:.2g} of one under `lur-asko`", "at most 2", ours <= 2 * theirs))
    return rows


def _member_day(ruleset, conditions):
    """Seconds for each day that a member lives. The dead cost nothing, so it stops at the first death."""
    members = [{"name": f"M{number}", "stats": RULESETS[ruleset].stats_type.example} for number in range(MEMBERS)]
    body = {"name": "Bench", "ruleset": ruleset, "members": members, "conditions": conditions}
    seconds = hours = 0
    for seed in range(SEEDS):
        party = read_party(body, seed)
        action = read_action(party, {"type": "advance", "days": DAYS, "stop_on": ["member.died"]})
        start = process_time()
        after, _ = apply(party, action)
        seconds += process_time() - start
        hours += MEMBERS * after.hour
    return 24 * seconds / hours
