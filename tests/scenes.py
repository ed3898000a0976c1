"""Small staged games, in which a test says who stands where and how the dice fall."""

from dataclasses import replace

from mansion.game.game import Game
from mansion.game.knowledge import known
from mansion.game.narration import Narrator
from mansion.game.orders import Order
from mansion.game.overruling import overrule
from mansion.game.start import NewThief, start_game
from mansion.game.step import step
from mansion.game.world import World
from mansion.model.items import Civilian, Fixture, Guard, Light, Opening, Room
from mansion.model.mansion import Mansion
from mansion.model.routes import LineRoute, Post
from mansion.plan.laps import Pose
from mansion.plan.plan import plan_of
from mansion.plan.walking import Spot

NORTH, EAST, SOUTH, WEST = 0, 90, 180, 270


def room(id, west, east, level=0, **keys):
    return Room(id=id, kind="hallway", level=level, outline=((west, 0), (east, 0), (east, 6), (west, 6)), **keys)


HOUSE = Mansion(
    rooms=(room("hall", 0, 16), room("b", 16, 19), room("c", 19, 22), room("d", 22, 25), room("loft", 0, 4, 1)),
    openings=(
        *(Opening(id=id, kind="door", at=(x, 3)) for id, x in (("front", 0), ("ab", 16), ("bc", 19), ("cd", 22))),
        Opening(id="pane", kind="window", at=(12, 6)),
        Opening(id="dormer", kind="window", at=(2, 0), level=1),
    ),
    fixtures=(Fixture(id="gem", kind="treasure", at=(24, 1)),),
)
"""A dark hall 16 inches by 6 with a dirt floor and a loft, and a row of three rooms east of it behind shut doors."""


def at(x, y, level=0):
    return Spot(complex(x, y), level)


def thief(x, y, facing=EAST, id="t", level=0, **keys):
    """A professional: Speed 3, which is an inch a phase, Alertness 3, and 2 in the rest."""
    return NewThief(id, Pose(complex(x, y), level, facing), **keys)


def guard(x, y, facing=WEST, id="g", to=None):
    """A green guard: Weapon and Boredom Tolerance 1, and 2 in the rest. He stands, or walks `to` a point and back."""
    route = LineRoute(kind="back_and_forth", points=((x, y), to)) if to else Post(at=(x, y), facing=facing)
    return Guard(id=id, kind="green", route=route)


def civilian(x, y, facing=WEST, id="v", kind="guest", **keys):
    return Civilian(id=id, kind=kind, route=Post(at=(x, y), facing=facing), **keys)


def light(x, y, kind="torch", id="lamp", **keys):
    return Light(id=id, kind=kind, at=(x, y), **keys)


def fixture(kind, x, y, id=None, **keys):
    return Fixture(id=id or kind, kind=kind, at=(x, y), **keys)


def walk(*points, **keys):
    return Order(path=tuple(at(*each) for each in points), **keys)


def do(action, target=None):
    return Order(action=action, target=target)


class LoadedDice(dict):
    """The face that all dice show, by who rolls or else by the kind of roll. Any other die shows 1."""

    def faces(self, key, count):
        return (self.get(f"{key.who}_{key.kind}", self.get(key.kind, 1)),) * count


class Scene:
    """A game in the house, with some thieves and more items. An item takes the place of one with its id."""

    def __init__(self, *cast, rules=None, dice=None, boredom=False, **options):
        mansion = replace(HOUSE, house_rules=rules or {})
        for item in (each for each in cast if not isinstance(each, NewThief)):
            others = (each for each in getattr(mansion, item.LIST) if each.id != item.id)
            mansion = replace(mansion, **{item.LIST: (*others, item)})
        self.world, self.dice = World(plan_of(mansion), boredom=boredom), LoadedDice(dice or {})
        state, events = start_game(
            self.world, [each for each in cast if isinstance(each, NewThief)], self.dice, **options
        )
        self.game = Game(mansion, (state,), events)

    @property
    def state(self):
        return self.game.state

    @property
    def known(self):
        return known(self.world, self.state)

    def __getitem__(self, id):
        return next(each for each in (*self.state.thieves, *self.state.figures) if each.id == id)

    def play(self, phases=6, **orders):
        """Give the orders, and play that many phases or to the ending."""
        for _ in range(phases):
            if not self.state.ending:
                self._record(*step(self.world, self.state, orders, self.dice))
                orders = {}
        return self

    def overrule(self, *change):
        self._record(*overrule(self.world, self.state, *change))
        return self

    def _record(self, state, events):
        assert all(map(Narrator(self.world.plan, state.thieves).sentence, events))
        self.game = self.game.after(state, events)

    def events(self, kind, who=None):
        return [each for each in self.game.events if each.kind == kind and who in (None, each.who)]

    def when(self, kind, who=None):
        """The phase of each event of a kind."""
        return [each.phase for each in self.events(kind, who)]

    def rolls(self, kind, who=None):
        """The phase, the number of dice and the least face of each roll of a kind."""
        rolls = (each.roll for each in self.events("roll", who) if each.roll.key.kind == kind)
        return [(roll.key.phase, len(roll.faces), roll.needs) for roll in rolls]

    @property
    def failures(self):
        return [each.reason for each in self.events("failed")]
