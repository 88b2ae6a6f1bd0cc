"""Earlier commits of this project, taken from git."""

import io
import subprocess
import zipfile
from pathlib import Path

import pytest

from tests.support.programs import need

ROOT = Path(__file__).parents[2]
LAST_RELEASE = "57f0a1b"


def check_out(revision, folder, *paths):
    """Unpacks those paths of the revision into the folder."""
    archive = subprocess.run([need("git"), "archive", "--format=zip", revision, *paths], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip(f"This checkout lacks the commit {revision}. In a shallow clone, `git fetch --unshallow` gets it.")
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(folder)
    return folder
