"""Forecasts: playing a plan many times to find its odds."""
