"""The exhaustive search for the route on which a thief is least likely to be noticed."""
