"""The layers on screen, and the graphics items that show one sprite."""

from dataclasses import dataclass, field
from functools import reduce

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import (
    QGraphicsItem,
    QGraphicsPathItem,
)

from mansion.render.level import LAYER_ORDER
from mansion.render.marks import Mark, Shape, Sprite
from mansion.render.theme import Theme
from mansion.ui.canvas.graphics_items import graphics_item

FRONT_LAYERS = ("cones", "heist", "route_detail", "selection", "handles", "figures", "ghost", "tool")
"""The layers that change with the moment or the pointer. Figures lie over handles, so that their tags can be read."""
LAYERS = (*(name for name in LAYER_ORDER if name not in FRONT_LAYERS), *FRONT_LAYERS)
"""The layers on screen, from the bottom up."""
_OPACITY = {"ghost": 0.65}


@dataclass(eq=False)
class SpriteItems:
    """A sprite, and the graphics items that show it."""

    layer: str
    sprite: Sprite | None = None
    """What should be shown, which is None once it has left its layer."""
    drawn: Sprite | None = None
    """What the items show."""
    at: complex = 0
    """Where the items have been put."""
    items: list[QGraphicsItem] = field(default_factory=list)
    depth: float | None = None
    """Its place in the stacking order of its layer, between 0 and 1."""
    box: QRectF = field(default_factory=QRectF)
    """The box round the items, from the sprite's own origin. It is kept only in the backdrop."""
    style: object = None
    """The `_style_of` the marks that the items show."""

    @property
    def z_value(self) -> float:
        return LAYERS.index(self.layer) + (self.depth or 0)

    @property
    def area(self) -> QRectF:
        """The part of the backdrop that the items cover."""
        return self.box.translated(self.at.real, self.at.imag)

    @property
    def can_shift(self) -> bool:
        """Whether the sprite differs from what is shown only in its place."""
        new, old = self.sprite, self.drawn
        return bool(new and old and new.draw == old.draw and new.inputs == old.inputs)

    def place_items(self) -> None:
        """Put the items where the sprite is, and note that they are up to date."""
        self.drawn, self.at = self.sprite, self.sprite.at if self.sprite else 0
        for item in self.items:
            item.setPos(self.at.real, self.at.imag)

    def redraw(self, theme: Theme) -> None:
        """Bring the items up to date. A lone shape whose path alone differs, such as a cone, keeps its item."""
        marks = self.sprite.draw(*self.sprite.inputs) if self.sprite else []
        style, self.style = self.style, _style_of(marks)
        match self.items, marks:
            case [QGraphicsPathItem() as item], [Shape() as shape] if self.drawn and style == self.style:
                item.setPath(shape.path)
            case _:
                self.items, z_value = [graphics_item(mark, theme) for mark in marks], self.z_value
                for each in self.items:
                    each.setZValue(z_value)
                    if self.layer in _OPACITY:
                        each.setOpacity(_OPACITY[self.layer])
        if self.layer not in FRONT_LAYERS:
            boxes = (each.transform().mapRect(each.boundingRect()) for each in self.items)
            self.box = reduce(QRectF.united, boxes, QRectF())
        self.place_items()


def _style_of(marks: list[Mark]) -> object:
    """All that there is to a lone shape besides its path, or None for any other marks."""
    match marks:
        case [Shape(_, fill, stroke, width, dashes, square)]:
            return fill, stroke, width, dashes, square
    return None
