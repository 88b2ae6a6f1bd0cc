"""How a route reads back, to a game master and to players."""

from msgspec import structs

from waterskin.rules.amounts import ONE, per, shown
from waterskin.rules.model.conditions import Wind
from waterskin.rules.party_rules.legs import Leg
from waterskin.rules.party_rules.route.going import wind_in_the_sails
from waterskin.rules.party_rules.route.shapes import RouteView, RouteWords
from waterskin.rules.party_rules.route.state import RouteState
from waterskin.rules.party_rules.route.words import route_words
from waterskin.rules.seam.party_rule import DayNote, Viewer
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene

_SLOWED_BY: dict[Wind | None, str] = {"calm": " A calm slowed it.", "gale": " A gale slowed it."}


def show_route(route: RouteState, scene: Scene, viewer: Viewer) -> RouteView:
    view = _figures(route, scene) if viewer == "gm" else _for_players(_figures(route, scene), route.is_secret)
    view.words = route_words(view, route, scene)
    return view


def _figures(route: RouteState, scene: Scene) -> RouteView:
    length, miles_left, by_leg = route.length_of(route.leg), route.miles_left(), days_by_leg(route, scene)
    done = None if length is None else min(per(route.leg_done, length), ONE) if length else ONE * route.arrived
    ahead = [leg for leg, _ in route.legs_ahead()]
    if ahead and done:
        ahead[0] = ahead[0].shortened(ONE - done)
    settings = structs.replace(
        route.settings, miles_per_day=shown(route.miles_per_day(scene)), hours=route.hours_on(route.leg)
    )
    return RouteView(
        **structs.asdict(settings),
        usual_hours=route.settings.hours is None,
        vehicle=route.ride_on(route.leg, scene),
        leg=route.index,
        leg_done=None if done is None else shown(done),
        place=route.leg.place,
        behind=route.behind,
        in_hexes=route.in_hexes,
        ahead=ahead,
        miles_done=shown(route.miles_done),
        miles_today=shown(route.miles_today),
        miles_left=None if miles_left is None else shown(miles_left),
        days_left=None if by_leg is None else round(sum((days for _, days in by_leg), 0.0), 2),
        arrived=route.arrived,
        lost=route.lost,
        halted_until=route.halted_until if (route.halted_until or 0) > scene.hour else None,
        held=route.is_held(scene.hour),
        words=RouteWords("", [], "", "", ""),
    )


def _for_players(view: RouteView, secret: bool) -> RouteView:
    """A secret route shows the legs that the party has set foot on, and no figure that would place it."""
    if not secret:
        # A way goes by the names of its ends, and one of those may be secret.
        lists = {name: getattr(view, name) for name in ("legs", "behind", "ahead")}
        return structs.replace(
            view,
            **{
                name: [
                    structs.replace(leg, way=None, encounters=None) if leg.way or leg.encounters else leg
                    for leg in legs
                ]
                for name, legs in lists.items()
            },
        )
    hidden = dict.fromkeys(("leg_done", "miles_done", "miles_today", "miles_left", "days_left", "lost"))
    legs, behind = ([leg.without_figures() for leg in each] for each in (view.legs[: view.leg + 1], view.behind))
    return structs.replace(view, legs=legs, behind=behind, ahead=[], in_hexes=False, **hidden)


def days_by_leg(route: RouteState, scene: Scene) -> list[tuple[Leg, float]] | None:
    """What each leg ahead should take. None if the road has no end, or the party can't move along some part of it."""
    days = []
    for leg, left in route.legs_ahead():
        daily = HOURS_IN_A_DAY * ONE if leg.is_stay else route.miles_a_day(leg, scene)
        if left is None or (left and not daily):
            return None
        days.append((leg, left / daily if left else 0.0))
    return days


def report_day(route: RouteState, scene: Scene) -> DayNote:
    miles, left, wind = route.miles_today, route.miles_left(), _wind_under_sail(route, scene)
    if miles:
        to_go = f", with {route.distance(left, scene)} to go" if left else ""
        text = (
            f"The party covered {route.distance(miles, scene)}{_where_marched(route)}{to_go}.{_SLOWED_BY.get(wind, '')}"
        )
    elif route.lost_today:
        text = f"The party was lost {route.leg.whereabouts}, and made no headway."
    elif route.stayed_in and not route.arrived:
        text = f"The party spent the day {route.stayed_in}."
    elif route.arrived or not scene.has_survivors():
        text = ""
    elif wind == "storm":
        text = f"The party rode out a storm {route.leg.whereabouts}."
    elif route.leg.is_stay or route.is_halted(scene.hour - 1) or route.can_move:
        text = f"The party spent the day {route.leg.whereabouts}."
    else:
        text = "The party was in no state to march."
    data = {"miles": shown(miles), "miles_left": None if left is None else shown(left)}
    return DayNote(text, data, route.is_secret)


def _wind_under_sail(route: RouteState, scene: Scene) -> Wind | None:
    """The day's wind, if the party is on its way in a vehicle that goes by it."""
    vehicle = None if route.arrived or route.leg.is_stay else route.vehicle_on(route.leg)
    return wind_in_the_sails(route.leg, scene) if vehicle and vehicle.sails else None


def _where_marched(route: RouteState) -> str:
    """Where most of the day's miles lay, which may not be where it ended."""
    if not (miles := route.marched_in):
        return ""
    return f"{', mostly' if len(miles) > 1 else ''} {max(miles, key=miles.__getitem__)}"
