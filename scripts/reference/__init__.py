"""Writes docs/reference/generated from the rules' declarations. `scripts/generate` runs it."""
