"""What can be done with a stored party: play, split, merge, export and share it."""
