"""QR codes, which the page draws so that a link can be passed round the table."""

from typing import Annotated

import segno
from msgspec import Meta, Struct

from waterskin.rules.input.fields import Input
from waterskin.rules.refusal import TooMuch

# A link takes about 130. Much more would be too fine to scan from a phone, and slow to work out.
MOST_BYTES = 400


class QrText(Input, kw_only=True):
    """What the code is to hold."""

    text: Annotated[str, Meta(min_length=1, max_length=MOST_BYTES)]

    example = {"text": "http://localhost:8640/"}


class QrCode(Struct):
    """Draw it with a light border four squares wide."""

    rows: Annotated[list[str], Meta(description="From the top, with `1` for a dark square and `0` for a light one.")]


def qr_code(text: str) -> QrCode:
    if len(text.encode()) > MOST_BYTES:
        raise TooMuch(f"`text`: a QR code may hold {MOST_BYTES} bytes. Give a shorter link.")
    return QrCode(["".join(map(str, row)) for row in segno.make_qr(text, error="m", encoding="utf-8").matrix])
