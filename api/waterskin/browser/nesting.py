"""Refusing deeply nested JSON before it is parsed.

On a server the parser raises `RecursionError`. In a browser it overflows JavaScript's stack, which ends Python.
"""

from itertools import accumulate

from waterskin.rules.refusal import Invalid
from waterskin.service.common.bodies import as_utf8

# This is far more than the API takes, and far less than overflows.
_MOST_DEPTH = 400
_STEPS = dict.fromkeys(b"[{", 1) | dict.fromkeys(b"]}", -1)
_OTHER_BYTES = bytes(byte for byte in range(256) if byte not in b'[]{}"')


def check_nesting(body: bytes) -> None:
    unescaped = as_utf8(body).replace(b"\\\\", b"").replace(b'\\"', b"")
    # Dropping pairs of quotes changes nothing, and leaves few parts to split.
    marks = unescaped.translate(None, _OTHER_BYTES).replace(b'""', b"")
    brackets = b"".join(marks.split(b'"')[::2])
    if max(accumulate(map(_STEPS.__getitem__, brackets)), default=0) > _MOST_DEPTH:
        raise Invalid("The body is nested too deeply.")
