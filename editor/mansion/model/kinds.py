"""The kinds of room, floor, opening, light and figure, as the file format spells them."""

from typing import Literal

RoomKind = Literal[
    "master_bedroom",
    "bedroom",
    "guest_room",
    "trophy_room",
    "vault",
    "foyer",
    "hallway",
    "corridor",
    "stairway",
    "kitchen",
    "toilet",
    "bathroom",
    "barracks",
    "generator_room",
    "courtyard",
]
Floor = Literal["dirt", "wood", "marble", "metal"]
OpeningKind = Literal["door", "arch", "window"]
LightKind = Literal["candle", "torch", "gas", "electric"]
CivilianKind = Literal["guest", "servant", "noble_guest"]
Trait = Literal["obese", "veteran", "drunkard", "soldier", "mage"]
Grade = Literal["green", "professional", "experienced", "elite"]
LineKind = Literal["adjacent_rooms", "view_trophy", "back_and_forth", "circular"]
