"""The scene keeps its sprites stacked in the order of the drawing."""

from mansion.render import paths
from mansion.render.marks import Shape, sprite
from mansion.ui.canvas.scene import Scene


def dot(place):
    return [Shape(paths.circle(place, 1), "#000000")]


def depths(scene, places):
    scene.sync({"lights": {place: sprite(dot, place) for place in places}})
    return {round(item.path().boundingRect().center().x()): item.zValue() for item in scene.items()}


def test_a_sprite_that_comes_or_goes_leaves_the_depths_of_the_others_alone(qapp):
    scene = Scene(None)
    before, after = depths(scene, [1, 2, 3, 4]), depths(scene, [2, 9, 3, 4, 1_000])
    assert sorted(after, key=after.get) == [2, 9, 3, 4, 1_000]
    assert [after[place] for place in (2, 3, 4)] == [before[place] for place in (2, 3, 4)]


def test_the_order_holds_through_reversal_and_endless_insertion(qapp):
    scene = Scene(None)
    for places in ([1, 2, 3], [3, 2, 1], *([3, *range(count, 3, -1), 1] for count in range(4, 80))):
        found = depths(scene, places)
        assert sorted(found, key=found.get) == places
        assert len({*found.values()}) == len(places)
