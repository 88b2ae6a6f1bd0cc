"""compose.yaml's own commands and health checks, run as plain processes on free ports."""

import os
import re
import stat
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import httpx
import yaml

from tests.support.programs import Program, eventually, free_port, need
from tests.support.server import ADMIN_KEY, LARDER, Caller, ok

ROOT = Path(__file__).parents[1]
SERVICES = yaml.safe_load((ROOT / "compose.yaml").read_text("utf-8"))["services"]


def with_defaults(text):
    return re.sub(r"\$\{\w+:-(.*?)\}", r"\1", text)


class Container(Program):
    def __init__(self, name, folder, ports):
        def here(text):
            text = re.sub(r"\$\{WATERSKIN_ADMIN_KEY:\?.*\}", ADMIN_KEY, with_defaults(text))
            text = re.sub("|".join(ports), lambda found: ports[found[0]], text)
            return text.replace("//redis:", "//127.0.0.1:").replace("$$", "$")

        service = SERVICES[name]
        env = {key: here(value) for key, value in service.get("environment", {}).items()}
        env |= {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "WATERSKIN_PORT": ports["8640"],
            "WATERSKIN_DATA": str(folder / "data"),
        }
        place = ["--bind", "127.0.0.1", "--port", ports["6379"]] if name == "redis" else []
        super().__init__([*service["command"], *place], folder / f"{name}.log", env, folder)
        how, *check = map(here, service["healthcheck"]["test"])
        self._check = ["sh", "-c", *check] if how == "CMD-SHELL" else check

    def is_ready(self):
        return subprocess.run(self._check, env=self.env, capture_output=True).returncode == 0

    def run(self, *arguments, input=None):
        done = subprocess.run(["waterskin", *arguments], env=self.env, input=input, capture_output=True)
        assert done.returncode == 0, done.stderr


def test_each_service_turns_healthy_and_together_they_tick_and_can_be_restored(tmp_path):
    need("redis-server")
    ports = {"6379": str(free_port()), "8640": str(free_port())}
    with ExitStack() as stack:
        containers = {name: Container(name, tmp_path, ports) for name in SERVICES}
        for container in containers.values():
            assert not container.is_ready()
            stack.enter_context(container)
            assert "WARNING Redis" not in container.log
        http = stack.enter_context(httpx.Client(base_url=f"http://127.0.0.1:{ports['8640']}", trust_env=False))
        created = ok(Caller(http, ADMIN_KEY).post("/v1/parties", LARDER))
        party = Caller(http, ADMIN_KEY, f"/v1/parties/{created['party']['id']}")
        ok(party.put("/schedule", {"every_seconds": 1}))
        eventually(lambda: ok(party.get())["day"])

        api, worker = containers["api"], containers["worker"]
        api.run("backup", tmp_path / "backup.db")
        ok(party.delete())
        for container in (api, worker):
            container.stop()
        api.run("restore", "-", input=(tmp_path / "backup.db").read_bytes())
        api.start()
        assert ok(party.get())["day"]


def test_only_this_machine_reaches_a_port_and_backups_outlive_their_container():
    published = [port for service in SERVICES.values() for port in service.get("ports", [])]
    assert [with_defaults(port) for port in published] == ["127.0.0.1:8640:8640"]
    assert "WATERSKIN_DATA=/data" in (ROOT / "Dockerfile").read_text("utf-8")
    assert SERVICES["api"]["volumes"] == SERVICES["worker"]["volumes"] == ["backups:/data"]


def test_the_documented_env_file_is_private_and_never_replaced(tmp_path):
    (line,) = [line for line in (ROOT / "docs/hosting.md").read_text("utf-8").splitlines() if "> .env" in line]
    subprocess.run(["sh", "-c", f"umask 022; {line}"], cwd=tmp_path, check=True)
    content = (tmp_path / ".env").read_text()
    assert re.fullmatch(r"WATERSKIN_ADMIN_KEY=\w{48}\n", content)
    assert stat.S_IMODE((tmp_path / ".env").stat().st_mode) == 0o600
    subprocess.run(["sh", "-c", line], cwd=tmp_path, capture_output=True)
    assert (tmp_path / ".env").read_text() == content
