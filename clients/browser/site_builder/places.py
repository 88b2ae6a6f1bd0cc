"""Where the sources are."""

from pathlib import Path

BUILDER = Path(__file__).resolve().parent
BROWSER = BUILDER.parent
CLIENTS = BROWSER.parent
PACKAGE = CLIENTS.parent / "api" / "waterskin"
