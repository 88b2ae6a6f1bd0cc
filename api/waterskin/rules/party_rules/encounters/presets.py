"""Ready-made checks. Each one's `checks` can be sent as they are."""

from typing import Any

READY_MADE_CHECKS: dict[str, dict[str, Any]] = {
    "three-a-day": {
        "name": "Three a day on a d20",
        "description": "Morning, afternoon and night, with an encounter on 16 or more.",
        "checks": [{"at": [9, 15, 23], "dice": "1d20", "at_least": 16}],
    },
    "wwn": {
        "name": "Worlds Without Number",
        "description": "Each day's travel and each night's camp: 1 in 8, as in ordinary wilds and on roads.",
        "checks": [{"at": [12, 23], "dice": "1d8", "at_least": 8}],
    },
    "wwn-dangerous": {
        "name": "Worlds Without Number, in dangerous land",
        "description": "Each day's travel and each night's camp: 1 in 6.",
        "checks": [{"at": [12, 23], "dice": "1d6", "at_least": 6}],
    },
    "pf2e": {
        "name": "Pathfinder",
        "description": "A flat check each morning against the land's DC, which is 2 less on a road.",
        "checks": [
            {
                "at": [9],
                "dice": "1d20",
                "at_least": 14,  # This is the forest's and the swamp's, and ours for lands that the game leaves out.
                "by_land": {"plains": 12, "mountains": 16, "water": 17, "tundra": 17, "desert": 17},
                "on_roads": -2,
            }
        ],
    },
}
