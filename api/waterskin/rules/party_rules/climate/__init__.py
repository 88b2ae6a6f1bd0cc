"""Climates: what a place's weather is like, month by month. The weather and a route's legs both name one."""

from waterskin.rules.party_rules.climate.figures import Climate, ClimateFigures, Warmer, Wetter
from waterskin.rules.party_rules.climate.normals import Normals, normals, whole_year
from waterskin.rules.party_rules.climate.presets import PRESETS

__all__ = ["PRESETS", "Climate", "ClimateFigures", "Normals", "Warmer", "Wetter", "normals", "whole_year"]
