"""Everything random that the service makes."""

import secrets


def new_id(now: float) -> str:
    """Ids sort by age, which keeps lists in the order of creation."""
    return f"{int(now * 1000):011x}{secrets.token_hex(5)}"


def time_of(id: str) -> float:
    return int(id[:11], 16) / 1000


def new_seed() -> int:
    return secrets.randbits(53)
