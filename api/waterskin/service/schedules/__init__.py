"""Days that pass by themselves."""
