"""Every part gives the one version. Foundry offers to update its module only when that number rises."""

import json
import re
from pathlib import Path

from click.testing import CliRunner

from waterskin import __version__, cli
from waterskin_client import _version

ROOT = Path(__file__).parents[1]


def test_the_generated_copies_are_fresh():
    document = json.loads((ROOT / "openapi/openapi.json").read_bytes())
    package = json.loads((ROOT / "clients/js/package.json").read_bytes())
    copies = {document["info"]["version"], package["version"], _version.__version__}
    assert copies == {__version__}, "Run scripts/generate."


def test_the_command_gives_it():
    assert CliRunner().invoke(cli.main, ["--version"]).output.split()[-1] == __version__


def test_the_changelog_begins_with_it():
    versions = re.findall(r"^## ([\d.]+)", (ROOT / "CHANGELOG.md").read_text("utf-8"), re.MULTILINE)
    assert versions[0] == __version__
    assert versions.count(__version__) == 1
