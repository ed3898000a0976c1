"""Small seeded mansions, full of the exact joints where leaks hide.

Everything is drawn on the half-inch lattice, with 45° walls, T-joints and courtyards. Every third mansion is then
turned by an odd angle. They break the game's rules freely, but their rooms never cross.
"""

import cmath
import math
from functools import cache
from itertools import accumulate, count, pairwise
from random import Random

from mansion.model.items import Civilian, Fixture, Guard, Light, Opening, Room, Skills, Stairs
from mansion.model.mansion import Mansion
from mansion.model.routes import CircleRoute, KitchenRound, LineRoute, Post

WINGED = range(1000, 2000)
"""The seeds whose mansions have a west wing: a hall with islands in it, and a half-round tower."""
_LEVELS = ((0,), (0, 1), (-1, 0), (0, 1), (-1, 0, 1))
_ROOM_KINDS = ("bedroom", "guest_room", "kitchen", "hallway", "foyer", "courtyard")


@cache
def random_mansion(seed):
    """The mansion for a seed, which is the same on every run. The seeds of `WINGED` have islands and curved walls."""
    return _Builder(seed).mansion()


class _Builder:
    """Draws one mansion from a seed. Drawing in another order would change every mansion."""

    def __init__(self, seed):
        self.random = Random(seed)
        self.pick = self.random.choice
        self.angle = self.pick((7, 17.3, 30, 45, 61, 133.7, 201)) if seed % 3 == 2 else 0
        self.levels = _LEVELS[seed % len(_LEVELS)]
        self.ids = map(str, count())
        self.outlines = {level: [*self._outlines(), *(self._wing() if seed in WINGED else ())] for level in self.levels}
        self.opening_places = {level: [*self._opening_places(level)] for level in self.levels}

    def _half_inches(self, least, most):
        """A random multiple of half an inch, from `least` to `most`."""
        return self.random.randint(round(2 * least), round(2 * most)) / 2

    def _rotated(self, at):
        """A complex point turned by the mansion's angle, as the (x, y) that a record holds."""
        at *= cmath.rect(1, math.radians(self.angle))
        return round(at.real, 6), round(at.imag, 6)

    def _outlines(self):
        """Yield the outlines of columns of two rooms, each cut at its own heights, so that they meet in Ts."""
        for west, east in pairwise(accumulate((self._half_inches(2, 4) for _ in range(self.pick((2, 3)))), initial=0)):
            heights = accumulate((self._half_inches(2, 4) for _ in range(2)), initial=self.pick((0, 0, 0.5, 1)))
            for north, south in pairwise(heights):
                ring = [complex(west, north), complex(east, north), complex(east, south), complex(west, south)]
                first = self.random.randrange(4)
                yield from self._reshaped(ring[first:] + ring[:first])

    def _wing(self):
        """Yield the outlines of a hall, its tower, a round island, and a square one that may hold another."""
        yield [-8 + 0j, 0j, 8j, -8 + 8j]
        yield [-4 + cmath.rect(2, math.pi * (1 + step / 10)) for step in range(11)]
        sides = self.pick((8, 12, 16, 32))
        yield [-5.5 + 5.5j + cmath.rect(1.5, math.tau * step / sides) for step in range(sides)]
        corner = self.pick((-3 + 0j, -3 + 1j, -4 + 0.5j))
        yield [corner, corner + 3, corner + 3 + 3j, corner + 3j][:: self.pick((1, -1))]
        if (inset := self.pick((None, 0, 1j, 1 + 1j))) is not None:
            yield [corner + inset + at for at in (0, 1.5, 1.5 + 1.5j, 1.5j)]

    def _reshaped(self, ring):
        """Yield the rectangle, whole or with a corner cut off, and at times that corner as a room of its own."""
        corner, *rest = ring
        size = self.pick((1, 1.5))
        on, back = (corner + size * (end - corner) / abs(end - corner) for end in (rest[0], rest[-1]))
        shape = self.pick(("whole", "whole", "bevelled", "bevelled", "notched"))
        if shape == "whole":
            yield ring
            return
        cut = [back, on] if shape == "bevelled" else [back, on + back - corner, on]
        yield (cut + rest)[:: self.pick((1, -1))]
        if self.pick((True, False)):
            yield [*cut, corner]

    def _sides(self, level):
        return [side for ring in self.outlines[level] for side in pairwise([*ring, ring[0]])]

    def _opening_places(self, level):
        """Yield middles and widths. Some are flush with a corner or with each other, and some overhang or overlap."""
        for a, b in self._sides(level):
            width = self.pick((0.5, 1, 1, 1.5))
            spare, along = abs(b - a) - width, (b - a) / abs(b - a)
            if spare >= 0 and self.random.random() < 0.55:
                middle = a + along * (self.pick((0, spare, spare / 2, self._half_inches(0, spare))) + width / 2)
                yield middle, width
                if self.random.random() < 0.2:
                    yield middle + along * width, width
            elif a.real < 0 and spare < 0 and self.random.random() < 0.6 * abs(b - a):
                yield self.pick((a, (a + b) / 2, a + along * 0.1)), width

    def _point_in_a_room(self, level):
        ring = self.pick(self.outlines[level])
        xs, ys = [at.real for at in ring], [at.imag for at in ring]
        at = complex(self._half_inches(min(xs), max(xs) - 0.5), self._half_inches(min(ys), max(ys) - 0.5))
        return at + self.pick((0.5 + 0.5j, 0.25 + 0.25j))

    def _any_point(self, level):
        """A random point, which is often an awkward one: on a corner, a wall or an opening, or outdoors."""
        a, b = self.pick(self._sides(level))
        outside = complex(self._half_inches(-2, 11), self._half_inches(-2, 9))
        awkward = (a, (a + b) / 2, self.pick(self.opening_places[level])[0], outside)
        return self._rotated(self.pick((*awkward, *(self._point_in_a_room(level) for _ in range(3)))))

    def _item_keys(self, times):
        """A new id and a level for each of `times` items on every level."""
        return [{"id": next(self.ids), "level": level} for level in self.levels for _ in range(times)]

    def _rooms(self):
        rooms = [
            Room(
                id=next(self.ids),
                level=level,
                kind=self.pick(_ROOM_KINDS),
                outline=tuple(map(self._rotated, ring)),
                floor=self.pick((None, "dirt", "wood", "marble", "metal")),
                carpet=self.random.random() < 0.15,
            )
            for level in self.levels
            for ring in self.outlines[level]
        ]
        return self.random.sample(rooms, len(rooms))

    def _openings(self):
        for level in self.levels:
            for at, width in self.opening_places[level]:
                kind, is_open = self.pick(("door", "door", "arch", "window", "window")), self.pick((True, False))
                yield Opening(
                    id=next(self.ids), level=level, kind=kind, at=self._rotated(at), width=width, open=is_open
                )

    def _fixtures(self):
        for kind, times in (("furniture", 3), ("rug", 1), ("clock", 1), ("generator", 1)):
            for keys in self._item_keys(times):
                at = self._any_point(keys["level"])
                for _ in range(self.pick((1, 1, 2)) if kind == "furniture" else 1):
                    size = self._half_inches(0.5, 2), self._half_inches(0.5, 1)
                    angle = self.angle + self.pick((0, 0, 90, 45, 20))
                    yield Fixture(id=next(self.ids), level=keys["level"], kind=kind, at=at, size=size, angle=angle)

    def _route(self, kind, level):
        offset = self.pick((0, 0, 1, 7))
        if kind == "stationary":
            facing = self.angle + self.pick((0, 45, 90, 180, 225, 270, 100))
            return Post(at=self._any_point(level), facing=facing, sweep=self.pick((0, 90, 180)), offset=offset)
        if kind == "single_room":
            return CircleRoute(
                centre=self._rotated(self._point_in_a_room(level)), radius=self.pick((0.5, 1)), offset=offset
            )
        if kind == "kitchen_staff":
            return KitchenRound(at=self._rotated(self._point_in_a_room(level)), offset=offset)
        levels = [level, self.pick(self.levels), level][: self.pick((2, 2, 3))]
        return LineRoute(
            kind=kind, points=tuple((*self._rotated(self._point_in_a_room(on)), on) for on in levels), offset=offset
        )

    def _civilians(self):
        for route in self.random.sample(("single_room", "adjacent_rooms", "view_trophy", "kitchen_staff"), 3):
            level = self.pick(self.levels)
            kind = "servant" if route == "kitchen_staff" else self.pick(("guest", "noble_guest"))
            trait = self.pick((None, None, "drunkard"))
            yield Civilian(id=next(self.ids), level=level, kind=kind, trait=trait, route=self._route(route, level))

    def _guards(self):
        dealt = Skills(alertness=1, hearing=3, speed=3, conscientious=1, boredom_tolerance=1, weapon=1)
        for route in ("stationary", "stationary", self.pick(("back_and_forth", "circular"))):
            level = self.pick(self.levels)
            kind, skills = self.pick(("green", "professional", "experienced", "elite")), self.pick((None, None, dealt))
            yield Guard(id=next(self.ids), level=level, kind=kind, skills=skills, route=self._route(route, level))

    def mansion(self):
        kinds, lit = ("candle", "torch", "gas", "electric"), (True, True, True, True, False)
        return Mansion(
            moon=self.pick((None, 0, 45, 90, 135, 180, 270, 315, 200, 77)),
            rooms=tuple(self._rooms()),
            openings=tuple(self._openings()),
            stairs=tuple(
                Stairs(**keys, at=self._any_point(keys["level"]))
                for keys in self._item_keys(2)
                if keys["level"] + 1 in self.levels
            ),
            lights=tuple(
                Light(**keys, kind=self.pick(kinds), at=self._any_point(keys["level"]), lit=self.pick(lit))
                for keys in self._item_keys(4)
            ),
            fixtures=tuple(self._fixtures()),
            civilians=tuple(self._civilians()),
            guards=tuple(self._guards()),
        )
