"""A game as the Owner sees it, in any phase that has been played or between two."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from mansion.fields.conditions import FigureSnapshot
from mansion.game.state import GameState
from mansion.geometry.plane import point
from mansion.model.people import health_of
from mansion.plan.laps import Pose
from mansion.plan.plan import Plan
from mansion.render import game, people
from mansion.render.marks import Sprites, sprite
from mansion.render.symbols import fixture_sprite
from mansion.render.theme import SOFT_INK

_BESIDE_FIGURE = complex(0.36, 0.3)


def figure_poses(state: GameState) -> list[Pose]:
    """The poses of the figures and the bodies that thieves are drawn clear of, which is all but those carried."""
    carried = {thief.body for thief in state.thieves}
    return [figure.pose for figure in state.figures if figure.id not in carried]


def _pose_between(one: Pose, other: Pose, share: float) -> Pose:
    """The pose a share of the way from one phase's to the next's. On the way to another level it is the first."""
    return one._replace(at=one.at + (other.at - one.at) * share) if one.level == other.level else one


@dataclass(frozen=True)
class GamePlayback:
    """The phases of a game, to show or to animate. A `moment` of it is a phase, with a fraction between two."""

    plan: Plan
    states: tuple[GameState, ...]
    followed: str
    """The id of the thief whom the view follows from level to level."""
    tile_numbers: Mapping[str, str] = field(compare=False)
    """The number on each room's tile, by the room's id."""

    @property
    def last_phase(self) -> int:
        return len(self.states) - 1

    def timeline_end(self, usual: int) -> int:
        """The phase at which the timeline ends, which is the game's last whatever is usual."""
        return self.last_phase

    def state_at(self, moment: float) -> GameState:
        """The state at a moment, with everybody part of the way to where the next phase has him."""
        now, then = (self.states[min(int(moment) + ahead, self.last_phase)] for ahead in (0, 1))
        if not (share := moment % 1):
            return now
        thieves, figures = zip(now.thieves, then.thieves, strict=True), zip(now.figures, then.figures, strict=True)
        return now._replace(
            thieves=tuple(one._replace(pose=_pose_between(one.pose, other.pose, share)) for one, other in thieves),
            figures=tuple(one._replace(pose=_pose_between(one.pose, other.pose, share)) for one, other in figures),
        )

    def thief_level(self, moment: float) -> int:
        """The level that the followed thief is on at a moment."""
        return self.state_at(int(moment)).thief(self.followed).pose.level

    def figure_states(self, moment: float) -> list[FigureSnapshot]:
        """The figures who are on their feet at a moment."""
        return [figure.snapshot for figure in self.state_at(moment).figures if not figure.is_down]

    def sprites(self, level: int, moment: float) -> Sprites:
        """All but the figures on their feet: laid rooms, effects, the treasure, bodies, wounds and thieves."""
        state, plan, badges = self.state_at(moment), self.plan, people.badges(self.plan.mansion)
        found: Sprites = {
            room.id: sprite(game.laid_room, plan.layout(level).shape(room), self.tile_numbers[room.id])
            for room in plan.rooms(level)
            if room.id in state.laid
        }
        found |= game.effect_sprites(plan.rules, level, state.moss, state.fireballs)
        for sound in state.sounds:
            if sound.spot.level == level:
                found[sound] = sprite(game.noise_marks, sound.value, at=sound.spot.at)
        if state.treasure and state.treasure.level == level and not any(each.has_treasure for each in state.thieves):
            found["treasure"] = fixture_sprite(plan.treasures[0])._replace(at=state.treasure.at)
        for each in plan.generators(level):
            if each.id in state.put_out:
                found[each.id] = sprite(people.text_plate, 0.55j, "stopped", SOFT_INK, at=point(each.at))
        carried = {thief.body for thief in state.thieves}
        for figure, record in zip(state.figures, plan.mansion.figures, strict=True):
            if figure.pose.level != level:
                continue
            at, share = figure.pose.at, figure.health / health_of(record)
            if figure.is_down:
                beside = _BESIDE_FIGURE if figure.id in carried else 0
                found[figure.id] = sprite(game.body_marks, badges[figure.id], at=at + beside)
            elif share < 1:
                found[figure.id, "health"] = sprite(game.health_bar, share, at=at)
            if figure.id in state.on_table and figure.id not in state.identified:
                found[figure.id, "unknown"] = sprite(game.unknown_marker, 0.17, at=at + _BESIDE_FIGURE * 1.15)
        return found | game.thief_sprites(state.thieves, level, plan.rules["play.thieves.health"], figure_poses(state))
