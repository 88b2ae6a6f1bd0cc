"""The ready-made climates."""

from functools import cache
from typing import Annotated

from msgspec import Meta, Struct

from waterskin.http.operation import RequestContext, Routes
from waterskin.rules.party_rules.climate import PRESETS, whole_year
from waterskin.service.common.pagination import Page, Paging, page_of

routes = Routes("Climates", "The ready-made climates, from which a party's weather can be made.")


class ClimateView(Struct):
    """A ready-made climate."""

    id: str
    name: str
    description: str
    credit: str
    figures: Annotated[
        dict[str, list[float]],
        Meta(description="Twelve of each figure, from midwinter. They can be edited, and sent as a `climate`."),
    ]


@cache
def _climates() -> list[ClimateView]:
    return [
        ClimateView(preset_id, preset.name, preset.description, preset.credit, _rounded_figures(preset_id))
        for preset_id, preset in PRESETS.items()
    ]


def _rounded_figures(preset_id: str) -> dict[str, list[float]]:
    return {name: [round(figure, 2) for figure in months] for name, months in whole_year(preset_id).items()}


@routes.add(
    "GET", "/v1/climates", query=Paging, answer=Page[ClimateView], answer_example=lambda: Page(_climates()[:1], True)
)
async def list_climates(context: RequestContext) -> Page[ClimateView]:
    """List climates.

    Most are the monthly means of a real weather station. Give an `id` as the `climate` of the weather, or of a leg.
    """
    return page_of(_climates(), context.query)
