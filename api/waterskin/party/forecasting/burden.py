"""Whether a party can take on a load, all the way to the end of its road."""

from typing import NamedTuple

from waterskin.party.forecasting.courses import Course
from waterskin.party.forecasting.rehearsal import Rehearsal, read_back
from waterskin.party.starters.packing import limit_of
from waterskin.rules.amounts import exact
from waterskin.rules.model.kinds import KINDS
from waterskin.rules.seam.party_rule_protocols import LoadLimit, Rides
from waterskin.rules.seam.supplies_protocols import fill_containers

# These have no limit in play. Nobody would load them past so many times what the party and its animals can carry.
_TIMES_THEIR_BACKS = {None: 1, "horseback": 1, "dog sled": 2, "canoe": 2, "rowboat": 2}


class Burden(NamedTuple):
    """In which ways a load is too much."""

    now: bool
    later: bool  # once the containers are full, or on some leg ahead
    beyond_belief: bool  # for members who have no limit, if they are ordinary people

    def is_bearable(self, before: "Burden") -> bool:
        """A game master who has let the party go past a later limit, or past belief, isn't counting that."""
        return not self.now and self.later <= before.later and self.beyond_belief <= before.beyond_belief


def burden_of(course: Course) -> Burden:
    now = read_back(Rehearsal(course.party, ()), "load").over
    scene = Rehearsal(course.party, course.plan.steps)
    if scene.conditions.water_at_hand:
        fill_containers(scene)
        scene.after_action()
    load, rides = scene.find(LoadLimit), scene.find(Rides)
    vehicles = (rides.vehicles_ahead(scene) if rides else []) or [rides.vehicle(scene) if rides else None]
    later = load is not None and any(load.is_too_much_for(vehicle, scene) for vehicle in vehicles)
    limits = [(member, limit_of(member, scene)) for member in scene.living()]
    usual = sum(exact(KINDS[each.kind or "person"].carries_lb) if limit is None else limit for each, limit in limits)
    times = [_TIMES_THEIR_BACKS.get(vehicle.name if vehicle else None) for vehicle in vehicles]
    pounds = exact(read_back(scene, "load").pounds)
    return Burden(now, later, any(each and pounds > each * usual for each in times))
