"""The rules of play. `step.py` plays one phase of a `GameState` in a `World`, and the other modules are its parts."""
