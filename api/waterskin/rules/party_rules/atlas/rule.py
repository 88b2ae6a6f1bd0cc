"""The atlas that a party keeps, and what its players have found of it."""

from collections.abc import Iterable
from typing import Annotated, Any

from msgspec import UNSET

from waterskin.rules.input.fields import varies
from waterskin.rules.input.reading import read, tidy
from waterskin.rules.model.event import EventInfo
from waterskin.rules.party_rules.atlas.chart import Chart, StoredAtlas, keys_of
from waterskin.rules.party_rules.atlas.shapes import AtlasSetup, AtlasView, WholeAtlas
from waterskin.rules.party_rules.legs import Leg
from waterskin.rules.phrases import counted, listed
from waterskin.rules.refusal import Invalid, NotAllowed
from waterskin.rules.seam.action import Action
from waterskin.rules.seam.attachments import HasAttachments, Hash, attach, attached
from waterskin.rules.seam.info import RulesInfo
from waterskin.rules.seam.party_rule import PartyRule, Viewer
from waterskin.rules.seam.party_rule_protocols import PartOfWorld
from waterskin.rules.seam.scene import Scene

_NO_ATLAS = Chart(WholeAtlas())
_LISTS = WholeAtlas.__struct_fields__
_COST_OF_A_CHANGE = 200  # in member-days: the largest atlas is encoded and indexed anew


class FollowsAtlas:
    """A rule that holds something which it took from the atlas, as the route does its legs."""

    __slots__ = ()

    def atlas_changed(self, old: Chart, scene: Scene) -> None:
        raise NotImplementedError


class SetAtlas(Action, tag="set-atlas", kw_only=True):
    """Sets the atlas. Each list that is given replaces the one there, and null removes the atlas."""

    atlas: Annotated[Any, varies("atlas-patch", "What to change.")]

    may_be_ordered = False
    world_rule = "atlas"
    example = {"atlas": AtlasSetup.example}

    def member_days(self, members: int) -> int:
        return _COST_OF_A_CHANGE

    def perform(self, scene: Scene) -> None:
        old, seen = chart_for("gm", scene), chart_for("player", scene).view
        if self.atlas is None:
            scene.set_party_rule(Atlas, None)
        elif lists := self._lists_given():
            Atlas.keep(StoredAtlas(**{name: getattr(old.atlas, name) for name in _LISTS} | lists), scene)
        _tell_change(old, seen, scene)

    def _lists_given(self) -> dict[str, Any]:
        if not isinstance(self.atlas, dict):
            raise Invalid("give an object with the lists to change.", "atlas")
        given = tidy(self.atlas, AtlasSetup, "atlas")
        setup = read({name: value for name, value in given.items() if value is not None}, AtlasSetup, "atlas")
        return {name: getattr(setup, name) for name in _LISTS if name in given}


class Atlas(PartyRule, HasAttachments, PartOfWorld, tag="atlas", kw_only=True):
    """A party's atlas. It takes no part in the clock's work."""

    hash: Hash
    reached: list[str] = []  # the secret regions, places and ways on which the party has set foot
    known_only: bool = False  # This is a copy for a player's forecast.

    info = RulesInfo(
        id="atlas",
        name="Atlas",
        description="The regions, places and ways of the table's map, through which the party finds its way.",
        credit="Waterskin's own.",
        actions=(SetAtlas,),
        events={"atlas.changed": EventInfo("bookkeeping", "The atlas was set, changed or removed.")},
    )
    setup_type = AtlasSetup
    setup_example = AtlasSetup.example
    view_fields = {"atlas": AtlasView}

    @classmethod
    def set_up(cls, setup: AtlasSetup, scene: Scene) -> None:
        lists = {name: getattr(setup, name) for name in _LISTS}
        if setup.hash is not UNSET and not any(lists.values()):
            raise NotAllowed("`atlas`: a party as read has only its atlas's names. Send the whole, from `GET …/atlas`.")
        cls.keep(StoredAtlas(**lists), scene)

    @classmethod
    def keep(cls, atlas: StoredAtlas, scene: Scene) -> None:
        was, secrets = cls.of(scene), atlas.chart.secrets
        if not (atlas.regions or atlas.places):
            scene.set_party_rule(cls, None)
            return
        reached = [key for key in was.reached if key in secrets] if was else []
        scene.set_party_rule(cls, cls(hash=attach(atlas, scene.attachments, "atlas"), reached=reached))

    @classmethod
    def show(cls, scene: Scene, viewer: Viewer) -> dict[str, Any]:
        chart = chart_for(viewer, scene)
        # An atlas that is all secret must look like none.
        return {"atlas": chart.view} if chart.region_names or chart.place_names else {}

    @classmethod
    def world_settings(cls, scene: Scene) -> dict[str, Any]:
        return {"hash": atlas.hash} if (atlas := cls.of(scene)) else {}

    @classmethod
    def take_world_settings(cls, settings: dict[str, Any], scene: Scene) -> None:
        old, seen, was = chart_for("gm", scene), chart_for("player", scene).view, cls.of(scene)
        if key := settings.get("hash"):
            secrets = attached(key, StoredAtlas, scene.attachments).chart.secrets
            reached = [each for each in was.reached if each in secrets] if was else []
            scene.set_party_rule(cls, cls(hash=key, reached=reached))
        else:
            scene.set_party_rule(cls, None)
        _tell_change(old, seen, scene)

    def attachment_hashes(self) -> Iterable[str]:
        return (self.hash,)

    def reach(self, legs: Iterable[Leg], scene: Scene) -> frozenset[str]:
        """The party has set foot on these. It returns the secrets that are left."""
        secrets = chart_for("gm", scene).secrets
        if secrets and (found := secrets.intersection(key for leg in legs for key in keys_of(leg))):
            self.reached = sorted(found.union(self.reached))
        return secrets.difference(self.reached)

    def merge_in(self, scene: Scene, joiners: Scene) -> None:
        """The joiners tell what they have found, and a party without an atlas takes theirs."""
        if ours := Atlas.of(scene):
            ours.reached = sorted({*ours.reached, *chart_for("gm", scene).secrets.intersection(self.reached)})
        else:
            scene.set_party_rule(Atlas, Atlas(hash=self.hash, reached=self.reached.copy()))
        _tell_followers(chart_for("gm", scene) if ours else _NO_ATLAS, scene)

    def hide_secrets(self) -> None:
        self.known_only = True


def chart_for(viewer: Viewer, scene: Scene) -> Chart:
    """It is empty if the party has no atlas."""
    if (atlas := Atlas.of(scene)) is None:
        return _NO_ATLAS
    chart = attached(atlas.hash, StoredAtlas, scene.attachments).chart
    return chart if viewer == "gm" and not atlas.known_only else chart.known(frozenset(atlas.reached))


def _tell_change(old: Chart, seen: AtlasView, scene: Scene) -> None:
    """`seen` is what players knew of the old atlas."""
    if (new := chart_for("gm", scene)).view == old.view:
        return
    _tell_followers(old, scene)
    if sizes := [counted(size, name[:-1]) for name in _LISTS if (size := len(getattr(new.atlas, name)))]:
        scene.tell_quietly("atlas.changed", f"The atlas has {listed(sizes)}.")
    else:
        scene.tell("atlas.changed", "The atlas is removed.")
    public = "" if chart_for("player", scene).view == seen else "The game master changes the atlas."
    scene.withhold(public, secret=not public or bool(new.secrets))


def _tell_followers(old: Chart, scene: Scene) -> None:
    for rule in list(scene.party_rules.values()):
        if isinstance(rule, FollowsAtlas):
            rule.atlas_changed(old, scene)
