"""What the rooms of a house may be used for, and the place that suits each use."""

from dataclasses import KW_ONLY, dataclass
from functools import partial

from mansion.model.items import Room
from mansion.model.kinds import Floor, RoomKind

NEVER = 50.0
"""A misfit so large that any other use is chosen first."""


@dataclass(frozen=True)
class Purpose:
    """One use of a room."""

    name: str
    """The room's name, or "" if its kind says it all."""
    kind: RoomKind
    area: float
    """The square inches that suit it best."""
    storeys: tuple[float, float, float]
    """How poor a place for it a cellar, the ground floor and an upper floor are."""
    _: KW_ONLY
    front: float = 0
    """How much it would rather be at the front of the house or, if negative, at the back."""
    near: str = ""
    """The key of the purpose that it should be beside."""
    needs_daylight: bool = True
    rarity: float = 0
    """How much less often than others it is chosen for a spare room."""
    one_in: int = 0
    """The rooms of a house for each one of these, or 0 if a house has only one."""
    fine_floor: Floor = "wood"
    has_carpet: bool = False
    """Its floor in a lavish house, and whether that may be carpeted."""


_GROUND, _UPSTAIRS, _ABOVE_GROUND, _LOW_IN_HOUSE = (NEVER, 0, 2.5), (NEVER, 1.2, 0), (NEVER, 0, 0.3), (0, 0.2, 4)
_CELLAR = (0, NEVER, NEVER)
_plain = partial(Purpose, needs_daylight=False, fine_floor="dirt")
_stately = partial(Purpose, needs_daylight=False, fine_floor="marble")

PURPOSES = {
    "toilet": Purpose("", "toilet", 10, (0, 0, 0), front=-0.5, needs_daylight=False, rarity=0.6, one_in=14),
    "trophy_room": _stately("", "trophy_room", 38, (1.3, 0.9, 0)),
    "vault": Purpose("", "vault", 20, (0, 0.9, 0.7), needs_daylight=False, fine_floor="metal"),
    "kitchen": Purpose("", "kitchen", 30, (8, 0, 12), front=-1.2, fine_floor="dirt"),
    "master_bedroom": Purpose("", "master_bedroom", 42, (NEVER, 3, 0), front=0.3, has_carpet=True),
    "dining room": Purpose("Dining room", "hallway", 38, _GROUND, near="kitchen"),
    "drawing room": Purpose("Drawing room", "hallway", 40, _GROUND, front=0.8, has_carpet=True),
    "generator_room": _plain("", "generator_room", 17, _LOW_IN_HOUSE, front=-1, fine_floor="metal"),
    "barracks": _plain("", "barracks", 32, (0.3, 0, 1.5), front=-1.5),
    "guest_room": Purpose("", "guest_room", 30, _UPSTAIRS, rarity=0.3, one_in=9),
    "bedroom": Purpose("", "bedroom", 25, _UPSTAIRS, one_in=3),
    "bathroom": Purpose("", "bathroom", 15, (NEVER, 1.3, 0), near="master_bedroom", one_in=12, fine_floor="marble"),
    "courtyard": Purpose("", "courtyard", 30, (NEVER, 0, NEVER), fine_floor="dirt"),
    "library": Purpose("Library", "hallway", 36, _ABOVE_GROUND, one_in=70, has_carpet=True),
    "study": Purpose("Study", "hallway", 22, _ABOVE_GROUND, rarity=0.1, one_in=30),
    "ballroom": Purpose("Ballroom", "hallway", 60, (NEVER, 0, 0.8), fine_floor="marble"),
    "music room": Purpose("Music room", "hallway", 32, (NEVER, 0, 0.7), rarity=0.4),
    "morning room": Purpose("Morning room", "hallway", 26, _GROUND, front=0.4, rarity=0.5),
    "parlour": Purpose("Parlour", "hallway", 26, _GROUND, rarity=0.5, one_in=40, has_carpet=True),
    "sitting room": Purpose("Sitting room", "hallway", 28, _UPSTAIRS, rarity=0.7, one_in=16, has_carpet=True),
    "card room": Purpose("Card room", "hallway", 26, _ABOVE_GROUND, rarity=0.7, one_in=80),
    "picture gallery": _stately("Picture gallery", "hallway", 42, (NEVER, 0.2, 0), rarity=0.6, one_in=50),
    "conservatory": Purpose("Conservatory", "hallway", 28, (NEVER, 0, NEVER), rarity=0.6, fine_floor="marble"),
    "chapel": _stately("Chapel", "hallway", 36, (1.2, 0, 0.5), rarity=0.9),
    "armoury": Purpose("Armoury", "hallway", 20, (0, 0.2, 0.8), near="barracks", needs_daylight=False, rarity=0.9),
    "dressing room": Purpose("Dressing room", "hallway", 16, _UPSTAIRS, near="master_bedroom", rarity=0.4, one_in=30),
    "anteroom": Purpose("Anteroom", "hallway", 20, (0.8, 0.3, 0.3), needs_daylight=False, rarity=1.2, one_in=10),
    "pantry": _plain("Pantry", "hallway", 14, _LOW_IN_HOUSE, front=-0.8, near="kitchen"),
    "laundry": _plain("Laundry", "hallway", 18, _LOW_IN_HOUSE, front=-0.8, rarity=0.6),
    "servants’ hall": Purpose(
        "Servants’ hall", "hallway", 28, _LOW_IN_HOUSE, near="kitchen", rarity=0.4, fine_floor="dirt"
    ),
    "wine cellar": _plain("Wine cellar", "hallway", 30, _CELLAR, one_in=40),
    "crypt": _stately("Crypt", "hallway", 38, _CELLAR, rarity=0.6),
    "workshop": _plain("Workshop", "hallway", 24, (0, 0.8, 4), front=-0.8, rarity=0.6),
    "storeroom": _plain("Storeroom", "hallway", 16, (0, 0.5, 0.6), front=-0.5, rarity=0.5, one_in=14),
}
"""Every purpose by its key, which is its kind unless it is a named hallway. The earlier have first choice of rooms."""

BEDROOMS = ("master_bedroom", "bedroom", "guest_room")
TREASURE_ROOMS = ("trophy_room", "vault")
"""The kinds of room that are built for a treasure. It lies in the first that a house has."""
DECOY_PURPOSES = ("armoury", "picture gallery", "chapel", "storeroom", "wine cellar", "crypt", "library", "study")
"""The purposes of a room that is there to be mistaken for the treasure's."""
ONLY_ON_REQUEST = ("vault", "trophy_room", "master_bedroom", "kitchen", "generator_room", "barracks", "courtyard")
"""The purposes that a spare room is never given."""


def purpose_key(room: Room) -> str:
    """A room's key in `PURPOSES`, which is its kind unless it is a hallway whose name ends with a purpose's."""
    if room.kind != "hallway":
        return room.kind
    name = room.name.casefold()
    return next((key for key, each in PURPOSES.items() if each.name and name.endswith(key)), room.kind)
