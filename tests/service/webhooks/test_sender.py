"""A name with several addresses. Each is on loopback, at a port that the test holds."""

import asyncio
import socket
import ssl
import subprocess
from contextlib import contextmanager
from shutil import which

import pytest
import requests

from tests.service.webhooks.endpoint import Endpoint
from waterskin.rules.refusal import NotAllowed
from waterskin.service.webhooks.sender import WebhookSender

NAME = "hooks.test"


@pytest.fixture
def resolves_to(monkeypatch):
    real = socket.getaddrinfo

    def answer(*addresses):
        def look_up(host, *more, **options):
            return [found for each in (addresses if host == NAME else [host]) for found in real(each, *more, **options)]

        monkeypatch.setattr(socket, "getaddrinfo", look_up)

    return answer


@contextmanager
def second_address(port):
    """Holds the same port at 127.0.0.2. It refuses connections unless it is told to listen."""
    with socket.socket() as held:
        try:
            held.bind(("127.0.0.2", port))
        except OSError:
            pytest.skip("This system has only one loopback address.")
        yield held


def post(url, allowed):
    return asyncio.run(WebhookSender([allowed]).post(url, b"{}", {}))


def test_the_next_address_is_tried_when_the_first_refuses_and_the_host_keeps_its_port(resolves_to):
    resolves_to("127.0.0.2", "127.0.0.1")
    with Endpoint() as endpoint, second_address(port := endpoint.server_port):
        assert post(f"http://ayla:secret@{NAME}:{port}/", "127.0.0.0/8").status == 204
    ((_, headers),) = endpoint.requests
    assert (headers["host"], headers["authorization"]) == (f"{NAME}:{port}", "Basic YXlsYTpzZWNyZXQ=")


def test_only_the_addresses_that_are_allowed_are_called(resolves_to):
    resolves_to("127.0.0.2", "127.0.0.1")
    with Endpoint() as endpoint, second_address(port := endpoint.server_port) as forbidden:
        forbidden.listen()
        forbidden.setblocking(False)
        assert post(f"http://{NAME}:{port}/", "127.0.0.1/32").status == 204
        assert "private" in post(f"http://{NAME}:{port}/", "127.0.0.3/32").error
        with pytest.raises(NotAllowed, match="private"):
            asyncio.run(WebhookSender().check(f"http://{NAME}:{port}/"))
        with pytest.raises(BlockingIOError):
            forbidden.accept()
    assert len(endpoint.requests) == 1


def test_a_request_that_was_sent_isnt_sent_to_another_address(resolves_to):
    resolves_to("127.0.0.1", "127.0.0.2")
    with Endpoint(status=None) as endpoint, second_address(port := endpoint.server_port) as other:
        other.listen()
        other.setblocking(False)
        assert "couldn't be reached" in post(f"http://{NAME}:{port}/", "127.0.0.0/8").error
        with pytest.raises(BlockingIOError):
            other.accept()


@pytest.mark.skipif(not which("openssl"), reason="Install openssl, which makes the certificate.")
@pytest.mark.parametrize(("certified", "status"), [(f"DNS:{NAME}", 204), ("IP:127.0.0.1", None)])
def test_a_certificate_must_be_for_the_name_and_not_for_its_address(
    resolves_to, monkeypatch, tmp_path, certified, status
):
    certificate, key = tmp_path / "certificate", tmp_path / "key"
    command = ["openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=test", "-days", "1"]
    options = ["-addext", f"subjectAltName={certified}", "-out", certificate, "-keyout", key]
    subprocess.run([*command, *options], check=True, capture_output=True)
    monkeypatch.setattr(requests.adapters, "DEFAULT_CA_BUNDLE_PATH", str(certificate))
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    resolves_to("127.0.0.1")
    with Endpoint(tls=tls) as endpoint:
        outcome = post(f"https://{NAME}:{endpoint.server_port}/", "127.0.0.1/32")
    assert outcome.status == status
    assert status or "certificate" in outcome.error
