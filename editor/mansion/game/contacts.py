"""What a thief's Contacts roll tells him."""

OUTLINE, ROOMS, GUARDS, ROUTES, ONE_MAP, EVERY_MAP = range(1, 7)
"""The Contacts successes that it takes to learn each of these things."""
