import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from importlib.metadata import PathDistribution, distribution
from pathlib import Path
from zipfile import Path as ZipPath

import pytest
from packaging.requirements import Requirement

import waterskin_client
from tests.support.server import ADMIN_KEY

ROOT = Path(__file__).parents[3]
CLIENT = ROOT / "clients/python"
README = (CLIENT / "README.md").read_text("utf-8")
SCRIPT, BOT = re.findall(r"```python\n(.*?)```", README, re.DOTALL)


def run(*command, **settings):
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, **settings)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout + done.stderr
    return done.stdout


def copy_requirements(of, into):
    """From this environment, so that the test needs no network."""
    for requirement in map(Requirement, of.requires or []):
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            needed = distribution(requirement.name)
            for name in {file.parts[0] for file in needed.files} - {"..", "__pycache__"}:
                source = needed.locate_file(name)
                if not (into / name).exists():
                    (shutil.copytree if source.is_dir() else shutil.copy)(source, into / name)
            copy_requirements(needed, into)


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """An environment outside the checkout, with only the built wheel and what that requires."""
    folder = tmp_path_factory.mktemp("installed")
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, CLIENT], check=True)
    [wheel] = folder.glob("*.whl")
    venv.create(folder, with_pip=True)
    paths = sysconfig.get_paths("venv", vars={"base": folder, "platbase": folder})
    [metadata] = (each for each in ZipPath(wheel).iterdir() if each.name.endswith(".dist-info"))
    copy_requirements(PathDistribution(metadata), Path(paths["purelib"]))
    python = shutil.which("python", path=paths["scripts"])
    run(python, "-I", "-m", "pip", "install", "--no-index", "--disable-pip-version-check", wheel)
    assert run(python, "-Ic", "import importlib.util as u; print(u.find_spec('waterskin'))") == "None\n"
    return python


@pytest.mark.parametrize(
    ("example", "printed"),
    [
        (SCRIPT, r"18(\.0)? days of food left\nRefused with 400 .*366.*\nThe schedule reached hour 72\n"),
        (BOT, r"A day ended at hour 24\nA day ended at hour 48\n"),
    ],
    ids=["script", "bot"],
)
def test_the_readmes_examples_run_from_the_installed_wheel(python, server, tmp_path, example, printed):
    settings = {"WATERSKIN_URL": server.url, "WATERSKIN_ADMIN_KEY": ADMIN_KEY}
    assert re.fullmatch(printed, run(python, "-Ic", example, cwd=tmp_path, env=os.environ | settings))


def test_a_type_checker_understands_both_clients(python, tmp_path):
    # Under --strict, an ignore that hides no error is itself an error.
    mistakes = """
from waterskin_client import AsyncParty, Party

async def mistakes(script: Party, bot: AsyncParty) -> None:
    script.advance(dayz=1)  # type: ignore[call-overload]
    await bot.advance(days="one")  # type: ignore[call-overload]
    await script.get()  # type: ignore[misc]
    bot.get()  # type: ignore[unused-coroutine]
    script.get()["nmae"]  # type: ignore[typeddict-item]
    script.act({"type": "feed", "food": 1})
    assert script.get()["ruleset"] == "dune" and next(script.stream())["type"] == "worm.came"
"""
    for name, source in {"script": SCRIPT, "bot": BOT, "mistakes": mistakes}.items():
        (tmp_path / f"{name}.py").write_text(source, "utf-8")
    assert "Success" in run(sys.executable, "-m", "mypy", "--strict", "--python-executable", python, ".", cwd=tmp_path)


def test_the_generated_files_are_fresh(tmp_path):
    def generated(package):
        files = [package / "types.py", package / "_version.py", *package.glob("_sync/*.py")]
        return {file.name: file.read_text("utf-8") for file in files}

    run(sys.executable, CLIENT / "generate.py", tmp_path)
    fresh, kept = generated(tmp_path), generated(CLIENT / "src/waterskin_client")
    assert [name for name in fresh | kept if fresh.get(name) != kept.get(name)] == [], "Run scripts/generate."


def test_the_public_surface_is_what_the_readme_lists():
    names = ["AsyncParty", "AsyncWaterskin", "Party", "Waterskin", "WaterskinError", "types"]
    assert waterskin_client.__all__ == names == [name for name in dir(waterskin_client) if name[0] != "_"]
    methods = {name for owner in names[:4] for name in vars(getattr(waterskin_client, owner)) if name[0] != "_"}
    assert methods == set(re.findall(r"`(\w+)`", "".join(re.findall(r"^\|.*", README, re.MULTILINE))))


def test_both_clients_have_the_same_methods():
    for owner in waterskin_client.Waterskin, waterskin_client.Party:
        source = (ROOT / f"clients/js/src/{owner.__name__.lower()}.js").read_text("utf-8")
        theirs = set(re.findall(r"^  (?:async )?(\w+)\(", source, re.MULTILINE)) - {"constructor"}
        ours = {name for name in vars(owner) if name[0] != "_"} - {"close"}
        assert {re.sub("[A-Z]", r"_\g<0>", name).lower() for name in theirs} == ours


def test_without_its_extra_the_mcp_command_says_how_to_get_it(python):
    done = subprocess.run([shutil.which("waterskin-mcp", path=Path(python).parent)], capture_output=True, text=True)
    assert (done.returncode, '"./clients/python[mcp]"' in done.stderr) == (1, True)
