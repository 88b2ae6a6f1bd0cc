"""The atlas: the regions, places and ways of the table's own map. The route asks it for the way."""
