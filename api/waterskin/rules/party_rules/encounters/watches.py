"""Who is awake at night."""

from waterskin.rules.model.member import Member
from waterskin.rules.party_rules.route import Route
from waterskin.rules.party_rules.weather.day import DAWN, DUSK
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene

HOURS_IN_A_NIGHT = (DAWN - DUSK) % HOURS_IN_A_DAY


def on_watch(scene: Scene) -> Member | None:
    """The night is shared evenly between the people, in party order. On the march, everybody is awake."""
    into, people, route = (scene.hour - DUSK) % HOURS_IN_A_DAY, scene.people(), Route.of(scene)
    if into >= HOURS_IN_A_NIGHT or not people or (route and route.marches_at(scene.hour)):
        return None
    return people[into * len(people) // HOURS_IN_A_NIGHT]
