"""Arranges one room: each wish of its recipe in turn takes the best position that is still free."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mansion.generate.furnishing.positions import Positions, RoomShape
from mansion.generate.furnishing.survey import FRONT_CLEARANCE, RoomSurvey, outline_of
from mansion.generate.furnishing.walkway import Walkway
from mansion.generate.furnishing.wishes import Placement, Recipe, Wish
from mansion.geometry.plane import (
    TOLERANCE,
    Box,
    Floats,
    Mask,
    Points,
    as_shape,
    bearing,
    dot,
    heading,
    pair,
    point,
    points,
    rotation,
)
from mansion.model.field_types import keyword
from mansion.model.furniture_sets import FurnitureSet, SetPiece
from mansion.model.furniture_styles import STYLES
from mansion.model.items import Fixture

_FULLEST = 0.3
"""The share of the floor under furniture at which a room takes nothing more but its first essential."""
_LARGEST_SET = 0.36
"""The share of the floor that the box round one set may take, if there is a smaller choice."""
_MOST_PIECES = 120
_SPACE_ALL_ROUND = 0.45
"""Inches kept free round a set that stands on the open floor."""
_TRIES = 6
"""How many of a set's best positions are tried for leaving a walkable way."""
_GENERATOR_SPACE = 1.1
"""The side of the square of floor that a generator is given."""
_CENTRE_RUGS = ((4.5, 3), (3, 2), (2, 1.5), (1.5, 1))
_RUNNERS = ((6, 0.8), (4, 0.8), (2.5, 0.8))
_ORNAMENTS = ("plant", "statue")
_FREE_STANDING: tuple[Placement, ...] = ("centre", "open_floor")


@dataclass(frozen=True, eq=False)
class Group:
    """A set where it stands in a room, or a rug by itself. Its fixtures have no ids of their own yet."""

    pieces: tuple[Fixture, ...]
    rug: Fixture | None = None
    is_essential: bool = False


class Arrangement:
    """The groups that a room would have if money were no object, the most important first."""

    def __init__(self, survey: RoomSurvey, recipe: Recipe, random: np.random.Generator) -> None:
        self.survey, self.recipe, self.shape = survey, recipe, RoomShape(survey)
        self.groups: list[Group] = []
        self.missing: list[str] = []
        """The styles of the essentials that found no place."""
        self._random = random
        self._walkway = Walkway(survey)
        self._furniture = survey.obstacles
        self._taken = shapely.union(survey.keep_clear, survey.obstacles)
        self._standing = [*survey.furniture]
        self._main_pieces = [*survey.furniture]
        self._wants_rug = recipe.rug != "none" and not (survey.has_rug or survey.room.carpet)
        self.generator = self._place_generator() if recipe.needs_generator and not survey.has_generator else None
        for wish in recipe.wishes:
            self._fulfil(wish)
        if self._wants_rug and not self.shape.inside.is_empty:
            self._lay_loose_rug()

    def _place_generator(self) -> Fixture | None:
        """A generator at a wall far from the doors, or else in the middle. Furniture then keeps away from it."""
        if self.shape.inside.is_empty:
            return None
        square = Box.about(0, _GENERATOR_SPACE / 2 - TOLERANCE).corners
        positions = self.shape.along_walls((_GENERATOR_SPACE, _GENERATOR_SPACE))
        centres, _, symmetry = positions.where(self._fits(positions.outlines(square), self._taken))
        from_doors = _nearest(centres, points(door.middle for door in self.survey.doors), 6)
        scores = 2 * symmetry + 0.35 * from_doors + self._random.random(len(centres))
        at = complex(centres[scores.argmax()]) if len(centres) else self.shape.middle
        self._taken = shapely.union(self._taken, as_shape(at).buffer(_GENERATOR_SPACE * 0.7, quad_segs=4))
        return Fixture(id="new", level=self.survey.room.level, kind="generator", at=pair(at))

    def _fulfil(self, wish: Wish) -> None:
        """Place what a wish asks for, less what the room has of it already."""
        area, styles = shapely.area(self.survey.floor), [choice.pieces[0].style for choice in wish.choices]
        present = Counter(keyword(piece.style) for piece in self._main_pieces)
        count = sum(present[style] for style in set(styles))
        choices = [each for each in wish.choices[:-1] if each.size[0] * each.size[1] <= _LARGEST_SET * area]
        choices.append(wish.choices[-1])
        while choices and count < wish.count(area):
            is_essential = wish.is_essential and not count
            if (is_essential or self._has_space_for(choices[0])) and self._place(choices[0], wish, is_essential):
                count += 1
            else:
                choices.pop(0)
        if wish.is_essential and not count:
            self.missing.append(styles[0])

    def _has_space_for(self, chosen: FurnitureSet) -> bool:
        sizes = [*(piece.size for piece in self._standing), *(piece.size for piece in chosen.pieces)]
        covered = sum(width * depth for width, depth in sizes)
        return len(sizes) <= _MOST_PIECES and bool(covered <= _FULLEST * shapely.area(self.survey.floor))

    def _place(self, chosen: FurnitureSet, wish: Wish, is_essential: bool) -> bool:
        """Put a set in the best position that breaks no rule, and say whether there was one."""
        if self.shape.inside.is_empty:
            return False
        placement = wish.placement
        if placement in _FREE_STANDING:
            return self._place_among(self.shape.on_open_floor, chosen, placement, is_essential)
        if placement == "across_corner":
            if self._place_among(self.shape.across_corners(chosen.size), chosen, placement, is_essential):
                return True
            placement = "corner"
        return self._place_among(self.shape.along_walls(chosen.size), chosen, placement, is_essential)

    def _place_among(self, positions: Positions, chosen: FurnitureSet, placement: Placement, essential: bool) -> bool:
        box = Box.around((-point(chosen.size) / 2, point(chosen.size) / 2))
        body, access = box.grown(-TOLERANCE).corners, _access_to(chosen, box, placement)
        positions = positions.where(self._fits(positions.outlines(body), self._taken))
        if access is not None:
            positions = positions.where(self._fits(positions.outlines(access), self._furniture))
        for piece in chosen.pieces:
            if STYLES[piece.style].is_tall:
                positions = positions.where(~_meet(self.survey.before_windows, positions.outlines(piece.corners)))
        if chosen.pieces[0].style in _ORNAMENTS and placement == "corner":
            positions = positions.where(self._is_uncrowded(positions, chosen))
        if chosen.pieces[0].style == "bed":
            positions = positions.where(self._is_square_to_other_beds(positions))
        if not len(positions.centres):
            return False
        outlines = positions.outlines(body)
        for index in np.argsort(-self._scores(positions, outlines, chosen, placement))[:_TRIES].tolist():
            one = positions.where(np.arange(len(outlines)) == index)
            front = None if access is None else one.outlines(access)[0]
            if self._walkway.try_to_block(outlines[index], front):
                spacing = 0.45 if chosen.pieces[0].style == "bed" else 0.04 if placement == "row" else 0.2
                claimed = [one.outlines(box.grown(spacing).corners)[0], front]
                self._add(chosen, one, claimed, essential)
                return True
        return False

    def _fits(self, outlines: Any, avoiding: BaseGeometry) -> Mask:
        fits: Mask = shapely.contains(self.shape.inside, outlines)
        fits[fits] = ~_meet(avoiding, outlines[fits])
        return fits

    def _is_uncrowded(self, positions: Positions, chosen: FurnitureSet) -> Mask:
        """Which positions suit an ornament: in a corner or with space round it, and not beside another ornament."""
        ornaments = points(point(piece.at) for piece in self._standing if piece.style in _ORNAMENTS)
        in_corner = _nearest(positions.centres, self.shape.corners, 5) < chosen.size[0]
        surroundings = positions.outlines(Box.about(0, chosen.size[0] / 2 + 0.5).corners)
        is_apart = _nearest(positions.centres, ornaments, 5) > 1.6
        juts_out = _nearest(positions.centres, self.survey.inner_corners, 5) < chosen.size[0] + 0.1
        return np.asarray(is_apart & (in_corner | ~(juts_out | _meet(self._furniture, surroundings))))

    def _is_square_to_other_beds(self, positions: Positions) -> Mask:
        """Which positions are about parallel or square to the first bed. In a round room, beds may fan out."""
        first = next((piece for piece in self._standing if piece.style == "bed"), None)
        if not first or not len(self.shape.corners):
            return np.ones(len(positions.turns), dtype=bool)
        return np.asarray(((positions.turns / heading(first.angle)) ** 4).real > 0.5)

    def _scores(self, positions: Positions, outlines: Any, chosen: FurnitureSet, placement: Placement) -> Floats:
        """How well each position suits the set, with some chance mixed in so that seeds differ."""
        centres, turns, symmetry = positions
        chance = self._random.random(len(centres))
        from_others = _nearest(centres, points(point(piece.at) for piece in self._standing), 4)
        if placement == "centre":
            return 0.6 * symmetry - np.abs(centres - self.shape.middle) + 0.05 * chance
        if placement == "open_floor":
            from_walls = shapely.distance(self.shape.inside.boundary, outlines)
            return np.asarray(from_others + np.minimum(from_walls, 1.5) + 0.3 * (symmetry + chance))
        style = chosen.pieces[0].style
        from_doors = _nearest(centres, points(door.middle for door in self.survey.doors), 6)
        backs = centres - turns * 0.5j * chosen.size[1]
        from_corners = _nearest(backs, self.shape.corners, 5) - chosen.size[0] / 2
        under_window = _meet(self.survey.before_windows, outlines)
        scores = chance - 0.6 * ((from_corners > 0.02) & (from_corners < 0.4))
        scores -= 1.2 * (_nearest(backs, self.survey.inner_corners, 9) < chosen.size[0] / 2 + 0.3)
        scores -= 3 * (style == "fireplace") * (from_corners < 0.3)
        # Favouring one side of the room makes seeds differ by more than a few inches along the same wall.
        scores += 0.6 * dot(turns, rotation(self._random.uniform(0, 360)))
        if placement == "window":
            from_windows = _nearest(backs, points(window.middle for window in self.survey.windows), 1.5)
            scores += symmetry - 2 * from_windows + 0.2 * from_others
        elif placement in ("corner", "across_corner"):
            scores += 0.4 * from_others - 2.5 * np.minimum(from_corners, 1) - 0.5 * under_window
        elif placement == "row" and (row := [each for each in self._standing if each.style == style]):
            last = row[-1]
            in_line = dot(turns * -1j, heading(last.angle)) > 0.9
            scores = 0.1 * chance + 2 * in_line - _nearest(centres, points([point(last.at)]), 4)
            scores -= np.minimum(from_corners, 1) * ~in_line
        elif placement == "row":
            scores += 0.3 * from_doors - 2 * np.minimum(from_corners, 1) + 0.4 * _wall_left(positions)
        elif placement == "far_wall":
            scores += chance + 1.6 * symmetry + 0.35 * from_doors - 1.4 * under_window
        else:
            scores += 1.5 * symmetry + 0.5 * from_others - 1.5 * under_window
        return np.asarray(scores)

    def _add(
        self, chosen: FurnitureSet, position: Positions, claimed: list[BaseGeometry | None], essential: bool
    ) -> None:
        pieces = tuple(self._fixture(piece, position) for piece in chosen.pieces)
        rug = None
        if self._wants_rug and chosen.rug and self._rug_fits(position.outlines(chosen.rug.corners))[0]:
            rug, self._wants_rug = self._fixture(chosen.rug, position), False
            claimed = [*claimed, outline_of(rug)]
        self.groups.append(Group(pieces, rug, essential))
        self._standing += pieces
        self._main_pieces.append(pieces[0])
        self._furniture = shapely.union_all([self._furniture, *map(outline_of, pieces)])
        self._taken = shapely.union_all([self._taken, *claimed])

    def _fixture(self, piece: SetPiece, position: Positions) -> Fixture:
        angle = bearing(complex(position.turns[0]) * -1j)
        return piece.as_fixture("new", complex(position.centres[0]), angle, self.survey.room.level)

    def _rug_fits(self, outlines: Any) -> Mask:
        return self._fits(outlines, shapely.union(self.survey.no_rugs, self._furniture))

    def _lay_loose_rug(self) -> None:
        """Lay the largest rug that has bare floor all round it near the middle of the room."""
        is_runner, positions = self.recipe.rug == "runner", self.shape.on_open_floor
        positions = positions.where(np.abs(positions.centres - self.shape.middle) < (6 if is_runner else 0.55))
        for size in _RUNNERS if is_runner else _CENTRE_RUGS:
            if size[0] * size[1] > 0.25 * shapely.area(self.survey.floor):
                continue
            rug = SetPiece("", (0, 0), 0, size)
            free = positions.where(
                self._rug_fits(positions.outlines(Box.around(rug.corners).grown(0.02 if is_runner else 0.12).corners))
            )
            if len(free.centres):
                from_walls = shapely.distance(self.shape.inside.boundary, free.outlines(rug.corners))
                scores = free.symmetry + 4 * is_runner * from_walls - np.abs(free.centres - self.shape.middle)
                self.groups.append(Group((), self._fixture(rug, free.where(scores == scores.max()))))
                return


def _access_to(chosen: FurnitureSet, box: Box, placement: Placement) -> Points | None:
    """The corners of the floor that a set needs free in order to be used, or None if it is only looked at."""
    if placement in _FREE_STANDING:
        return box.grown(_SPACE_ALL_ROUND).corners
    if chosen.pieces[0].style in ("plant", "barrel", "crate"):
        return None
    return Box(box.west + 0.05, box.south, box.east - 0.05, box.south + FRONT_CLEARANCE).corners


def _meet(shape: BaseGeometry, outlines: Any) -> Mask:
    """Which of an array of outlines touch a shape."""
    shapely.prepare(shape)
    return np.asarray(shapely.intersects(shape, outlines))


def _nearest(spots: Points, others: Points, at_most: float) -> Floats:
    """The inches from each spot to the nearest of some others, up to a limit."""
    return np.asarray(np.abs(spots[:, None] - others).min(axis=1, initial=at_most))


def _wall_left(positions: Positions) -> Floats:
    """For each position, about how many inches of free wall face the same way, so that a row starts on a long one."""
    return np.asarray(np.minimum((np.abs(positions.turns[:, None] - positions.turns) < 0.01).sum(axis=1) / 4, 8))
