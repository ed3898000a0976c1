"""Playtest games whose chance of an escape is given, so that a search can be checked against the truth, and quickly."""

import math
from random import Random

from mansion.heist.advice.fair import search
from mansion.heist.playtest.summary import GameSummary, Incident
from mansion.model.people import skill_points
from mansion.plan.walking import Spot
from named_items import fixture, mansion_of, opening, room

HOUSE = mansion_of(
    room("hall", 0, 5, 8, 10),
    room("bedroom", 0, 0, 5, 5, "master_bedroom"),
    room("toilet", 5, 2, 8, 5, "toilet"),
    room("kitchen", 8, 5, 12, 10, "kitchen"),
    opening("front", 4, 10),
    opening("inner", 2.5, 5),
    opening("privy", 6.5, 5),
    opening("service", 8, 7.5),
    opening("pane", 0, 2.5, "window"),
    fixture("gold", 2.5, 2, "treasure"),
)
"""A legal house with nobody in it. The scripted thief comes in by the front door, and leaves by the bedroom window."""
_PATH = tuple(Spot(at, 0) for at in (4 + 10.5j, 4 + 9.5j, 3 + 7j, 2.5 + 4j, 2.5 + 2.5j, 0.5 + 2.5j, -0.5 + 2.5j))


def chance_by_guards(mansion):
    """A chance of escape that falls with the guards' skill, and with nothing else."""
    return 1 / (1 + math.exp(sum(skill_points(each.kind) for each in mansion.guards) / 20 - 2.5))


def scripted_game(mansion, seed, chance):
    """A game in `HOUSE` that is an escape with that chance, and in which every guard and light plays a part."""
    guards = [each.id for each in mansion.guards]
    fields = dict.fromkeys(GameSummary._fields) | {
        "seed": seed,
        "ending": "away" if Random(seed).random() < chance else "caught",
        "path": _PATH,
        "noticed": Incident(3, _PATH[2], guards[0]) if guards else None,
        "noticed_by": frozenset(guards),
        "shown_by": frozenset(each.id for each in mansion.lights),
        "wounds": dict.fromkeys(guards, 1),
    }
    return GameSummary(**fields)


def script_games(monkeypatch, chance_of):
    """Make advice play scripted games, at the chance that `chance_of` gives a mansion. Returns each call's batches."""
    calls = []

    def play_batches(batches, progress, never_here):
        calls.append(batches)
        progress(1)
        return [[scripted_game(mansion, seed, chance_of(mansion)) for seed in seeds] for mansion, _, seeds in batches]

    monkeypatch.setattr(search, "play_batches", play_batches)
    return calls
