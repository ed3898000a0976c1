"""The people who have been taken on so far, within the money and the quotas."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random

from mansion.audit.bill import price_of
from mansion.audit.people import route_findings
from mansion.audit.quotas import beds
from mansion.edit.items import IdGenerator, add_items
from mansion.generate.staffing.names import Names
from mansion.generate.staffing.places import FreePlaces
from mansion.model.items import Civilian, Figure, Guard
from mansion.model.limits import MAX_CIVILIANS, MAX_GUARDS
from mansion.model.mansion import Mansion
from mansion.plan.plan import Plan


class NewStaff:
    """Takes people on for a mansion, and refuses any who would break a rule or cost more than is left."""

    def __init__(self, plan: Plan, money: float, places: FreePlaces) -> None:
        self._plan, self._places, self._ids = plan, places, IdGenerator(plan.mansion)
        self.money = money
        """The dollars that are left."""
        self.hired: dict[str, Figure] = {}

    @property
    def _everyone(self) -> list[Figure]:
        return [*self._plan.mansion.figures, *self.hired.values()]

    @property
    def guards(self) -> int:
        """How many guards the house has, old and new."""
        return sum(isinstance(each, Guard) for each in self._everyone)

    @property
    def civilians(self) -> list[Civilian]:
        return [each for each in self._everyone if isinstance(each, Civilian)]

    @property
    def room_for_guards(self) -> int:
        """How many more guards the barracks allow."""
        return min(beds(self._plan.mansion).guards, MAX_GUARDS) - self.guards

    def can_take(self, figures: Sequence[Figure]) -> bool:
        """Whether there are money and beds for those people, wherever they may go."""
        if not self.can_pay(math.fsum(price_of(each, self._plan.rules) for each in figures)):
            return False
        civilians = [each for each in figures if isinstance(each, Civilian)]
        if not civilians:
            return len(figures) <= self.room_for_guards
        guests = sum(each.needs_a_bed for each in (*self.civilians, *civilians))
        has_beds = guests <= beds(self._plan.mansion).guests or not any(each.needs_a_bed for each in civilians)
        return has_beds and len(self.civilians) + len(civilians) <= MAX_CIVILIANS

    def can_pay(self, price: float) -> bool:
        return round(price - max(0, self.money), 6) <= 0

    def hire(self, figures: Sequence[Figure]) -> bool:
        """Take on all of those people with ids of their own, or none if one's route breaks a rule. Returns which."""
        is_conversation = len(figures) > 1
        plan = Plan(add_items(self._plan.mansion, *self._with_ids(figures))) if is_conversation else self._plan
        if any(any(route_findings(plan, each)) for each in figures):
            return False
        for figure in self._with_ids(figures, self._ids):
            self.hired[figure.id] = figure
            self.money -= price_of(figure, self._plan.rules)
            self._places.take(figure)
        return True

    def _with_ids(self, figures: Iterable[Figure], ids: IdGenerator | None = None) -> list[Figure]:
        ids = ids or IdGenerator(self._plan.mansion)
        return [replace(each, id=ids.fresh("guard" if isinstance(each, Guard) else "civilian")) for each in figures]

    def promote(self, better: Figure) -> None:
        """Put a figure in place of the one with its id, if it costs more and the difference can be paid."""
        rise = price_of(better, self._plan.rules) - price_of(self.hired[better.id], self._plan.rules)
        if rise > 0 and self.can_pay(rise):
            self.hired[better.id] = better
            self.money -= rise

    def staffed(self, random: Random) -> Mansion:
        """The mansion with everyone in it, by name."""
        names = Names(self._plan.mansion.figures, random)
        return add_items(self._plan.mansion, *(replace(it, name=names.name_for(it)) for it in self.hired.values()))
