"""Food, water, sleep and weather bookkeeping for tabletop role-playing games."""

# The only place to raise it. `scripts/generate` copies it into the OpenAPI document and the clients.
__version__ = "0.3.0"
