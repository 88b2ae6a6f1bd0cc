"""A member's token belongs to one person, not to an id. It follows them, and lapses when they are removed."""

from collections.abc import Collection, Iterator, Mapping

from waterskin.service.record import Departure, History, Token


def _held_by(tokens: list[Token], party_id: str, members: Collection[str]) -> Iterator[Token]:
    return (token for token in tokens if token.party == party_id and token.member in members)


def lapse(tokens: list[Token], members: Collection[str], party_id: str) -> None:
    """These members have gone where their tokens can't follow."""
    for token in _held_by(tokens, party_id, members):
        token.party = None


def follow(tokens: list[Token], members: Mapping[str, str], party_id: str, to: str) -> list[Token]:
    """These members have gone to another party, where each has the id given. Returns their tokens."""
    held = list(_held_by(tokens, party_id, members))
    for token in held:
        token.party, token.member = to, members[token.member or ""]
    return held


def remove(tokens: list[Token], member: str, party_id: str, history: History, version: int) -> None:
    """The member was removed by a change that undo can take back."""
    history.departures.append(Departure(version, member, [token.id for token in _held_by(tokens, party_id, [member])]))
    lapse(tokens, [member], party_id)
    # Undo can't reach a departure that is older than its oldest mark.
    history.departures = [each for each in history.departures if each.version > history.marks[0].versions[0]]


def go_back(tokens: list[Token], present: Collection[str], party_id: str, history: History) -> None:
    """Undo has brought the party back to the version that heads `history.versions`, with these members."""
    while history.departures and history.departures[-1].version > history.versions[0]:
        departure = history.departures.pop()
        # Whoever has that id now came later, and is somebody else.
        lapse(tokens, [departure.member], party_id)
        for token in tokens:
            if token.id in departure.tokens:
                token.party = party_id
    for token in tokens:
        if token.member and token.party == party_id and token.member not in present:
            token.party = None
