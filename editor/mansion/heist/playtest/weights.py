"""What things are worth to the playtest's thief. Unless it says otherwise, a cost is in inches of dark, quiet floor.

These are no rules of the game. They were set by watching his games, and by how often he gets away with others.
"""

CAUTION = 70.0
"""The cost of being noticed, while he has time in hand."""
PATIENCE = 0.7
"""What each turn in which he is held up multiplies his caution by."""
CAUTION_IN_ALARM = 0.6
"""What multiplies his caution while the house is roused anyway."""
CAUTION_IN_PURSUIT = 0.25
FLOOR_A_TURN = 35
"""The square inches of unseen floor that he reckons to get through in a turn. He hurries when time is short."""

LIGHT = 0.12
"""What each level of light adds to the cost of an inch, although he knows of nobody there."""
FLOOR = 0.1
"""What each step of a floor's multiplier adds to it."""
PATROL = 1.0
"""What it adds to be on a route that his contacts told him of."""
NEAR_GUARD = 1.0
"""What it adds to be right beside a guard or an unknown marker."""
NEAR_HUNTER = 18.0
"""What it adds to be right beside a guard who hunts him. It falls to nothing over `NEAR_INCHES`."""
NEAR_INCHES = 3
LOST_TURN = 6.0
"""The cost of the turn that a failed climb wastes. With hunters about, it is doubled."""

UNKNOWN_LISTENER = 0.0008
"""The chance a phase that somebody unknown hears him, for each unit of the square of his footsteps."""
UNKNOWN_WATCHER = 0.004
"""The chance a phase that somebody unknown sees him, for each level of light."""
UNSEEN_ROOM = 0.015
"""The chance a phase of being noticed in a room that he had not seen when he plotted."""
CONTACT = 60.0
"""The cost of a whole turn within a pursuer's reach."""
ARRIVAL = 2.5
"""What he gains by coming to the end of a way, since what is left of one takes a whole turn, however short."""
TREASURE = 12.0
"""What he gains by taking the treasure, beyond the turn that it saves and the notice that no longer matters."""
RESOLVE = 8.0
"""How much better another place to look must be before he changes his mind."""
WITHDRAWAL = 0.6
"""What he loses for each inch that he goes away from his goal."""

ACTION = 5.0
"""The cost of an action that he goes out of his way for, since it ends his walk for the turn."""
ARROW = 2.0
"""The cost of using up a water arrow."""
LIGHT_SEEN_TO_GO_OUT = 0.3
"""What it costs that a guard sees a light go out, as a share of being noticed."""
RISK_WORTH_A_TRICK = 0.15
"""The least chance of being noticed on a way at which he thinks about tricks."""

HEALTH_TO_FIGHT = 6
"""The least health with which he stands against a lone foe."""
HEALTH_TO_GIVE_UP = 3
"""The health at which, hunted and without the treasure, he makes for the edge of the grounds."""
