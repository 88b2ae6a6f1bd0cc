"""The interfaces that rules implement, and the scene through which they see a party."""
