"""What is on the table: the rooms that are laid, and the figures and the treasure that the thieves have found."""

from mansion.game.errands import sent_back
from mansion.game.phase import Phase
from mansion.game.senses import roll_to_hear, roll_to_see, senses_of_thief
from mansion.game.state import FigureState, HeardFigure, ThiefState
from mansion.game.surroundings import is_within, least_walk_length
from mansion.model.rules import PHASES_PER_TURN


def _rooms_in_sight(phase: Phase, thief: ThiefState, skipping: frozenset[str]) -> set[str]:
    """The ids of the room that a thief is in and of those that he can see into, but for some."""
    views = phase.surroundings.lines.room_views(thief.pose.level)
    seen = views.rooms_seen(thief.pose, phase.rules["play.thieves.view"], skipping)
    return (seen | {phase.world.room_at(thief.pose.spot)}) - skipping - {""}


def lay_rooms(phase: Phase, *, all_thieves: bool = False) -> None:
    """Lay each room that a thief can see into. One who has not stirred sees nothing new, unless all are asked for."""
    for thief in phase.playing_thieves():
        if all_thieves or _has_stirred(phase, thief) or phase.state.doors_moved != phase.before.doors_moved:
            for room in sorted(_rooms_in_sight(phase, thief, phase.state.laid)):
                lay(phase, room)


def _has_stirred(phase: Phase, thief: ThiefState) -> bool:
    before = phase.before.thief(thief.id)
    return thief.pose != before.pose or not before.is_playing


def lay(phase: Phase, room: str) -> None:
    """Put a room on the table."""
    phase.state = phase.state._replace(laid=phase.state.laid | {room}, explored=phase.state.explored | {room})
    phase.log("laid", room)


def take_up(phase: Phase, room: str) -> None:
    """Take a room off the table."""
    phase.state = phase.state._replace(laid=phase.state.laid - {room})
    phase.log("taken_up", room)


def take_up_far_rooms(phase: Phase) -> None:
    """At the end of a turn, take up each room that is out of sight and far from every thief."""
    world, thieves = phase.world, phase.playing_thieves()
    near = {world.room_at(thief.pose.spot) for thief in thieves}
    for _ in range(min(phase.rules.whole("play.table.take_up.rooms") - 1, len(world.neighbours))):
        near = near.union(*(world.neighbours.get(room, ()) for room in near))
    if thieves and (far := phase.state.laid - near):
        in_sight = (_rooms_in_sight(phase, thief, frozenset(near)) for thief in thieves)
        for room in sorted(far.difference(*in_sight)):
            take_up(phase, room)


def recall_guards_off_table(phase: Phase) -> None:
    """At the end of a turn, send distracted guards in rooms that are not laid back to duty, and pursuers home."""
    on_table = {"", *phase.state.laid}
    for guard in phase.standing(phase.world.guards):
        if guard.is_held or guard.foe or phase.world.room_at(guard.pose.spot) in on_table:
            continue
        if guard.status == "distracted":
            phase.log("resumes", guard.id)
            phase.put_figure(guard._replace(status="interested"))
        elif guard.status == "pursuit":
            phase.log("turns_back", guard.id)
            phase.put_figure(sent_back(phase, guard._replace(status="alert")))


def place_markers(phase: Phase) -> None:
    """Put on the table each figure in a laid room or in sight on the grounds, and take off the others."""
    world, state, lines = phase.world, phase.state, phase.surroundings.lines
    eyes = [thief.pose.spot for thief in phase.playing_thieves()]

    def is_on_table(figure: FigureState) -> bool:
        spot = figure.pose.spot
        room = world.room_at(spot)
        return room in state.laid if room else any(lines.on_clear_line(spot, eye) for eye in eyes)

    shown = frozenset(figure.id for figure in phase.figures.values() if is_on_table(figure))
    if shown != state.on_table:
        phase.state = state._replace(on_table=shown)
        for figure in phase.figures.values():
            if (figure.id in shown) != (figure.id in state.on_table):
                phase.log("appears" if figure.id in shown else "vanishes", figure.id, spot=figure.pose.spot)


def roll_for_thieves(phase: Phase) -> None:
    """Let the thieves roll to see the unknown figures on the table, and to hear those that move off it."""
    world, state = phase.world, phase.state
    heard = {
        each.id: each
        for each in state.heard
        if each.id not in state.on_table and phase.number - each.phase < PHASES_PER_TURN
    }
    for thief in phase.playing_thieves():
        senses = senses_of_thief(phase, thief)
        for figure in phase.figures.values():
            if figure.id in state.on_table:
                if figure.id not in phase.state.identified and roll_to_see(phase, senses, figure.id, figure.pose.spot):
                    identify(phase, figure, thief)
            elif least_walk_length(figure.pose, thief.pose) <= world.loudest_figure + 1:
                spot, speed = figure.pose.spot, world.profiles[figure.id].skills.speed
                footsteps = world.footsteps(spot, speed, state.moss) if phase.has_moved(figure) else 0
                if footsteps and not figure.is_down and roll_to_hear(phase, senses, figure.id, spot, footsteps):
                    if figure.id not in heard:
                        phase.log("heard", figure.id, thief.id, spot)
                    heard[figure.id] = HeardFigure(figure.id, spot, phase.number)
    if heard or state.heard:
        phase.state = phase.state._replace(heard=tuple(heard.values()))


def identify(phase: Phase, figure: FigureState, thief: ThiefState) -> None:
    """Make a figure known. A thief who so comes to know of a guard on his feet is surprised."""
    phase.state = phase.state._replace(identified=phase.state.identified | {figure.id})
    phase.log("identified", figure.id, thief.id, figure.pose.spot)
    thief = phase.thieves[thief.id]
    is_threat = phase.world.profiles[figure.id].is_guard and not figure.is_down
    # At the end of a turn he is about to plot afresh anyway.
    if is_threat and thief.is_playing and not thief.is_surprised and not phase.state.is_between_turns:
        phase.put_thief(thief._replace(is_surprised=True))
        phase.log("surprised", thief.id, figure.id)


def identify_by_touch(phase: Phase) -> None:
    """Make known each figure who has fought a thief in this phase, or been struck down or lifted by one."""
    for event in [event for event in phase.events if event.kind in ("engages", "fireball", "acts")]:
        figure, thief = (event.about, event.who) if event.kind == "acts" else (event.who, event.about)
        is_touch = event.kind != "acts" or event.detail in ("blackjack", "lift")
        if is_touch and figure not in phase.state.identified:
            identify(phase, phase.figures[figure], phase.thieves[thief])


def look_at_things(phase: Phase) -> None:
    """Let the thieves find the treasure, and see which lights and generators on the table have changed."""
    world, state, around = phase.world, phase.state, phase.surroundings
    if state.believed_out != state.put_out:
        changed = state.believed_out ^ state.put_out
        seen = {id for id in changed if world.room_at(world.switches[id]) in {"", *state.laid}}
        phase.state = state._replace(believed_out=state.believed_out ^ seen)
    if state.treasure and not state.treasure_found:
        for thief in phase.playing_thieves():
            if around.lines.in_view(thief.pose, phase.rules["play.thieves.view"], state.treasure):
                is_near = is_within(thief.pose.spot, state.treasure, phase.rules["play.table.treasure.within"])
                if is_near or around.light_at(state.treasure):
                    phase.state = phase.state._replace(treasure_found=True)
                    phase.log("treasure_found", thief.id, spot=state.treasure)
                    break
