"""The ways in which a request is turned down that the rules know nothing of."""

from waterskin.rules.refusal import Missing, NotAllowed, Refusal


class Unauthorized(Refusal):
    """There is no valid credential."""


class MemberLeft(Unauthorized):
    """A member's token hasn't been revoked, and has nobody to act for."""

    def __str__(self) -> str:
        return "This token's member has left the party. It works again if the game master undoes their removal."


class Stale(Refusal):
    """The party is no longer at the version that the caller named."""


class KeyReused(Refusal):
    """The idempotency key was used for another request."""


class Busy(Refusal):
    """There is too much work in hand."""


class TooFast(Refusal):
    """There have been too many requests of some kind lately."""

    def __init__(self, reason: str, seconds: int) -> None:
        super().__init__(f"{reason} Wait {seconds} s, as `Retry-After` says.")
        self.seconds = seconds


class NoSuchParty(Missing):
    """Also the answer to another party's token, which mustn't learn what exists."""

    def __str__(self) -> str:
        return "There is no such party, or this token belongs to another. Check the id in the address."


class Gone(Refusal):
    """The journal no longer reaches back that far."""

    def __init__(self, first_seq: int) -> None:
        super().__init__(f"The journal now starts at {first_seq}. Read on with `after={first_seq - 1}`.")
        self.first_seq = first_seq


class Damaged(NotAllowed):
    """What is stored for the party can't be read."""

    def __str__(self) -> str:
        return "What is stored for this party is damaged. Undo, restore a backup, or import an export of it."
