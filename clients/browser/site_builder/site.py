"""The site's layout. The page's files are where the server has them."""

import shutil
from pathlib import Path

from site_builder import licences, offline, python
from site_builder.places import BROWSER, CLIENTS

_FOLDERS = ("web", "js/src", "browser/src")


def build(site: Path) -> None:
    # Fetching and compiling come first, so that a failure there leaves nothing behind.
    python.add_to(site / "python")
    licences.add_to(site / "licences")
    for folder in _FOLDERS:
        shutil.copytree(CLIENTS / folder, site / "clients" / folder, ignore=shutil.ignore_patterns("*.json", "*.html"))
    shutil.copytree(BROWSER / "site", site, dirs_exist_ok=True)
    offline.add_to(site)
