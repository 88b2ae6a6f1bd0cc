# Written by scripts/generate from openapi/openapi.json. Don't edit it.
__version__ = "0.3.0"
