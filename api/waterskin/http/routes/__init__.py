"""Every operation, under its heading."""

from waterskin.http.routes import (
    atlas,
    browser,
    climates,
    encounters,
    forecasts,
    foundry,
    journal,
    parties,
    play,
    roll20,
    rules,
    schedule,
    server,
    starters,
    tokens_and_webhooks,
)

SECTIONS = [
    parties.routes,
    play.routes,
    atlas.routes,
    journal.routes,
    encounters.routes,
    schedule.routes,
    tokens_and_webhooks.routes,
    forecasts.routes,
    rules.routes,
    starters.routes,
    climates.routes,
    rules.calculators,
    server.routes,
    browser.routes,
    foundry.routes,
    roll20.routes,
]
OPERATIONS = [operation for section in SECTIONS for operation in section.operations]
