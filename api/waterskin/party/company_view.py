"""A company as users read it: one card in place of one for each member."""

from collections import Counter
from typing import Annotated

from msgspec import Meta, Struct

from waterskin.party.afflictions import severity_of, summary_of
from waterskin.rules.model.companies import companies_of, head_count
from waterskin.rules.model.member import Member, Severity
from waterskin.rules.seam.ruleset import Ruleset
from waterskin.rules.seam.scene import Scene

_STATES: dict[Severity, str] = {
    "fine": "well",
    "mild": "tired",
    "serious": "in a bad way",
    "critical": "near death",
    "dead": "dead",
}
_MOST_DETAILS = 3


class CompanyView(Struct):
    """Two or more members who have the same `company`."""

    name: str
    members: Annotated[list[str], Meta(description="Their ids.")]
    severity: Annotated[Severity, Meta(description="That of the worst off among the living.")]
    text: Annotated[str, Meta(description="Such as `40 sailors: 28 well, 12 tired`.")]
    details: Annotated[list[str], Meta(description="The commonest troubles, such as `12 of them: Exhaustion 1.`")]


def show_companies(scene: Scene) -> list[CompanyView]:
    return [_company(name, members, scene.rules) for name, members in companies_of(scene.members).items()]


def _company(name: str, members: list[Member], rules: Ruleset) -> CompanyView:
    severities = [severity_of(member, rules) for member in members]
    present = [each for each in _STATES if each in severities]
    states = ", ".join(f"{severities.count(each)} {_STATES[each]}" for each in present)
    troubles = Counter(
        summary_of(member, rules)
        for member, severity in zip(members, severities, strict=True)
        if severity not in ("fine", "dead")
    )
    return CompanyView(
        name,
        [member.id for member in members],
        next((each for each in reversed(present) if each != "dead"), "dead"),
        f"{head_count(len(members), name)}: {states if present[1:] else f'all {_STATES[present[0]]}'}",
        [f"{count} of them: {summary}" for summary, count in troubles.most_common(_MOST_DETAILS)],
    )
