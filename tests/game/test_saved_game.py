"""A `.game` file gives back the very game that was saved, or says why it cannot."""

import json
import math
from contextlib import suppress
from functools import reduce
from operator import getitem
from random import Random

import pytest

from mansion.errors import MansionError
from mansion.game.dice import Dice
from mansion.game.narration import Narrator
from mansion.game.saved_game import decode_game, encode_and_verify_game, encode_game, load_mansion_or_game
from mansion.game.state import Climb, Errand, HeardFigure, Plot, Sound
from mansion.game.step import step
from mansion.game.world import World
from mansion.plan.plan import plan_of
from mansion.plan.walking import Spot
from samples import DATA, path_of

FROZEN = DATA / "every-key.game"
GONE = object()


def spoilt(path, value):
    """The frozen file with one value changed, or taken out."""
    data = json.loads(FROZEN.read_bytes())
    *parents, key = path
    owner = reduce(getitem, parents, data)
    if value is GONE:
        del owner[key]
    else:
        owner[key] = value
    return json.dumps(data).encode()


def test_the_frozen_file_of_version_1_opens_whole():
    game = load_mansion_or_game(FROZEN)
    (thief, other), (servant, guard), state = game.state.thieves, game.state.figures, game.state
    assert (game.mansion.name, game.seed, game.boredom, len(game.states)) == ("Miller’s Cottage", 7, False, 17)
    assert game.states[1].thieves[0].pose == (-2 + 3.5j, 0, 90)
    walk = thief.pose.spot, Spot(1.5 + 1.5j, 0)
    assert thief.plot == Plot(2, walk, 0.5, (Climb(1, "bed1"),), "open", "door2", 45)
    assert (thief.has_treasure, thief.body, thief.kit) == (True, "civilian1", ("water_arrow", "water_arrow"))
    assert (other.name, other.grade, other.is_gone, servant.is_down) == ("Wren", "green", True, True)
    assert guard.errand == Errand("following", guard.pose.spot, servant.pose.spot, 1, "civilian1", 30)
    assert (guard.health, guard.resisted, guard.is_held) == (3.5, {"clock", "window"}, True)
    assert (state.put_out, state.doors_moved, state.ending) == ({"torch1"}, {"door1"}, "empty_handed")
    assert state.sounds == (Sound(Spot(6 + 8j, 0), 8, 18),)
    assert state.heard == (HeardFigure("guard1", Spot(9 + 5.5j, 0), 13),)
    assert game.events[-2].roll == ((15, "resist", "guard1", "clock", 1), 5, (5, 2), 2, ())
    assert json.loads(encode_game(game)) == json.loads(FROZEN.read_bytes())


def test_a_phase_holds_only_what_changed():
    assert json.loads(encode_game(load_mansion_or_game(FROZEN)))["phases"][-1] == {
        "phase": 16,
        "ending": "empty_handed",
    }


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (["format"], "mansion", 'this is not a saved game: "format" must be "mansion_game", not "mansion"'),
        (["version"], 2, '"version" is 2, but this editor reads games up to version 1'),
        (["mansion"], GONE, '"mansion" is missing'),
        (["mansion", "version"], 99, 'its "mansion": "version" is 99'),
        (["mansion", "fixtures"], [], "a game needs exactly one treasure, and the mansion has none"),
        (["mansion", "guards"], [], '"figures" holds "guard1", and the game has no such figure'),
        (["start", "figures", 0], GONE, 'phase 1: "figures" holds "civilian1"'),
        (["start", "thieves", 0, "pose", "at"], [math.nan, 1], 'phase 0: "at" must be an ordinary number, not NaN'),
        (["start", "thieves", 0, "skills", "weapon"], 9999, 'phase 0: thief "t1": his skills come to 10013 points'),
        (["start", "laid"], ["attic"], 'phase 0: "laid" holds "attic", and the game has no such room'),
        (["phases", 2], GONE, 'phase 3: "phase" is 4, so a phase is missing or out of order'),
        (["phases", 2, "mood"], 1, 'phase 3: "mood" is not a known key'),
        (["phases", 2, "put_out"], ["door1"], "the game has no such light or generator"),
        (
            ["phases", 0, "figures", "guard1", "pose", "level"],
            3,
            'phase 1: "guard1": "level" is 3, and the',
        ),
        (["phases", 0, "figures", "guard1", "health"], 1e9, '"health" must be at most 100, not 1000000000'),
        (["phases", 0, "figures", "guard1", "foe"], "t9", 'figure "guard1": "foe" holds "t9"'),
        (["phases", 0, "figures", "guard1", "status"], "panicked", 'he cannot have the status "panicked"'),
        (["phases"], [{}] * 6001, '"phases" may hold at most 6,000 entries'),
        (["orders"], [{"thief": "t1", "order": {}}], 'entry 1 of "orders": "thief" holds "t1", and the game has no'),
        (["orders"], [{"thief": "t1", "order": {"speed": 9}}], 'entry 1 of "orders": "speed" must be at most 6'),
        (["events", 2, "who"], "attic", 'entry 3 of "events": "who" holds "attic"'),
        (["events", 4, "spot"], GONE, 'entry 5 of "events": it lacks something that an event of the kind "appears"'),
        (["events", 0, "roll", "faces"], [7], 'entry 1 of "events": "faces" must be at most 6, not 7'),
    ],
)
def test_a_refusal_names_the_place_and_the_cause(path, value, message):
    with pytest.raises(MansionError) as refusal:
        decode_game(spoilt(path, value))
    assert message in str(refusal.value)


def test_a_cut_file_is_refused_by_name_and_a_mansion_is_no_game(tmp_path):
    (cut := tmp_path / "cut.game").write_bytes(FROZEN.read_bytes()[:5000])
    with pytest.raises(MansionError, match=r"cut.game: line \d+, column \d+: the file stops short"):
        load_mansion_or_game(cut)
    with pytest.raises(MansionError, match=r"this is not a saved game"):
        decode_game(path_of("cottage").read_bytes())


def paths_in(data, path=()):
    entries = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    for key, value in entries:
        yield (*path, key)
        yield from paths_in(value, (*path, key))


def test_a_spoilt_file_is_refused_or_can_be_told_and_played_on():
    data, random, opened = json.loads(FROZEN.read_bytes()), Random(0), 0
    paths = [*paths_in(data["phases"][14], ("phases", 14)), *paths_in(data["events"][:12], ("events",))]
    for path in random.sample(paths, 60):
        with suppress(MansionError):
            game = decode_game(spoilt(path, random.choice([GONE, None, "", "t1", -1, 0, 1999, [], {}, True])))
            world, opened = World(plan_of(game.mansion)), opened + 1
            _, events = step(world, game.states[15], {}, Dice())
            assert all(map(Narrator(world.plan, game.state.thieves).sentence, game.events + events))
    assert 5 < opened < 55


def test_a_game_that_would_not_open_again_is_refused_before_it_is_saved():
    game = load_mansion_or_game(FROZEN)
    assert decode_game(encode_and_verify_game(game)) == game
    with pytest.raises(MansionError, match=r'phase 16: "laid" holds "attic"'):
        encode_and_verify_game(game.after(game.state._replace(laid=frozenset({"attic"})), ()))
