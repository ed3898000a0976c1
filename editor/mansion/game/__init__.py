"""The rules of play: who notices a thief, boredom and distraction, and what figures do when they are alarmed."""
