"""The write path: load a party, apply a change to a draft of it, and commit."""
