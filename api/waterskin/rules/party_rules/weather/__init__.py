"""Weather from a climate: one day's at each midnight, which the game master may pin."""

from waterskin.rules.party_rules.weather.rule import Weather

__all__ = ["Weather"]
