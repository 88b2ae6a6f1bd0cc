"""Gzip for what is the same for everybody: the page, the rules' tables and the OpenAPI document.

litestar's own would compress each answer afresh, and callers without a token could keep the server busy with that.
"""

import gzip
import hashlib
import re

from cachetools import LRUCache, cached
from litestar.response.base import ASGIResponse

_LEAST_BYTES = 1024
_BYTES_KEPT = 2 * 2**20  # compressed
_ACCEPTS = re.compile(r"(^|,)\s*gzip\s*(,|$|;\s*q\s*=\s*(1|0\.\d*[1-9]))", re.IGNORECASE)


@cached(LRUCache[bytes, bytes](_BYTES_KEPT, getsizeof=len), key=lambda body: hashlib.sha256(body).digest())
def _gzipped(body: bytes) -> bytes:
    return gzip.compress(body, 6, mtime=0)


def compress(response: ASGIResponse, accept_encoding: str) -> None:
    if len(response.body) >= _LEAST_BYTES and response.headers["content-type"] != "application/zip":
        response.headers["vary"] = "accept-encoding"
        if _ACCEPTS.search(accept_encoding):
            response.body = _gzipped(response.body)
            response.headers["content-encoding"] = "gzip"
            response.headers["content-length"] = str(len(response.body))
