"""Setting a game up: the thieves, their Contacts, and the table as it stands in phase 0."""

from collections.abc import Sequence
from typing import NamedTuple

from mansion.errors import MansionError
from mansion.game import table
from mansion.game.dice import Dice
from mansion.game.events import Event
from mansion.game.orders import standing_spot
from mansion.game.phase import Phase
from mansion.game.state import FigureState, GameState, ThiefState
from mansion.game.thieves import MAX_THIEVES, Kit, ThiefGrade, ThiefSkills, check_kit, check_skills, dealt_skills
from mansion.game.world import World
from mansion.model.people import health_of, status_in
from mansion.model.rules import RULEBOOK
from mansion.plan.laps import Pose
from mansion.plan.plan import Plan


class NewThief(NamedTuple):
    """A thief as he is brought to a game."""

    id: str
    pose: Pose
    grade: ThiefGrade = "professional"
    skills: ThiefSkills | None = None
    """His skills, or None to deal the grade's points evenly."""
    kit: Kit = ()
    name: str = ""


def figures_at_start(world: World) -> tuple[FigureState, ...]:
    """Every figure where its route begins, unhurt, and with the status that the mood gives it."""
    return tuple(
        FigureState(id, world.route_pose(id, 0), 0, status_in(world.conditions.mood, figure), health_of(figure))
        for id, (figure, *_) in world.profiles.items()
    )


def require_one_treasure(plan: Plan) -> None:
    """Raise `MansionError` unless the mansion has exactly one treasure."""
    if len(plan.treasures) != 1:
        raise MansionError(f"a game needs exactly one treasure, and the mansion has {len(plan.treasures) or 'none'}")


def start_game(
    world: World,
    thieves: Sequence[NewThief],
    dice: Dice,
    *,
    contacts: int | None = None,
    mapped_level: int = 0,
    last_turn: int | None = None,
) -> tuple[GameState, tuple[Event, ...]]:
    """The state in phase 0, and the events that set the table. Raises `MansionError` if the game cannot be played.

    Each thief rolls his Contacts and they share the best result, unless `contacts` gives the number of successes.
    """
    check_party(world, [thief.id for thief in thieves])
    world.plan.require_level(mapped_level)
    playing = tuple(_thief_at_start(world, each) for each in thieves)
    state = GameState(
        0, playing, figures_at_start(world), world.treasure, last_turn=last_turn, mapped_level=mapped_level
    )
    phase = Phase(world, state, 0, dice)
    if contacts is None:
        target = RULEBOOK.whole("contacts.target")
        contacts = max(phase.roll("contacts", each.id, "", each.skills.contacts, target) for each in playing)
    phase.state = phase.state._replace(contacts=contacts)
    table.lay_rooms(phase, all_thieves=True)
    table.place_markers(phase)
    table.look_at_things(phase)
    return phase.result()


def check_party(world: World, ids: Sequence[str]) -> None:
    """Raise `MansionError` unless thieves with those ids can play a game in the mansion."""
    require_one_treasure(world.plan)
    if not 1 <= len(ids) <= MAX_THIEVES:
        raise MansionError(f"a game has from 1 to {MAX_THIEVES} thieves, and not {len(ids)}")
    for id in ids:
        if not id or id in world.plan.items or ids.count(id) > 1:
            raise MansionError(f'thief "{id}": his id is {"already in use" if id else "empty"}')


def _thief_at_start(world: World, thief: NewThief) -> ThiefState:
    try:
        skills = thief.skills or dealt_skills(world.rules, thief.grade)
        check_skills(world.rules, thief.grade, skills)
        check_kit(world.rules, thief.kit)
        pose = Pose(*standing_spot(world, thief.pose.spot), thief.pose.facing % 360)
    except MansionError as error:
        raise MansionError(f'thief "{thief.id}": {error}') from error
    return ThiefState(thief.id, pose, thief.grade, skills, world.rules["play.thieves.health"], thief.kit, thief.name)
