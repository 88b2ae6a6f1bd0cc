"""The command line."""

import argparse
import subprocess
import sys
from pathlib import Path

from site_builder.site import build


def main() -> None:
    parser = argparse.ArgumentParser("scripts/build-site", description="Builds Waterskin as a folder of static files.")
    parser.add_argument("folder", type=Path, help="where the site goes, which must be new or empty")
    folder = parser.parse_args().folder
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        parser.error(f"{folder} isn't an empty folder. Remove it, or choose another.")
    try:
        build(folder)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"The site wasn't built: {error}")
    print(f"The site is in {folder}")


main()
