"""The programs that tests start, each on loopback."""

import shutil
import socket
import subprocess
import time
from contextlib import suppress

import psutil
import pytest
import redis

_HOW = {
    "redis-server": "`apt install redis-server` or `brew install redis`",
    "node": "`apt install nodejs npm`, or from nodejs.org (20 or later)",
    "chromium": "`apt install chromium`",
    "wrk": "`apt install wrk`",
    "curl": "`apt install curl`",
    "git": "`apt install git`",
}


def need(program):
    """Its path. Without it a test skips."""
    if path := shutil.which(program):
        return path
    pytest.skip(f"{program} is missing. Get it with {_HOW[program]}.")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as trial:
        return trial.getsockname()[1]


def eventually(check, seconds=30, what=None):
    """The first true value that `check` gives. The time allowed is for a slow machine, and judges no speed."""
    deadline = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < deadline, f"Still waiting after {seconds} s for {what or check}"
        time.sleep(0.02)
    return value


def seconds_worked(pid):
    """The processor time of a process, and that of its children. Unlike the clock, a busy machine adds little to it."""
    process, children = psutil.Process(pid), 0
    for child in process.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            children += sum(child.cpu_times()[:2])
    times = process.cpu_times()
    return times.user + times.system, children + times.children_user + times.children_system


class Program:
    """A process that can be stopped, killed and started again. All that it prints goes to one log."""

    def __init__(self, command, log, env=None, cwd=None):
        self.command, self._log, self.env, self._cwd = [str(word) for word in command], log, env, cwd
        self.process = None

    def is_ready(self):
        raise NotImplementedError

    def start(self, wait=True):
        with self._log.open("ab") as log:
            self._log_start = log.tell()
            self.process = subprocess.Popen(self.command, stdout=log, stderr=log, env=self.env, cwd=self._cwd)
        if wait:
            eventually(lambda: self.process.poll() is not None or self.is_ready(), 60, self.command)
            assert self.process.poll() is None, self.log
        return self

    @property
    def log(self):
        return self._log.read_text("utf-8")

    @property
    def latest_log(self):
        """Since it last started."""
        return self._log.read_bytes()[self._log_start :].decode()

    def stop(self):
        """Gives its exit code."""
        self.process.terminate()
        try:
            return self.process.wait(30)
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()


class RedisServer(Program):
    """With the settings that the docs ask for, unless `settings` say otherwise."""

    def __init__(self, folder, *settings):
        folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url, retry=None)
        place = ["--bind", "127.0.0.1", "--port", self.port, "--dir", folder]
        durable = ["--appendonly", "yes", "--appendfsync", "always", "--maxmemory-policy", "noeviction", "--save", ""]
        super().__init__([need("redis-server"), *place, *durable, *settings], folder / "redis.log")

    def is_ready(self):
        try:
            return self.client.ping()
        except redis.RedisError:
            return False

    def is_loading(self):
        try:
            return self.client.info("persistence")["loading"]
        except redis.RedisError:
            return False
