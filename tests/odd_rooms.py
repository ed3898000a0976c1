"""Seeded rooms of odd shapes at odd angles, with doors and windows, for the furnisher."""

import cmath
import math
from random import Random

from mansion.generate.furnishing.hallway_recipes import HALLWAY_RECIPES
from mansion.generate.furnishing.recipes import RECIPES
from mansion.geometry.plane import pair, rotation
from mansion.model.items import Fixture, Opening, Room, Stairs

PURPOSES = [*RECIPES]
SHAPES = ["box", "ell", "round", "bay", "wedge", "octagon", "tee", "slant"]


def outline(shape, w, h):
    if shape in ("round", "octagon"):
        sides = 8 if shape == "octagon" else 16
        return [complex(w, h) / 2 + cmath.rect((w + h) / 3.7, math.tau * (n + 0.5) / sides) for n in range(sides)]
    shares = {
        "box": [(0, 0), (1, 0), (1, 1), (0, 1)],
        "ell": [(0, 0), (1.1, 0), (1.1, 0.6), (0.6, 0.6), (0.6, 1.15), (0, 1.15)],
        "bay": [(0, 0), (1, 0), (1, 0.9), (0.85, 0.9), (0.68, 1.15), (0.32, 1.15), (0.15, 0.9), (0, 0.9)],
        "wedge": [(0.25, 0), (0.8, 0), (1.15, 1), (-0.1, 1)],
        "tee": [(0, 0), (1.1, 0), (1.1, 0.7), (0.8, 0.7), (0.8, 1.15), (0.3, 1.15), (0.3, 0.7), (0, 0.7)],
        "slant": [(0, 0), (0.7, 0), (1.05, 0.4), (0.95, 1), (0.1, 1.1)],
    }[shape]
    return [complex(x * w, y * h) for x, y in shares]


def odd_room(purpose, seed, centre=0j):
    """The room, its openings, and the stairs, generator or treasure that its kind calls for."""
    random = Random(f"{purpose}{seed}")
    scale = {"toilet": 0.55, "bathroom": 0.7, "vault": 0.75, "generator_room": 0.75, "ballroom": 1.25}.get(purpose, 1)
    w, h = random.uniform(4.5, 8.5) * scale, random.uniform(4.5, 7) * scale
    shape = random.choice(SHAPES)
    if purpose == "corridor":
        w, h, shape = 10, random.choice([2, 2.5, 3]), "box"
    angle = random.choice([0, 0, random.uniform(0, 360)])
    corners = [centre + (at - complex(w, h) / 2) * rotation(angle) for at in outline(shape, w, h)]
    corners = corners[:: random.choice([1, -1])]
    id = f"{purpose}{seed}"
    kind, name = ("hallway", purpose.title()) if purpose in HALLWAY_RECIPES else (purpose, "")
    floor = None if purpose == "courtyard" else "wood"
    items = [Room(id=id, kind=kind, name=name, outline=[*map(pair, corners)], floor=floor)]
    sides = [side for side in zip(corners, [*corners[1:], corners[0]], strict=True) if abs(side[1] - side[0]) > 1.05]
    random.shuffle(sides)
    kinds = ["door", *random.choice([["window"], ["window", "window"], ["window", "door"], ["arch", "window"]])]
    for number, (opening, (start, end)) in enumerate(zip(kinds, sides, strict=False)):
        margin = min(0.5, 0.8 / abs(end - start))
        at = pair(start + (end - start) * random.choice([0.5, random.uniform(margin, 1 - margin)]))
        items.append(Opening(id=f"{id}-{number}", kind=opening, at=at, flip_swing=random.random() < 0.5))
    if purpose == "stairway":
        items.append(Stairs(id=f"{id}-stairs", at=pair(centre), angle=angle))
    if special := {"generator_room": "generator", "trophy_room": "treasure", "vault": "treasure"}.get(purpose):
        items.append(Fixture(id=f"{id}-{special}", kind=special, at=pair(centre)))
    return items
