"""Why a house plays as it does: a playtest's games, grouped by what happened in them. Window and command share it."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

from mansion.audit.bill import price_of, price_tag
from mansion.game.state import Ending
from mansion.geometry.plane import bearing, point
from mansion.heist.playtest.summary import GameSummary, Incident, Trick
from mansion.heist.playtest.tally import Tally
from mansion.model.items import Fixture, Item, Light, Opening
from mansion.plan.plan import Plan
from mansion.words import capitalized, compass_point, percent

ENDING_NAMES: dict[Ending, str] = {
    "unnoticed": "Unnoticed",
    "away": "Noticed, but away",
    "caught": "Caught",
    "empty_handed": "Empty-handed",
}
_TRICK_VERBS = {"snuff": "Snuffs", "water_arrow": "Shoots", "stop_generator": "Stops", "blackjack": "Blackjacks"}
_TURNS_IN_A_BAND = 5
_WORTH_PER_DOLLARS = 10
"""The dollars for which a defence's worth is given."""


class Row(NamedTuple):
    """The games that have something in common, with the cells of their row in a table."""

    cells: tuple[str, ...]
    games: tuple[GameSummary, ...]
    id: str = ""
    """The id of the item that the row is about, if any."""


class Breakdown(NamedTuple):
    """A table of a playtest's games."""

    heads: tuple[str, ...]
    rows: list[Row]


def ways_in(plan: Plan, tally: Tally) -> Breakdown:
    """The openings by which he comes in for the treasure, and how often he then escapes."""
    groups = tally.grouped(lambda game: [game.way_in]).items()
    return _with_escapes("Way in", tally, ((_way_name(plan, id), games, id) for id, games in groups))


def tricks(plan: Plan, tally: Tally) -> Breakdown:
    """What he does to lights, generators and figures, and how often he then escapes."""

    def name(trick: Trick) -> str:
        return f"{_TRICK_VERBS[trick.kind]} {_name(plan, plan.items[trick.target])}"

    groups = tally.grouped(lambda game: game.tricks).items()
    return _with_escapes("Trick", tally, ((name(trick), games, trick.target) for trick, games in groups))


def places_noticed(plan: Plan, tally: Tally) -> Breakdown:
    """The rooms in which he is first seen or heard, and how often he still escapes."""
    groups = tally.grouped(lambda game: _place(plan, game.noticed)).items()
    return _with_escapes("First noticed", tally, ((place, games, "") for place, games in groups))


def places_caught(plan: Plan, tally: Tally) -> Breakdown:
    """The rooms in which he goes down, and how often he has the treasure by then."""
    rows = []
    for place, group in tally.grouped(lambda game: _place(plan, game.down)).items():
        laden = sum(game.took_treasure for game in group.games) / group.runs
        rows.append(Row((place, percent(group.runs / tally.runs), percent(laden)), group.games))
    return Breakdown(("Caught", "Games", "With loot"), rows)


def guards(plan: Plan, tally: Tally) -> Breakdown:
    """For each figure, the games in which he notices or wounds a thief who then fails, and that for his price."""
    return _games_foiled("Who", plan, tally, plan.mansion.figures, lambda game: game.noticed_by | game.wounds.keys())


def lights(plan: Plan, tally: Tally) -> Breakdown:
    """For each light, the games in which it shows a thief who then fails, and that for its price."""
    moonlit = {id for game in tally.games for id in game.shown_by}
    items: list[Item] = [*plan.mansion.lights, *(each for each in plan.mansion.openings if each.id in moonlit)]
    return _games_foiled("Light", plan, tally, items, lambda game: game.shown_by)


def lengths(plan: Plan, tally: Tally) -> Breakdown:
    """How many turns the games last, in bands."""
    bands = sorted(tally.grouped(lambda game: [math.ceil(game.turns / _TURNS_IN_A_BAND) * _TURNS_IN_A_BAND]).items())
    named = ((f"{last - _TURNS_IN_A_BAND + 1} to {last} turns", games, "") for last, games in bands)
    return _with_escapes("Length", tally, named)


def _with_escapes(head: str, tally: Tally, groups: Iterable[tuple[str, Tally, str]]) -> Breakdown:
    rows = [
        Row((name, percent(group.runs / tally.runs), percent(group.escaped.share)), group.games, id)
        for name, group, id in groups
    ]
    return Breakdown((head, "Games", "Escapes"), rows)


def _games_foiled(
    head: str, plan: Plan, tally: Tally, items: Iterable[Item], foilers: Callable[[GameSummary], Iterable[str]]
) -> Breakdown:
    foiled = tally.grouped(lambda game: () if game.escaped else foilers(game))
    rows = []
    for item in items:
        games = foiled[item.id].games if item.id in foiled else ()
        share, name = len(games) / tally.runs, capitalized(_name(plan, item))
        if isinstance(item, Opening):
            cells = f"Moonlight in {_room_name(plan, item)}", "–", percent(share), "–"
        else:
            price = price_of(item, plan.rules)
            worth = f"{share * _WORTH_PER_DOLLARS / price:.1%}" if price > 0 else "–"
            cells = name, price_tag(item, plan.rules).replace("not set", "–"), percent(share), worth
        rows.append(Row(cells, games, item.id))
    return Breakdown(
        (head, "Price", "Foils", f"Per ${_WORTH_PER_DOLLARS}"), sorted(rows, key=lambda row: -len(row.games))
    )


def _place(plan: Plan, incident: Incident | None) -> list[str]:
    return [capitalized(plan.place_name(*incident.spot))] if incident else []


def _name(plan: Plan, item: Item) -> str:
    return f"{item.label}, {_room_name(plan, item)}" if isinstance(item, Light | Fixture) else plan.name_of(item)


def _room_name(plan: Plan, item: Light | Fixture | Opening) -> str:
    if gap := plan.storey(item.level).gaps.get(item.id):
        return plan.names[max(gap.wall.rooms, key=lambda room: room.indoors).id]
    return plan.place_name(point(item.at), item.level)


def _way_name(plan: Plan, id: str) -> str:
    if not isinstance(opening := plan.items.get(id), Opening):
        return "Never gets in"
    wall = plan.storey(opening.level).gaps[id].wall
    side = compass_point(bearing(-wall.towards(wall.rooms[0])))
    return f"{_room_name(plan, opening)}, {side} {opening.label}"
