"""Bare connections to a test's own server, for requests that no client would send."""

import socket


def opened(server, sent=b""):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=120)
    connection.sendall(sent)
    return connection


def head(path, length, token=None):
    """A POST up to its body."""
    credential = f"Authorization: Bearer {token}\r\n" if token else ""
    return f"POST {path} HTTP/1.1\r\nHost: here\r\n{credential}Content-Length: {length}\r\n\r\n".encode()
