"""Whether the states and the events that a file holds fit its mansion, so that the game can be told and played on."""

from collections.abc import Collection, Iterable, Iterator

from mansion.errors import MansionError
from mansion.game.boredom import GUARD_DISTRACTIONS
from mansion.game.distractions import FIXED_DISTRACTIONS
from mansion.game.events import Event
from mansion.game.game import Game
from mansion.game.narration import Narrator
from mansion.game.orders import plot_of
from mansion.game.start import check_party
from mansion.game.state import CIVILIAN_STATUSES, GUARD_STATUSES, FigureState, GameState, ThiefState
from mansion.game.targets import check_target, kind_of
from mansion.game.thieves import check_kit, check_skills
from mansion.game.world import World
from mansion.model.validation import quote_value
from mansion.storage.files import errors_prefixed_with

_DISTRACTIONS = {"", *(each.kind for each in (*FIXED_DISTRACTIONS, *GUARD_DISTRACTIONS.values()))}


def check_game(world: World, game: Game) -> None:
    """Raise `MansionError`, naming the phase and the cause, unless all of a game fits its mansion."""
    start = game.states[0]
    check_party(world, [thief.id for thief in start.thieves])
    if [figure.id for figure in start.figures] != [*world.profiles]:
        require_ids("figures", (figure.id for figure in start.figures), world.profiles, "figure")
        raise MansionError('"figures" must list each of the mansion’s civilians and guards once, in its order')
    checks = _StateChecks(world, start)
    for phase, state in enumerate(game.states):
        with errors_prefixed_with(f"phase {phase}"):
            if state.phase != phase:
                raise MansionError(f'"phase" is {state.phase}, so a phase is missing or out of order')
            checks.check(state)
    _check_events(world, game)
    _check_orders(world, game)


def require_ids(key: str, ids: Iterable[str], known: Collection[str], noun: str) -> None:
    """Raise `MansionError` if an id under a key is not among the known ones."""
    if unknown := [id for id in ids if id not in known]:
        raise MansionError(f'"{key}" holds {quote_value(min(unknown))}, and the game has no such {noun}')


class _StateChecks:
    """Checks the states of one game, and each thief and figure only when he has changed."""

    def __init__(self, world: World, start: GameState) -> None:
        self._world, self._thieves = world, {thief.id for thief in start.thieves}
        self._rooms = {room.id for room in world.plan.mansion.rooms}
        self._doors = {each.id for each in world.plan.mansion.openings if kind_of(world, each.id) == "door"}
        self._checked: dict[str, ThiefState | FigureState] = {}

    def check(self, state: GameState) -> None:
        world = self._world
        for keys, known, noun in (
            (("put_out", "believed_out"), world.switches, "light or generator"),
            (("doors_moved",), self._doors, "door"),
            (("laid", "explored"), self._rooms, "room"),
            (("on_table", "identified", "veterans_fired"), world.profiles, "figure"),
        ):
            for key in keys:
                require_ids(key, getattr(state, key), known, noun)
        require_ids("heard", (each.id for each in state.heard), world.profiles, "figure")
        if not state.treasure:
            raise MansionError('"treasure" must say where the treasure is')
        for each in self._changed(state):
            with errors_prefixed_with(f'{"thief" if isinstance(each, ThiefState) else "figure"} "{each.id}"'):
                self._check_thief(each) if isinstance(each, ThiefState) else self._check_figure(each)

    def _changed(self, state: GameState) -> Iterator[ThiefState | FigureState]:
        people: tuple[ThiefState | FigureState, ...] = (*state.thieves, *state.figures)
        for each in people:
            if self._checked.get(each.id) is not each:
                self._checked[each.id] = each
                yield each

    def _check_thief(self, thief: ThiefState) -> None:
        world = self._world
        check_skills(world.rules, thief.grade, thief.skills)
        check_kit(world.rules, thief.kit)
        require_ids("body", filter(None, [thief.body]), world.profiles, "figure")
        if plot := thief.plot:
            check_target(world, plot.action, plot.target)
            require_ids("climbs", (climb.id for climb in plot.climbs), world.plan.items, "furniture or window")

    def _check_figure(self, figure: FigureState) -> None:
        profiles = self._world.profiles
        if figure.status not in (GUARD_STATUSES if profiles[figure.id].is_guard else CIVILIAN_STATUSES):
            raise MansionError(f'he cannot have the status "{figure.status}"')
        require_ids("foe", filter(None, [figure.foe]), self._thieves, "thief")
        require_ids("distraction", [figure.distraction], _DISTRACTIONS, "distraction")
        if figure.errand and figure.errand.stage == "following":
            require_ids("leader", [figure.errand.leader], profiles, "figure")


def _check_orders(world: World, game: Game) -> None:
    state = game.state
    waiting = {thief.id for thief in state.thieves if state.may_plot(thief)}
    for entry, (id, order) in enumerate(game.orders, 1):
        with errors_prefixed_with(f'entry {entry} of "orders"'):
            require_ids("thief", [id], waiting, "thief who waits for an order")
            waiting.remove(id)
            plot_of(world, state, state.thief(id), order)


def _check_events(world: World, game: Game) -> None:
    narrator, told = Narrator(world.plan, game.state.thieves), set()
    known = {*world.plan.items, *narrator.tags, *_DISTRACTIONS}
    for entry, event in enumerate(game.events, 1):
        with errors_prefixed_with(f'entry {entry} of "events"'):
            if event.phase > game.state.phase:
                raise MansionError(f'"phase" is {event.phase}, and the game has reached only {game.state.phase}')
            require_ids("who", [event.who], known, "thief, figure or item")
            require_ids("about", [event.about], known, "thief, figure or item")
            if (event.kind == "roll") != bool(event.roll):
                raise MansionError('"roll" belongs to each event of the kind "roll", and to no other')
            if (shape := _shape(event)) not in told:
                told.add(shape)
                _require_sentence(narrator, event)


def _shape(event: Event) -> tuple[object, ...]:
    """All of an event that decides whether it can be put into words."""
    if roll := event.roll:
        return *roll.key[1:4], roll.hits, *(term for term, _ in roll.terms)
    return event.kind, event.who, event.detail, bool(event.spot)


def _require_sentence(narrator: Narrator, event: Event) -> None:
    try:
        narrator.sentence(event)
    except (LookupError, StopIteration) as error:
        raise MansionError(f'it lacks something that an event of the kind "{event.kind}" needs') from error
