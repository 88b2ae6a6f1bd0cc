"""What every game has in common: members, conditions, food and water, dice and events."""
