"""The function that plays a game from orders."""

from collections import Counter
from collections.abc import Mapping
from contextlib import nullcontext
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from mansion.api.play_types import FrameEntry, GameEventEntry, PlacedEntry, PlayReport
from mansion.errors import MansionError
from mansion.export.headless import start_qt
from mansion.fields.conditions import require_range
from mansion.game.dice import MAX_SEED
from mansion.game.events import Event
from mansion.game.game import Game
from mansion.game.narration import Narrator
from mansion.game.orders_file import load_orders, orders_from_data
from mansion.game.playing import new_game, play_orders
from mansion.game.saved_game import SUFFIX, encode_and_verify_game, load_mansion_or_game
from mansion.game.start import require_one_treasure
from mansion.game.state import GameState
from mansion.game.world import World
from mansion.geometry.plane import pair
from mansion.model.mansion import Mansion
from mansion.plan.laps import Pose
from mansion.plan.plan import plan_of
from mansion.plan.tracks import require_few_poses
from mansion.progress import Progress, no_progress
from mansion.storage.atomic import write_all
from mansion.storage.files import AnyPath, errors_prefixed_with
from mansion.storage.format import SUFFIX as MANSION_SUFFIX


class Played(NamedTuple):
    """A game that has been played on, with those of its states and events that are to be reported."""

    world: World
    game: Game
    states: tuple[GameState, ...]
    events: tuple[Event, ...]
    inputs: tuple[Path, ...]
    """The files that no output may replace: those of its mansion and its orders, but not a saved game."""


def play(
    start: Mansion | AnyPath,
    orders: Mapping[str, Any] | AnyPath,
    *,
    seed: int | None = None,
    boredom: bool | None = None,
    output: AnyPath | None = None,
    players_view: AnyPath | None = None,
) -> PlayReport:
    """Play the turns that `orders` lists, in a mansion or from the path of a saved game, and save it as `output`.

    `orders` is the data of an orders file, or its path. By default a saved game keeps its `seed` and its `boredom`,
    and a new one has seed 0 and guards who grow bored. `players_view` is the path of a PNG picture of what the thieves
    know at the end, which loads Qt but needs no display.
    """
    played = play_from(start, orders, seed, boredom, no_progress)
    write_outputs(played, *(None if path is None else Path(path) for path in (output, players_view)))
    return play_report(played)


def play_from(
    start: Mansion | AnyPath,
    orders: Mapping[str, Any] | AnyPath,
    seed: int | None,
    boredom: bool | None,
    progress: Progress,
) -> Played:
    """Play as `play` does. A `MansionError` names the file that is at fault."""
    if seed is not None:
        require_range("seed", seed, -MAX_SEED, MAX_SEED)
    opened = start if isinstance(start, Mansion) else load_mansion_or_game(start)
    mansion, saved = (opened.mansion, opened) if isinstance(opened, Game) else (opened, None)
    seed = int(seed) if seed is not None else saved.seed if saved else 0
    boredom = bool(boredom) if boredom is not None else saved.boredom if saved else True
    world, reached = World(plan_of(mansion), boredom=boredom), saved.state if saved else None
    with nullcontext() if isinstance(start, Mansion) else errors_prefixed_with(start):
        require_one_treasure(world.plan)
    read = orders_from_data(dict(orders), reached) if isinstance(orders, Mapping) else load_orders(orders, reached)
    with nullcontext() if isinstance(orders, Mapping) else errors_prefixed_with(orders):
        require_few_poses(mansion, len(read.phases))
        before = saved._replace(seed=seed, boredom=boredom) if saved else new_game(world, read, seed)
        game = play_orders(world, before, read, progress)
    events = game.events[len(saved.events) if saved else 0 :]
    inputs = (Path(each) for each in (None if saved else start, orders) if isinstance(each, str | PathLike))
    return Played(world, game, game.states[before.state.phase :], events, tuple(inputs))


def write_outputs(played: Played, output: Path | None, players_view: Path | None) -> list[Path]:
    """Write the saved game and the players' view, or else neither. Returns the paths of those that were asked for."""
    files = []
    for path in filter(None, (output, players_view)):
        if path.exists() and any(map(path.samefile, played.inputs)):
            raise MansionError(f"{path}: the output would replace this file; give it another name")
    if output:
        if output.suffix.lower() == MANSION_SUFFIX:
            raise MansionError(f"{output}: a saved game is not a mansion; give it a name that ends in {SUFFIX}")
        if players_view and output.resolve() == players_view.resolve():
            raise MansionError(f"{output}: the game and the players’ view need different names")
        with errors_prefixed_with(f"{output}: not saved"):
            files.append((output, encode_and_verify_game(played.game)))
    if players_view:
        if players_view.suffix.lower() != ".png":
            raise MansionError(f"{players_view}: the players’ view is a picture; give it a name that ends in .png")
        files.append((players_view, _players_picture(played)))
    return write_all(files) if files else []


def _players_picture(played: Played) -> bytes:
    """A PNG of what the players' window would show of the level of the first thief who is still playing."""
    start_qt()
    from mansion.export.formats.writers import png_bytes
    from mansion.overlays.players_view import players_view
    from mansion.render.players import players_image

    state = played.game.state
    level = max(state.thieves, key=lambda thief: thief.is_playing).pose.level
    return png_bytes(players_image(players_view(played.world, state, level)))


def play_report(played: Played) -> PlayReport:
    """What was played, as plain data."""
    world, game = played.world, played.game
    narrator = Narrator(world.plan, game.state.thieves)
    return {
        "ending": game.state.ending,
        "seed": game.seed,
        "contacts": game.state.contacts,
        "frames": [_frame(world, state) for state in played.states],
        "events": [_event(narrator, event) for event in played.events],
    }


def _frame(world: World, state: GameState) -> FrameEntry:
    def placed(id: str, pose: Pose) -> PlacedEntry:
        return {"id": id, "at": [*pair(pose.at)], "level": pose.level, "facing": pose.facing}

    return {
        "phase": state.phase,
        "thieves": [
            {
                **placed(each.id, each.pose),
                "health": each.health,
                "has_treasure": each.has_treasure,
                "has_left": each.is_gone,
                "kit": dict(Counter(each.kit)),
            }
            for each in state.thieves
        ],
        "figures": [
            {**placed(each.id, each.pose), "status": "down" if each.is_down else each.status, "health": each.health}
            for each in state.figures
        ],
        "lights_out": [light.id for light in world.lights_out(state.put_out)] if state.put_out else [],
        "laid": [room.id for room in world.plan.mansion.rooms if room.id in state.laid],
    }


def _event(narrator: Narrator, event: Event) -> GameEventEntry:
    # A roll against a distraction is about a kind of thing, which has no id.
    is_id = event.about and not (event.roll and event.roll.key.kind in ("resist", "resume"))
    entry: GameEventEntry = {
        "phase": event.phase,
        "kind": event.kind,
        "who": event.who or None,
        "text": narrator.sentence(event),
        "about": event.about if is_id else None,
    }
    if roll := event.roll:
        entry |= {"roll": roll.key.kind, "dice": [*roll.faces], "needs": roll.needs, "hits": roll.hits}
    return entry
