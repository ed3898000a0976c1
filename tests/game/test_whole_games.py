"""Whatever the thieves and the Owner do, a game keeps its rules, can be undone, and goes on the same after saving."""

import os
import subprocess
import sys
from collections import Counter
from itertools import pairwise
from random import Random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from mansion.game.dice import Dice, RollKey
from mansion.game.knowledge import known
from mansion.game.narration import Narrator
from mansion.game.saved_game import decode_game, encode_game
from mansion.game.surroundings import least_walk_length
from mansion.game.world import World
from random_games import overruled, played_on, random_game, random_start, random_world

SEEDS = st.integers(0, 2**16)


class GameNight(RuleBasedStateMachine):
    @initialize(house=st.sampled_from([0, 6]), seed=SEEDS, thieves=st.integers(1, 4))
    def begin(self, house, seed, thieves):
        self.world = random_world(house)
        self.games = [random_start(self.world, seed, thieves)]

    @property
    def game(self):
        return self.games[-1]

    def played(self, world, game, seed, phases):
        random = Random(seed)
        for _ in range(phases):
            game = game if game.state.ending else played_on(world, game, random)
        return game

    @rule(seed=SEEDS, phases=st.integers(1, 6))
    def play(self, seed, phases):
        self.games.append(self.played(self.world, self.game, seed, phases))
        for before, after in pairwise(self.game.states[self.games[-2].state.phase :]):
            assert before.explored <= after.explored
            assert after.is_noticed >= before.is_noticed
            for was, now in zip(before.thieves, after.thieves, strict=True):
                assert not Counter(now.kit) - Counter(was.kit)
                assert now.health <= was.health or was.heals_in == after.phase
                assert now.pose == was.pose or was.is_playing
                assert now.pose.level != was.pose.level or least_walk_length(was.pose, now.pose) <= 1.01
            for was, now in zip(before.figures, after.figures, strict=True):
                assert now.health <= was.health
                assert now.pose.spot == was.pose.spot or was.is_down or now.is_down or not was.is_held

    @rule(seed=SEEDS)
    def overrule(self, seed):
        self.games.append(overruled(self.world, self.game, Random(seed)))

    @precondition(lambda self: len(self.games) > 1)
    @rule(seed=SEEDS)
    def undo(self, seed):
        """What is played and then undone leaves no trace."""
        self.games.pop()
        assert self.played(self.world, self.game, seed, 2) == self.played(self.world, self.game, seed, 2)

    @rule(seed=SEEDS)
    def save_and_load(self, seed):
        opened = decode_game(encode_game(self.game))
        assert opened == self.game
        assert self.played(World(self.world.plan), opened, seed, 3) == self.played(self.world, self.game, seed, 3)
        self.games.append(opened)

    @invariant()
    def the_state_holds_together(self):
        world, state = self.world, self.game.state
        assert [each.phase for each in self.game.states] == [*range(state.phase + 1)]
        assert [each.pose.spot for each in state.thieves if each.has_treasure] in ([], [state.treasure])
        assert (state.ending == "caught") == all(each.is_down for each in state.thieves)
        assert state.laid <= state.explored
        for thief in state.thieves:
            assert thief.is_playing or not (thief.body or thief.plot)
            assert not thief.body or state.figure(thief.body).is_down
            assert thief.pose.level == 0 or world.room_at(thief.pose.spot)
        for figure in state.figures:
            room = world.room_at(figure.pose.spot)
            assert not room or (room in state.laid) == (figure.id in state.on_table)
            if figure.foe:
                assert figure.health
                assert state.thief(figure.foe).is_playing
                assert world.touches(figure.pose.spot, state.thief(figure.foe).pose.spot)
        assert {each.id for each in known(world, state).figures} <= state.identified

    def teardown(self):
        if hasattr(self, "games"):
            narrator = Narrator(self.world.plan, self.game.state.thieves)
            assert all(narrator.sentence(event).endswith(".") for event in self.game.events)


TestGameNight = GameNight.TestCase
TestGameNight.settings = settings(max_examples=8, stateful_step_count=20)


def test_a_game_does_not_depend_on_how_python_orders_sets():
    script = "import random_games as r, mansion.game.saved_game as s; print(s.encode_game(r.random_game(6, 30)).hex())"
    other_order = {"PYTHONHASHSEED": "1", "PYTHONPATH": os.pathsep.join(sys.path)}
    printed = subprocess.check_output([sys.executable, "-c", script], env=os.environ | other_order, text=True)
    assert bytes.fromhex(printed) == encode_game(random_game(6, 30))


def test_seeded_dice_are_even_and_thrown_ones_take_their_place():
    keys = [RollKey(phase, "blow", "g", "t") for phase in range(2000)]
    counts = Counter(face for key in keys for face in Dice(1).faces(key, 3))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(900 < count < 1100 for count in counts.values())
    assert Dice(1, {keys[0]: (6, 6, 1)}).faces(keys[0], 3) == (6, 6, 1)
    assert [Dice(1).faces(key, 3) for key in keys[:9]] != [Dice(2).faces(key, 3) for key in keys[:9]]
