"""Light, sound, sight and hearing, at chosen points or on a grid over the grounds."""
