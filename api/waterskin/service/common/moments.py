"""Moments are seconds since 1970 within the service, and RFC 3339 outside it."""

from datetime import UTC, datetime


def moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(round(seconds, 3), UTC)
