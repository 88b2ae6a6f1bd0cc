"""The static site, built and served as its users would."""

import fcntl
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

from tests.support.programs import need
from tests.support.server import environment

BUILD_SITE = Path(__file__).parents[2] / "scripts/build-site"
SUB_PATH = "games/waterskin"


class Site(NamedTuple):
    url: str  # without a closing slash
    folder: Path


def build_once(root):
    """Builds it in `root / SUB_PATH`, unless another process has."""
    need("node")
    root.mkdir(exist_ok=True)
    with (root / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (root / "built").exists():
            subprocess.run([BUILD_SITE, root / SUB_PATH], env=environment() | {"PYTHON": sys.executable}, check=True)
            # Tests of the engine alone open this, which is beside the site and starts nothing.
            (root / "blank.html").write_text('<!doctype html><link rel="icon" href="data:,">')
            (root / "built").touch()


class _Files(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class _Host(ThreadingHTTPServer):
    # A browser asks for many modules at once, and a connection past the backlog waits a second to try again.
    request_queue_size = 128

    def handle_error(self, *_):
        """A browser that hangs up is no news."""


@contextmanager
def hosted(root):
    """The site that is in `root / SUB_PATH`, on a static server that sends no special headers."""
    with _Host(("127.0.0.1", 0), partial(_Files, directory=root)) as host:
        threading.Thread(target=host.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield Site(f"http://127.0.0.1:{host.server_port}/{SUB_PATH}", root / SUB_PATH)
        finally:
            host.shutdown()


# The Node tests ask for their build in this way.
if __name__ == "__main__":
    build_once(Path(sys.argv[1]))
