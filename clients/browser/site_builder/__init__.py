"""Builds the static site. `scripts/build-site` runs it, with nothing but the standard library."""
