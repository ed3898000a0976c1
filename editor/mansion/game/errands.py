"""How figures move in a phase: along their routes, or through the stages of an errand."""

import math
from collections.abc import Callable
from functools import partial

from mansion.game import alarm
from mansion.game.phase import Phase
from mansion.game.state import Errand, ErrandStage, FigureState
from mansion.game.surroundings import is_within, least_walk_length
from mansion.geometry.plane import TOLERANCE, bearing
from mansion.model.people import status_in
from mansion.model.rules import PHASES_PER_TURN, RULEBOOK
from mansion.plan.laps import Pose
from mansion.plan.walking import Spot

_LOOKS = RULEBOOK.whole("reactions.looks")
_BASE_SIDE = RULEBOOK["base.side"]


def move_figures(phase: Phase) -> None:
    """Move on by one phase each figure who is free to move."""
    figures, route_pose = phase.figures, phase.world.route_pose
    for id in figures:
        figure = figures[id]
        if figure.health <= 0 or figure.is_held or figure.foe or id in phase.busy:
            continue
        # A stage that takes no time hands him on to the next, whose count of phases is still 0.
        while figure.errand:
            figure = _STAGES[figure.errand.stage](phase, figure, figure.errand)
            if figure.errand and figure.errand.phases:
                break
        if not figure.errand and figure.status != "distracted":
            walked = figure.phases_walked + 1
            # This is `_replace` of the pose and the count, which would take a third of the time of a quiet game.
            figure = tuple.__new__(FigureState, (id, route_pose(id, walked), walked, *figure[3:]))
        figures[id] = figure


def facing(pose: Pose, at: complex) -> Pose:
    """The pose, turned towards a point."""
    return pose._replace(facing=bearing(at - pose.at)) if at != pose.at else pose


def sent_back(phase: Phase, figure: FigureState) -> FigureState:
    """The figure, setting out for the place where he left his route."""
    return _begin(figure, "returning", phase.world.route_pose(figure.id, figure.phases_walked).spot)


def _begin(figure: FigureState, stage: ErrandStage, goal: Spot) -> FigureState:
    return figure._replace(errand=Errand(stage, figure.pose.spot, goal))


def _spend_phase(figure: FigureState, errand: Errand, pose: Pose) -> FigureState:
    return figure._replace(pose=pose, errand=errand._replace(phases=errand.phases + 1))


def _walk_on(phase: Phase, figure: FigureState, errand: Errand) -> FigureState | None:
    """The figure one phase further along the errand's walk, or None if it is over or there is no way."""
    walk, stride = phase.world.find_walk(errand.start, errand.goal), phase.world.profiles[figure.id].stride
    if not walk or errand.phases * stride >= walk.length - TOLERANCE:
        return None
    return _spend_phase(figure, errand, phase.world.off_wall(walk.pose((errand.phases + 1) * stride)))


def _go(phase: Phase, figure: FigureState, errand: Errand) -> FigureState:
    if walked := _walk_on(phase, figure, errand):
        return walked
    if figure.status == "pursuit":
        return _begin(figure, "arrived", errand.goal)
    if phase.world.profiles[figure.id].is_guard:
        phase.log("looks_about", figure.id)
    return _begin(figure, "looking", errand.goal)


def _arrive(phase: Phase, figure: FigureState, errand: Errand) -> FigureState:
    """A pursuer has one more phase in which to find the thief again."""
    if not errand.phases:
        return _spend_phase(figure, errand, facing(figure.pose, errand.goal.at))
    phase.log("loses_thief", figure.id)
    return _begin(figure._replace(status="alert"), "looking", errand.goal)


def _look(phase: Phase, figure: FigureState, errand: Errand) -> FigureState:
    """A guard looks all round once, starting towards the spot. A soldier stays on the lookout."""
    if errand.phases >= _LOOKS and phase.world.profiles[figure.id].is_guard:
        phase.log("walks_back", figure.id)
        return sent_back(phase, figure)
    onward = figure.pose._replace(facing=(figure.pose.facing + 360 / _LOOKS) % 360)
    return _spend_phase(figure, errand, onward if errand.phases else facing(figure.pose, errand.goal.at))


def _return(phase: Phase, figure: FigureState, errand: Errand) -> FigureState:
    world = phase.world
    if walked := _walk_on(phase, figure, errand):
        return walked
    if not (world.find_walk(errand.start, errand.goal) or is_within(figure.pose.spot, errand.goal, _BASE_SIDE)):
        return _spend_phase(figure, errand, figure.pose)  # the Owner has put him where he has no way out
    if not figure.cause:
        return figure._replace(errand=None)
    status = status_in("alarm" if world.conditions.mood == "alarm" else "calm", world.profiles[figure.id].figure)
    phase.log("back_on_route", figure.id, detail=status)
    return figure._replace(status=status, cause=None, errand=None)


def _follow(phase: Phase, figure: FigureState, errand: Errand) -> FigureState:
    """A roused guard walks to where the pursuer is, looking again twice a turn, until his time is up."""
    leader = phase.figures[errand.leader].pose.spot
    if phase.number > errand.until:
        phase.log("looks_about", figure.id)
        return _begin(figure, "looking", leader)
    walked = _walk_on(phase, figure, errand)
    is_on_stairs = walked and walked.pose.spot == figure.pose.spot
    if walked and (is_on_stairs or errand.phases < PHASES_PER_TURN / 2 or walked.pose.level != figure.pose.level):
        return walked
    afresh = errand._replace(start=figure.pose.spot, goal=leader, phases=0)
    walked = None if is_within(figure.pose.spot, leader, _BASE_SIDE) else _walk_on(phase, figure, afresh)
    return walked or _spend_phase(figure, afresh._replace(goal=afresh.start), facing(figure.pose, leader.at))


def _fetch(phase: Phase, figure: FigureState, errand: Errand) -> FigureState:
    """A civilian runs to where the nearest guard was, and on from there, until he can call out to one."""
    here, cause, lines = figure.pose.spot, figure.cause or errand.goal, phase.surroundings.lines
    guards = sorted(phase.standing(phase.world.guards), key=lambda guard: least_walk_length(here, guard.pose))
    if told := next((guard for guard in guards if lines.is_near(here, guard.pose.spot, alarm.WARNING)), None):
        alarm.alert(phase, told, cause, "told", figure.id)
        return _begin(figure, "standing", cause)
    if errand.phases and (walked := _walk_on(phase, figure, errand)):
        return walked
    if not (goal := _nearest_on_foot(phase, here, [guard.pose.spot for guard in guards])):
        phase.log("finds_no_guard", figure.id)
        return _begin(figure, "standing", cause)
    afresh = Errand("fetching", here, goal)
    return _walk_on(phase, figure, afresh) or _spend_phase(figure, afresh, figure.pose)


def _nearest_on_foot(phase: Phase, start: Spot, spots: list[Spot]) -> Spot | None:
    """The spot with the shortest walk, so that one just beyond a wall may be far away."""
    nearest, shortest = None, math.inf
    for spot in sorted(spots, key=partial(least_walk_length, start)):
        if least_walk_length(start, spot) >= shortest:
            break
        if (walk := phase.world.find_walk(start, spot)) and walk.length < shortest:
            nearest, shortest = spot, walk.length
    return nearest


def _stand(phase: Phase, figure: FigureState, errand: Errand) -> FigureState:
    return figure if errand.phases else _spend_phase(figure, errand, facing(figure.pose, errand.goal.at))


_STAGES: dict[ErrandStage, Callable[[Phase, FigureState, Errand], FigureState]] = {
    "going": _go,
    "arrived": _arrive,
    "looking": _look,
    "returning": _return,
    "following": _follow,
    "fetching": _fetch,
    "standing": _stand,
}
