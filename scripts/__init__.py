"""The commands for working on Waterskin. Nothing here is part of the package."""
