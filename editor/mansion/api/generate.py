"""The function that builds a whole mansion."""

from collections.abc import Mapping

from mansion.generate.balancing import balance_mansion
from mansion.generate.building import build_mansion
from mansion.generate.request import USUAL_ROOMS, Request
from mansion.heist.advice.fair.aim import FAIR_SHARE
from mansion.model.mansion import Mansion
from mansion.progress import Progress, between, no_progress


def generate_mansion(
    *,
    rooms: int = USUAL_ROOMS,
    levels: int | None = None,
    budget: float | None = None,
    seed: int = 0,
    escape: float | None = None,
    house_rules: Mapping[str, float] | None = None,
) -> Mansion:
    """A furnished, lit and staffed mansion. With `escape`, from 0 to 1, it is balanced by a playtest, which is slow.

    `levels` and `budget` suit the size unless they are given. The same arguments give the same mansion.
    """
    return generated(rooms, levels, budget, seed, escape, {} if house_rules is None else house_rules, no_progress)


def generated(
    rooms: int,
    levels: int | None,
    budget: float | None,
    seed: int,
    escape: float | None,
    house_rules: Mapping[str, float],
    progress: Progress,
) -> Mansion:
    """What `generate_mansion` gives, with a report of its progress."""
    aim = FAIR_SHARE if escape is None else escape
    request = Request(rooms=rooms, levels=levels, budget=budget, escape=aim, seed=seed, house_rules=house_rules)
    if escape is None:
        return build_mansion(request, progress)
    return balance_mansion(build_mansion(request, between(progress, 0, 0.05)), request, between(progress, 0.05, 1))
