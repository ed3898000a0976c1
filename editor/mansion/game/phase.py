"""The phase that is being played: the working copy that the rules change, and the events so far."""

from collections.abc import Iterable, Iterator

from mansion.game.dice import SIDES, Dice, Roll, RollKey, RollKind, Term
from mansion.game.events import Event, EventKind
from mansion.game.state import FigureState, GameState, ThiefState
from mansion.game.surroundings import Surroundings
from mansion.game.world import World
from mansion.plan.walking import Spot


class Phase:
    """One phase while it is played. It lives only inside a call of `step`, or of one of the Owner's overrulings.

    The figures and the thieves are in `figures` and `thieves`, by id, and all else is in `state`.
    """

    def __init__(self, world: World, before: GameState, number: int, dice: Dice) -> None:
        self.world, self.rules, self.before, self.number, self._dice = world, world.rules, before, number, dice
        self.state = GameState(number, *before[1:])
        self.figures = {each.id: each for each in before.figures}
        self.thieves = {each.id: each for each in before.thieves}
        self.events: list[Event] = []
        self.whistlers: list[str] = []
        """The ids of the guards who have whistled in this phase."""
        self.busy: set[str] = set()
        """The ids of the figures who spend this phase on a parting blow, and so neither move nor engage."""
        self._figures_before = self.figures.copy()
        self._rolls_made: set[RollKey] = set()

    def result(self) -> tuple[GameState, tuple[Event, ...]]:
        """The frozen state as it now stands, and all that has happened."""
        state = GameState(self.number, tuple(self.thieves.values()), tuple(self.figures.values()), *self.state[3:])
        return state, tuple(self.events)

    @property
    def surroundings(self) -> Surroundings:
        """What can be seen and heard, with the doors and the lights as they stand now."""
        return self.world.surroundings(self.state)

    def put_figure(self, figure: FigureState) -> None:
        self.figures[figure.id] = figure

    def put_thief(self, thief: ThiefState) -> None:
        self.thieves[thief.id] = thief

    def standing(self, ids: Iterable[str]) -> Iterator[FigureState]:
        """Those of the figures who are not down, each as he is when his turn comes."""
        return (figure for id in ids if (figure := self.figures[id]).health > 0)

    def playing_thieves(self) -> list[ThiefState]:
        return [thief for thief in self.thieves.values() if thief.is_playing]

    def has_moved(self, figure: FigureState) -> bool:
        """Whether a figure stands elsewhere than when the phase began."""
        return figure.pose[:2] != self._figures_before[figure.id].pose[:2]

    def is_on_stairs(self, figure: FigureState) -> bool:
        """Whether a figure is part of the way along a flight, where a new errand would start him at its end again."""
        errand = figure.errand
        walking = bool(errand and errand.phases and errand.stage in ("going", "following"))
        return walking and not self.has_moved(figure) and not figure.foe and figure.id not in self.busy

    def log(self, kind: EventKind, who: str = "", about: str = "", spot: Spot | None = None, detail: str = "") -> None:
        """Add an event of this phase."""
        self.events.append(Event(self.number, kind, who, about, spot, detail))

    def roll(
        self,
        kind: RollKind,
        who: str,
        about: str,
        count: int,
        needs: int,
        *,
        hits: int = 1,
        terms: tuple[tuple[Term, int], ...] = (),
    ) -> int:
        """Roll `count` dice, and return how many reach `needs`. A roll that cannot give `hits` of them is not made."""
        if needs > SIDES or count < hits:
            return 0
        key = RollKey(self.number, kind, who, about)
        while key in self._rolls_made:
            key = key._replace(repeat=key.repeat + 1)
        self._rolls_made.add(key)
        made = Roll(key, needs, self._dice.faces(key, count), hits, terms)
        self.events.append(Event(self.number, "roll", who, about, roll=made))
        return made.successes
