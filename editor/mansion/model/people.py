"""What the rules make of a civilian or a guard."""

from dataclasses import fields
from functools import cache
from typing import Literal

from mansion.model.items import Civilian, Figure, Guard, Skills
from mansion.model.kinds import CivilianKind, Grade, Trait
from mansion.model.rules import PHASES_PER_TURN, RULEBOOK, Rules
from mansion.words import number

Status = Literal["distracted", "bored", "interested", "panicked", "alert", "pursuit"]
Mood = Literal["calm", "bored", "alarm"]

SKILLS = tuple(skill.name for skill in fields(Skills))
CIVILIAN_SKILLS = ("alertness", "hearing", "speed", "weapon")

_PATROLS = ("stationary", "back_and_forth", "circular")
_GUESTS_ROUTES = ("stationary", "single_room", "adjacent_rooms", "view_trophy")
_SERVANTS_ROUTES = ("single_room", "kitchen_staff")
_ROUTE_NAMES = {
    "single_room": "circle in a room",
    "adjacent_rooms": "line between adjacent rooms",
    "view_trophy": "walk to the trophy",
    "kitchen_staff": "kitchen round",
    "back_and_forth": "back-and-forth patrol",
    "circular": "circuit",
}


def skill_points(grade: Grade) -> int:
    """The points that a guard of that grade has to spend on skills."""
    return RULEBOOK.whole(f"guards.{grade}.points")


@cache
def default_skills(grade: Grade) -> Skills:
    """The skills of a guard whose points are dealt evenly, with any spare ones going to the first skills."""
    each, spare = divmod(skill_points(grade), len(SKILLS))
    return Skills(**{name: each + 1 if place < spare else each for place, name in enumerate(SKILLS)})


@cache
def _civilian_skills(kind: CivilianKind, trait: Trait | None) -> Skills:
    found = {name: RULEBOOK.whole(f"civilians.{kind}.{name}") for name in CIVILIAN_SKILLS}
    if trait == "drunkard":
        found = dict.fromkeys(found, RULEBOOK.whole("traits.drunkard.skill"))
    if trait == "obese":
        found["speed"] = int(found["speed"] * RULEBOOK["traits.obese.speed_share"])
    return Skills(**found, conscientious=0, boredom_tolerance=0)


def skills_of(figure: Figure) -> Skills:
    """A figure's skills, whether they were chosen or follow from its kind and trait."""
    if isinstance(figure, Guard):
        return figure.skills or default_skills(figure.kind)
    return _civilian_skills(figure.kind, figure.trait)


def skill_names(figure: Figure) -> tuple[str, ...]:
    """The names of the skills that apply to a figure."""
    return SKILLS if isinstance(figure, Guard) else CIVILIAN_SKILLS


def skill_values(skills: Skills) -> list[int]:
    """The points in each skill, in the order of `SKILLS`."""
    return [getattr(skills, name) for name in SKILLS]


def points_left(guard: Guard) -> int:
    """The skill points that a guard has not spent, which is negative if too many are."""
    return skill_points(guard.kind) - sum(skill_values(skills_of(guard)))


def stride_of(figure: Figure) -> float:
    """The inches that a figure walks in a phase."""
    return RULEBOOK.stride(skills_of(figure).speed)


def inches_a_turn(figure: Figure) -> float:
    """The inches that a figure walks in a turn."""
    return stride_of(figure) * PHASES_PER_TURN


def health_of(figure: Figure) -> int:
    """The health that a figure starts with."""
    return RULEBOOK.whole("health.guard" if isinstance(figure, Guard) else "health.civilian")


def gear_of(civilian: Civilian) -> list[str]:
    """Which of "sword" and "armour" a civilian has. A soldier has both."""
    return [piece for piece in ("sword", "armour") if getattr(civilian, piece) or civilian.trait == "soldier"]


def may_have_trait(kind: CivilianKind, trait: Trait | None) -> bool:
    """Whether that kind of civilian may have the trait. One who is too slow cannot be obese."""
    return trait != "obese" or RULEBOOK[f"civilians.{kind}.speed"] >= RULEBOOK["traits.obese.least_speed"]


def routes_for(kind: CivilianKind | Grade) -> tuple[str, ...]:
    """The kinds of route that this kind of figure may take."""
    if kind == "servant":
        return _SERVANTS_ROUTES
    return _GUESTS_ROUTES if kind in ("guest", "noble_guest") else _PATROLS


def route_name(route_kind: str, *, guard: bool) -> str:
    """What a kind of route is called in the window and in reports."""
    return _ROUTE_NAMES.get(route_kind, "post" if guard else "conversation")


def status_in(mood: Mood, figure: Figure) -> Status:
    """The status that a figure has when the whole mansion is in that mood."""
    if isinstance(figure, Guard):
        return "alert" if mood == "alarm" else "interested" if mood == "calm" else "bored"
    return "panicked" if mood == "alarm" else "bored"


@cache
def field_of_view(status: Status) -> float:
    """The whole width of the field of view, in degrees."""
    return RULEBOOK[f"statuses.{status}.view"]


@cache
def notice_modifier(status: Status) -> int:
    """What a status adds to a figure's rolls to notice a thief."""
    return RULEBOOK.whole(f"statuses.{status}.notice")


def trait_effect(trait: Trait, rules: Rules) -> str:
    """A sentence or two on what a trait does in the game."""
    return {
        "obese": "Speed is halved, rounded down. It takes two thieves to move the body.",
        "veteran": "Once a game, the Owner may make the veteran panic about a point within "
        f"{number(rules['traits.veteran.within'])} inches of a thief.",
        "drunkard": f"Every skill is 1. Makes sound {number(rules['traits.drunkard.sound'])}, "
        "costs nothing, and needs no bed.",
        "soldier": "Has armour and a sword, and attacks in a panic.",
        "mage": "Attacks in a panic: one fireball a turn, which explodes like a fire arrow and is light "
        f"{number(rules['play.fights.fireball.light'])}.",
    }[trait]
