"""What a game adds to a plan: thieves, bodies, markers, moss, noises, fireballs and plotted walks."""

from collections.abc import Iterable, Sequence
from itertools import groupby

import shapely
from shapely.geometry.base import BaseGeometry

from mansion.game.state import ThiefState
from mansion.geometry.plane import Box, from_xy, heading
from mansion.model.rules import Rules
from mansion.plan.laps import Pose
from mansion.plan.walking import Spot, Walk
from mansion.render import paths, people
from mansion.render.marks import Mark, Shape, Sprites, Text, sprite
from mansion.render.theme import ACCENT, DANGER, EMBER, FLAME, GOLD, INK, PAPER, SOFT_INK, faded

_MOSS = "#4f8f3a"
_INSIDE_WALLS = 0.16
_APART = 1.8 * people.RADIUS
_BAR = complex(0.72, 0.1)


def thief_places(thieves: Sequence[ThiefState], figures: Iterable[Pose]) -> dict[str, Spot]:
    """Where to draw each thief, by his id: where he stands or, if others would hide him there, just clear of them."""
    taken, found = [*figures], {}
    for thief in (each for each in thieves if not each.is_gone):
        at, level = thief.pose.spot
        near = [pose for pose in taken if pose.level == level and abs(pose.at - at) < _APART]
        if near:
            around = (
                pose.at + heading(pose.facing + turn) * _APART * 1.01 for pose in near for turn in range(0, 360, 30)
            )
            free = (each for each in around if all(abs(pose.at - each) >= _APART for pose in near))
            at = min(free, key=lambda each: round(abs(each - thief.pose.at), 3), default=at)
        found[thief.id] = Spot(at, level)
        taken.append(thief.pose._replace(at=at))
    return found


def thief_sprites(
    thieves: Sequence[ThiefState], level: int, full_health: float, figures: Iterable[Pose] = ()
) -> Sprites:
    """The thieves who are on a level, tagged T1 to T4 in their order, and drawn clear of those figures."""
    found: Sprites = {}
    places = thief_places(thieves, figures)
    for place, thief in enumerate(thieves, 1):
        if thief.pose.level == level and not thief.is_gone:
            badge, at = people.Badge(f"T{place}", INK, True), places[thief.id].at
            if thief.is_down:
                found[thief.id] = sprite(body_marks, badge, at=at)
            else:
                found[thief.id] = sprite(thief_marks, thief.pose.facing, badge, thief.has_treasure, at=at)
            if 0 < thief.health < full_health:
                found[thief.id, "health"] = sprite(health_bar, thief.health / full_health, at=at)
    return found


def thief_marks(facing: float, badge: people.Badge, has_treasure: bool) -> list[Mark]:
    """A thief at the origin: a figure in black, on a ring of gold once he has the treasure."""
    halo = [Shape(paths.circle(0, people.RADIUS + 0.17), GOLD, INK)] if has_treasure else []
    return [*halo, *people.figure_marks(0j, facing, badge)]


def body_marks(badge: people.Badge) -> list[Mark]:
    """Somebody who is down, at the origin: his tag on a pale disc that is crossed out."""
    arms = [(-way, way) for way in (heading(bearing) * people.RADIUS * 1.35 for bearing in (45, 135))]
    return [
        Shape(paths.polylines(arms), stroke=badge.colour, width=0.09),
        Shape(paths.circle(0, people.RADIUS * 0.78), PAPER, badge.colour, 0.04),
        Text(0j, badge.tag, people.RADIUS * 0.7, SOFT_INK, "bold", 0.5),
    ]


def unknown_marker(radius: float = people.RADIUS) -> list[Mark]:
    """The marker for somebody whom the thieves have not made out, at the origin."""
    disc = Shape(paths.circle(0, radius), SOFT_INK, PAPER, radius * 0.12)
    return [disc, Text(0j, "?", radius * 1.5, PAPER, "bold", 0.5)]


def health_bar(share: float) -> list[Mark]:
    """A bar beneath a figure at the origin, filled to the share of its health that is left."""
    corner = complex(-_BAR.real / 2, people.RADIUS + 0.1)
    whole, left = (Box.around((corner, corner + complex(_BAR.real * part, _BAR.imag))) for part in (1, share))
    return [Shape(paths.rectangle(whole), PAPER, INK), Shape(paths.rectangle(left), DANGER)]


def effect_sprites(rules: Rules, level: int, moss: Iterable[Spot], fireballs: Iterable[Spot]) -> Sprites:
    """The patches of moss and the bursts of fireballs on a level, each as large as its effect."""
    effects = (
        (_moss_patch, rules["play.items.moss_arrow.within"], moss),
        (_fireball, rules["play.fights.fireball.within"], fireballs),
    )
    return {
        (draw, spot): sprite(draw, radius, at=spot.at)
        for draw, radius, spots in effects
        for spot in spots
        if spot.level == level
    }


def _moss_patch(radius: float) -> list[Mark]:
    return [Shape(paths.circle(0, radius), faded(_MOSS, 0.3), _MOSS, 0.04, dashes=(0.1, 0.08))]


def _fireball(radius: float) -> list[Mark]:
    star = paths.polygon(heading(15 * tip) * radius * (0.62 if tip % 2 else 1) for tip in range(24))
    return [Shape(star, faded(FLAME, 0.6), EMBER, 0.05)]


def noise_marks(value: int) -> list[Mark]:
    """A noise at the origin, as rings round its value."""
    rings = (Shape(paths.circle(0, radius), stroke=faded(EMBER, 1.2 - radius), width=0.05) for radius in (0.4, 0.65))
    return [*rings, *people.text_plate(0j, str(value), EMBER)]


def laid_room(floor: BaseGeometry, tile_number: str) -> list[Mark]:
    """The outline of a room that is on the table, with its tile's number in the north-west corner."""
    outline = paths.outline(floor.buffer(-_INSIDE_WALLS, join_style="mitre"))
    corners = from_xy(shapely.get_coordinates(floor)).tolist()
    at = min(corners, key=lambda corner: corner.real + corner.imag, default=0j) + 0.55 + 0.42j
    plate = Shape(paths.rectangle(Box.around((at - 0.4 - 0.27j, at + 0.4 + 0.27j)), 0.08), ACCENT)
    return [
        Shape(outline, stroke=faded(ACCENT, 0.75), width=0.07),
        plate,
        Text(at, tile_number, 0.48, PAPER, "bold", 0.5),
    ]


def walk_lines(walk: Walk, level: int) -> list[list[complex]]:
    """The stretches of a walk that lie on one level."""
    return [[spot.at for spot in run] for own, run in groupby(walk, lambda spot: spot.level) if own == level]


def plotted_walk(walk: Walk, level: int) -> list[Mark]:
    """The walk that a thief has yet to make, as a dark line on a pale one."""
    line = paths.polylines(walk_lines(walk, level))
    return [Shape(line, stroke=faded(PAPER, 0.85), width=0.17), Shape(line, stroke=INK, width=0.07)]
