"""Small helpers that know nothing of parties."""
