"""What a mansion costs, and what is wrong with it."""
