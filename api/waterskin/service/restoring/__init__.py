"""Making a restored store safe for callers who remember what came after its backup."""
