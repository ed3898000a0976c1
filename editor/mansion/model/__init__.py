"""The frozen records that a mansion is made of, and the rulebook."""
