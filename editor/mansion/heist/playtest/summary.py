"""What is kept of one playtest game: little enough to send between processes by the thousand."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from mansion.game.events import Event
from mansion.game.game import Game
from mansion.game.orders import Order
from mansion.game.start import NewThief
from mansion.game.state import Ending
from mansion.game.world import World
from mansion.heist.playtest.games import PlayedGame
from mansion.model.rules import turn_of
from mansion.plan.walking import Spot

TrickKind = Literal["snuff", "water_arrow", "stop_generator", "blackjack"]
_TRICK_KINDS: dict[str, TrickKind] = {kind: kind for kind in ("snuff", "water_arrow", "stop_generator", "blackjack")}


class Trick(NamedTuple):
    """Something that the thief did, and the id of the light, generator or figure that he did it to."""

    kind: TrickKind
    target: str


class Incident(NamedTuple):
    """When and where something befell the thief, and the id of the figure who did it."""

    phase: int
    spot: Spot
    by: str


class GameSummary(NamedTuple):
    """How one game went. `PlaytestGames.play` with its seed gives the whole of it again."""

    seed: int
    ending: Ending
    turns: int
    path: tuple[Spot, ...]
    """Where he stood in each phase, without repeats."""
    way_in: str
    """The id of the opening by which he came in for the treasure, or came in last, or "" if he never did."""
    tricks: frozenset[Trick]
    took_treasure: bool
    noticed: Incident | None
    """The first time that he was seen or heard."""
    down: Incident | None
    """Where he went down, and who struck the last blow."""
    noticed_by: frozenset[str]
    """The ids of all the figures who saw or heard him."""
    shown_by: frozenset[str]
    """The ids of the lights, and the moonlit windows, that were the brightest on him when he was seen."""
    wounds: dict[str, int]
    """The wounds that each figure dealt him, by id."""
    thief: NewThief
    orders: dict[int, Order]
    """Each of his orders, by the phase in which it began."""

    @property
    def escaped(self) -> bool:
        """Whether he got away with the treasure, noticed or not."""
        return self.ending in ("unnoticed", "away")


def summarize(world: World, played: PlayedGame) -> GameSummary:
    """The summary of a game that was played in that world."""
    game, id = played.game, played.thief.id
    assert game.state.ending
    path = tuple(spot for spot, _ in groupby(state.thieves[0].pose.spot for state in game.states))
    hits = [each for each in game.events if each.roll and each.about == id and each.roll.succeeded]
    blows = [each for each in hits if each.roll and each.roll.key.kind in ("blow", "fireball")]
    notices = [each for each in hits if each.roll and each.roll.key.kind in ("sight", "hearing")]
    wounds = Counter[str]()
    for blow in blows:
        wounds[blow.who] += blow.roll.successes if blow.roll else 0
    first = next((each for each in game.events if each.kind == "noticed"), None)
    acts = (each for each in game.events if each.kind == "acts")
    return GameSummary(
        seed=game.seed,
        ending=game.state.ending,
        turns=turn_of(game.state.phase),
        path=path,
        way_in=_way_in(world, game),
        tricks=frozenset(Trick(_TRICK_KINDS[act.detail], act.about) for act in acts if act.detail in _TRICK_KINDS),
        took_treasure=any(state.thieves[0].has_treasure for state in game.states),
        noticed=_incident(game, first) if first else None,
        down=_incident(game, blows[-1]) if game.state.ending == "caught" and blows else None,
        noticed_by=frozenset(each.who for each in (*notices, *([first] if first else []))),
        shown_by=frozenset(_lights_showing(world, game, notices)),
        wounds=dict(wounds),
        thief=played.thief,
        orders=played.orders,
    )


def _incident(game: Game, event: Event) -> Incident:
    return Incident(event.phase, game.states[event.phase].thieves[0].pose.spot, event.who)


def _way_in(world: World, game: Game) -> str:
    """The outer opening that is nearest his last step from the grounds into a room, before he had the treasure."""
    spots = [thief.pose.spot for thief in (state.thieves[0] for state in game.states) if not thief.has_treasure]
    for inside, outside in pairwise(reversed(spots)):
        if world.room_at(inside) and not world.room_at(outside):
            gaps = [gap for gap in world.plan.storey(inside.level).gaps.values() if len(gap.wall.rooms) == 1]
            middle = (outside.at + inside.at) / 2
            return min(gaps, key=lambda gap: abs(gap.middle - middle)).opening.id if gaps else ""
    return ""


def _lights_showing(world: World, game: Game, notices: list[Event]) -> Iterator[str]:
    sightings = (each for each in notices if each.roll and dict(each.roll.terms).get("light"))
    states = (game.states[each.phase] for each in sightings)
    for surroundings, spot in {(world.surroundings(state), state.thieves[0].pose.spot) for state in states}:
        if id := surroundings.brightest_light_on(spot):
            yield id
