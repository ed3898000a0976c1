"""Findings of one kind as one line that names their places."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from mansion.audit.finding import Finding
from mansion.geometry.plane import point
from mansion.model.items import Figure, Room, item_points
from mansion.plan.plan import Plan
from mansion.plan.walking import Spot
from mansion.words import listed

_MOST_PLACES = 5
HEADLINES = {
    "decoy-unused": "{} rooms are ticked as decoys to no effect",
    "guard-skills": "{} faults in guards’ skills",
    "item-across-wall": "Walls run through {} pieces",
    "item-stranded": "{} things have no floor under them",
    "no-conversation": "{} guests have nobody to talk to",
    "no-way-in": "{} rooms have no way in",
    "nothing-to-look-at": "{} guests have nothing to look at",
    "opening-off-wall": "{} openings do not fit on a wall",
    "opening-to-nowhere": "{} openings lead nowhere",
    "patrol-distraction": "{} guards may grow bored and be distracted",
    "room-limit": "{} kinds of room are built too often",
    "room-unsupported": "{} rooms hang over thin air",
    "rooms-overlap": "{} pairs of rooms overlap",
    "route-blocked": "{} routes are blocked",
    "route-not-allowed": "{} routes are not allowed",
    "route-wrong-rooms": "{} routes keep to the wrong rooms",
    "rug-idle": "{} rugs silence nothing",
    "stairs-misplaced": "{} flights of stairs stand in no stairway",
    "stairs-missing": "{} levels lack stairs",
    "toilet-missing": "{} levels lack a toilet",
    "trait-not-allowed": "{} traits are not allowed",
    "treasure-unreachable": "No thief can reach {} treasures",
    "walls-apart": "{} pairs of walls nearly meet",
    "window-internal": "{} windows are internal, and let in no moonlight",
}
"""What is said of several findings, by their code. The braces take their number."""


def by_kind(findings: Iterable[Finding]) -> list[list[Finding]]:
    """The findings in groups that share a code, in the order in which each code first comes."""
    groups = defaultdict(list)
    for finding in findings:
        groups[finding.code].append(finding)
    return [*groups.values()]


def summary_of(plan: Plan, group: Sequence[Finding]) -> str:
    """One line for findings of one kind, such as "3 rugs silence nothing: Foyer (2) and Study.", or a lone message."""
    if len(group) == 1:
        return group[0].message
    if group[0].code not in HEADLINES:
        return f"{group[0].message} And {len(group) - 1} more of the kind."
    places = [name if count == 1 else f"{name} ({count})" for name, count in Counter(_places(plan, group)).items()]
    if len(places) > _MOST_PLACES + 1:
        places[_MOST_PLACES:] = [f"{len(places) - _MOST_PLACES} more"]
    return f"{HEADLINES[group[0].code].format(len(group))}: {listed(places)}."


def _places(plan: Plan, group: Sequence[Finding]) -> list[str]:
    """For each finding, the room, figure or level that it is about, or else the room that its item is in."""
    places: list[str | Spot] = []
    for finding in group:
        if not finding.ids:
            places.append(plan.mansion.level_name(finding.level or 0))
        elif isinstance(item := plan.items[finding.ids[0]], Room | Figure):
            places.append(plan.name_of(item))
        else:
            at, level = item_points(item)[0]
            places.append(Spot(point(at), level))
    names = plan.place_names(place for place in places if isinstance(place, Spot))
    return [names[place] if isinstance(place, Spot) else place for place in places]
