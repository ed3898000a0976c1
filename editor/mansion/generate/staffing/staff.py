"""Staffs a house for a sum: guards for the treasure first, then patrols and civilians, and then promotions."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice
from random import Random
from typing import get_args

from mansion.audit.bill import bill_of, price_of
from mansion.audit.people import are_conversing
from mansion.edit.items import remove_items
from mansion.errors import MansionError
from mansion.generate.door_graph import DoorGraph
from mansion.generate.request import require_money
from mansion.generate.staffing.civilian_routes import FIGHTERS, CivilianRoutes
from mansion.generate.staffing.difficulty import Strength, choices_of_guards, skills_with_weapon, strength_for
from mansion.generate.staffing.new_staff import NewStaff
from mansion.generate.staffing.patrols import OUT_OF_EARSHOT, Patrols, Placed
from mansion.generate.staffing.places import FreePlaces, Places
from mansion.heist.advice.fair.aim import FAIR_SHARE, require_share
from mansion.model.extent import check_limits
from mansion.model.items import Civilian, Guard
from mansion.model.kinds import CivilianKind, Grade, Trait
from mansion.model.mansion import Mansion
from mansion.model.people import skill_points, skills_of
from mansion.model.routes import Post
from mansion.plan.plan import Plan, plan_of
from mansion.progress import Progress, cancel_only, no_progress
from mansion.words import dollars

_Party = tuple[str, tuple[tuple[CivilianKind, Trait | None], ...]]
"""A kind of route, and the one or two civilians who take it together."""

_FIRST_PARTIES: tuple[_Party, ...] = (
    ("kitchen_staff", (("servant", None),)),
    ("stationary", (("guest", "veteran"), ("guest", "drunkard"))),
    ("view_trophy", (("guest", None),)),
    ("single_room", (("servant", "obese"),)),
    ("adjacent_rooms", (("guest", "soldier"),)),
    ("single_room", (("guest", "mage"),)),
    ("adjacent_rooms", (("guest", "drunkard"),)),
)
"""Between them, these use every route and trait."""
_FURTHER_PARTIES: tuple[_Party, ...] = (
    ("stationary", (("guest", None), ("guest", None))),
    ("single_room", (("servant", None),)),
    ("adjacent_rooms", (("guest", None),)),
    ("single_room", (("guest", None),)),
)
_CIVILIANS_FOR_EVERY_TRAIT = 8
_ROOMS_A_DRUNKARD = 30
_ROOMS_A_SERVANT = 10
_ROOMS_A_CIVILIAN = 2.3
_LEAST_ROOMS_A_CIVILIAN = 1.6
_LEAST_ROOMS_A_GUARD = 2
_NOWHERE = Post(at=(0, 0), facing=0)


def staff_house(
    mansion: Mansion,
    spend: float,
    escape: float = FAIR_SHARE,
    seed: int = 0,
    locked: Collection[str] = (),
    progress: Progress = no_progress,
) -> Mansion:
    """Put new guards and civilians, who cost at most `spend`, in place of all whose ids are not `locked`.

    The budget and the quotas of the rooms are kept, so less may be spent. The guards aim at the share of escapes
    `escape` by an estimate, and no game is played. Raises `MansionError` if not even one guard can be had.
    """
    require_money("the sum to spend", spend)
    require_share(escape)
    staffing = Staffing(mansion, seed, locked)
    left = bill_of(staffing.plan).left
    money = spend if left is None else min(spend, left)
    staffed = staffing.staffed(money, strength_for(escape, staffing.graph), progress)
    if not staffed.guards:
        least = min(staffing.plan.rules[f"guards.{grade}.price"] for grade in get_args(Grade))
        if money >= least:
            raise MansionError("no room has the space for a guard to stand in")
        cause = "" if left is None or spend < least else f", and the budget leaves {dollars(max(0, left))}"
        raise MansionError(f"the cheapest guard costs {dollars(least)}{cause}")
    check_limits(staffed)
    return staffed


class Staffing:
    """Staffs one house, in as many ways as are asked for."""

    def __init__(self, mansion: Mansion, seed: int, locked: Collection[str] = ()) -> None:
        if not mansion.rooms:
            raise MansionError("there is no room to guard; draw some first")
        kept = {*locked, *_partners(plan_of(mansion), locked)}
        self.plan = Plan(remove_items(mansion, {each.id for each in mansion.figures} - kept))
        """The house with only the people who stay."""
        self.graph, self._places, self._seed = DoorGraph(self.plan), Places(self.plan), seed

    def staffed(
        self, money: float, strength: Strength, progress: Progress = no_progress, *, must_spend: bool = False
    ) -> Mansion:
        """The house with people for at most that money, who come as near to that strength as it allows.

        With `must_spend`, what is left goes on more patrols, although they make the house harder.
        """
        places = FreePlaces(self._places, self.plan)
        hiring = _Hiring(self.graph, places, money, strength, self._seed, cancel_only(progress))
        rooms = len(self.graph.rooms)
        hiring.guard_the_treasure()
        hiring.add_patrols(0 if hiring.staff.guards else 1)
        most_civilians = max(4, rooms / _LEAST_ROOMS_A_CIVILIAN)
        civilians = min(most_civilians, max(_CIVILIANS_FOR_EVERY_TRAIT, rooms / _ROOMS_A_CIVILIAN))
        # Civilians and patrols take turns, so that a short purse buys some of each.
        for share in (0.3, 0.6, 1):
            hiring.invite(round(share * civilians))
            hiring.add_patrols(round(share * strength.patrols(rooms)))
        hiring.ennoble(every=2)
        hiring.promote_guards("professional")
        hiring.invite(round(most_civilians))
        hiring.promote_guards("experienced")
        hiring.ennoble(every=1)
        if must_spend:
            hiring.add_patrols(rooms // _LEAST_ROOMS_A_GUARD)
        for grade in get_args(Grade):
            hiring.promote_guards(grade)
        return hiring.staff.staffed(Random(f"{self._seed}:names"))


class _Hiring:
    """The steps of one staffing. Each does as much as the money and the beds allow."""

    def __init__(
        self, graph: DoorGraph, places: FreePlaces, money: float, strength: Strength, seed: int, check: Progress
    ) -> None:
        self.staff, self._graph, self._check_cancelled = NewStaff(graph.plan, money, places), graph, check
        self._strength = strength
        self._patrols = Patrols(graph, places, Random(f"{seed}:patrols"))
        self._civilian_routes = CivilianRoutes(graph, places, Random(f"{seed}:civilians"))
        self._elsewhere, self._patrolling = self._patrols.elsewhere(), 0
        self._parties = iter((*_FIRST_PARTIES, *islice(cycle(_FURTHER_PARTIES), len(graph.rooms))))

    def guard_the_treasure(self) -> None:
        """Hire the guards who stay near the treasure, to make up the dice that the locked ones there lack."""
        routes, plan, inches = self._patrols.near_treasure(), self._graph.plan, self._graph.inches_from_treasure
        rooms = ((each, plan.room_at(*plan.lap(each).start.spot)) for each in plan.mansion.guards)
        present = sum(skills_of(guard).weapon for guard, room in rooms if room and inches[room.id] <= OUT_OF_EARSHOT)
        for by_treasure in choices_of_guards(self._strength.dice - present, self.staff.room_for_guards, plan.rules):
            guards = [_guard(grade, weapon) for grade, weapon in by_treasure]
            if self.staff.can_take(guards):
                for guard in guards:
                    self._hire_guard(guard, routes)
                return

    def add_patrols(self, count: int) -> None:
        """Hire the cheapest guards for the rest of the house, until it has that many."""
        recruits = (_guard(grade, self._strength.patrol_weapon) for grade in get_args(Grade))
        guard = min(recruits, key=lambda each: price_of(each, self._graph.plan.rules))
        while self._patrolling < count and self.staff.can_take([guard]):
            if not self._hire_guard(guard, self._elsewhere):
                return
            self._patrolling += 1

    def _hire_guard(self, guard: Guard, routes: Iterator[Placed]) -> bool:
        self._check_cancelled(0)
        return any(self.staff.hire([replace(guard, route=route, level=level)]) for route, level in routes)

    def promote_guards(self, grade: Grade) -> None:
        """Raise the guards to a grade, the patrols first. Each keeps his Weapon, so money sets no difficulty."""
        for guard in [*self.staff.hired.values()][::-1]:
            if isinstance(guard, Guard) and skill_points(grade) > skill_points(guard.kind):
                self.staff.promote(
                    replace(guard, kind=grade, skills=skills_with_weapon(grade, skills_of(guard).weapon))
                )

    def invite(self, count: int) -> None:
        """Bring in civilians until there are that many."""
        while len(self.staff.civilians) < count and (party := next(self._parties, None)):
            self._check_cancelled(0)
            route_kind, members = party
            people = [Civilian(id="new", kind=kind, trait=trait, route=_NOWHERE) for kind, trait in members]
            if not self._strength.has_fighters:
                people = [replace(each, trait=None) if each.trait in FIGHTERS else each for each in people]
            if self.staff.can_take(people) and not self._would_crowd(people):
                for routes in self._civilian_routes.proposals(route_kind, people[0]):
                    placed = zip(people, routes, strict=True)
                    if self.staff.hire([replace(each, route=route, level=level) for each, (route, level) in placed]):
                        break

    def _would_crowd(self, newcomers: Sequence[Civilian]) -> bool:
        """Whether the newcomers would make too many of the people who need no bed, and so have no quota."""
        old, new = Counter(map(_sort_of, self.staff.civilians)), Counter(map(_sort_of, newcomers))
        rooms = len(self._graph.rooms)
        most = {"drunkard": 1 + rooms // _ROOMS_A_DRUNKARD, "servant": 2 + rooms // _ROOMS_A_SERVANT}
        return any(new[sort] and old[sort] + new[sort] > most[sort] for sort in most)

    def ennoble(self, every: int) -> None:
        """Make a noble of one in `every` of the guests."""
        guests = [each for each in self.staff.hired.values() if isinstance(each, Civilian) and each.kind == "guest"]
        for guest in guests[::every]:
            self.staff.promote(replace(guest, kind="noble_guest"))


def _partners(plan: Plan, locked: Collection[str]) -> Iterator[str]:
    """The ids of those whom a locked civilian talks to, and without whom he would break a rule."""
    civilians = plan.mansion.civilians
    for one in (each for each in civilians if each.id in locked):
        yield from (other.id for other in civilians if are_conversing(plan, one, other))


def _sort_of(civilian: Civilian) -> str:
    return "drunkard" if civilian.trait == "drunkard" else civilian.kind


def _guard(grade: Grade, weapon: int) -> Guard:
    return Guard(id="new", kind=grade, skills=skills_with_weapon(grade, weapon), route=_NOWHERE)
