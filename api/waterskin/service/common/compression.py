"""Compressing snapshots and receipts. The standard library's `zlib` reads them."""

import sys

# isal takes less than half of zlib's time, but has no build for browsers.
if sys.platform == "emscripten":
    import zlib
else:
    from isal import isal_zlib as zlib


def compress(content: bytes) -> bytes:
    return zlib.compress(content, 1)
