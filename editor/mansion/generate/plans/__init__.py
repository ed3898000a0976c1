"""Floor plans: the outline of a house, its rooms, and their doors and windows."""
