"""Simple-minded thieves, whom the playtest's thief must beat under the same rules."""

from dataclasses import replace

from mansion.game.orders import Order
from mansion.heist.playtest.player import ThiefPlayer
from mansion.plan.laps import MeasuredWalk


class BlindDash(ThiefPlayer):
    """He searches as the playtest's thief does, but always at full Speed, and blind to people, light and floors."""

    def observe(self, knowledge, house):
        super().observe(knowledge._replace(figures=(), unknown_markers=()), house)

    def _situation(self, knowledge, house):
        now = super()._situation(knowledge._replace(figures=(), unknown_markers=()), house)
        return replace(now, caution=0, wariness=0, sightings=[])


def follower_of(world, heist):
    """A thief who knows where the treasure is, and keeps as near to a route's timetable as whole turns allow.

    He must start where the route does. If he falls behind, he goes on from where he is.
    """
    spots = [step.spot for step in heist.steps]
    phases = [step.phase for step in heist.steps]
    theft = phases.index(heist.theft)

    class Follower:
        def __init__(self, *_):
            self.reached = 0

        def observe(self, knowledge, house):
            pass

        def order(self, knowledge, house):
            me, left = knowledge.thieves[0], 6 - knowledge.phase % 6
            if me.plot:
                return None
            speed, last = min(heist.speed, me.skills.speed), len(spots) - 1 if me.has_treasure else theft
            stride, walk = (speed + 3) / 6, (me.pose.spot,)
            self.reached = min(range(self.reached + 1), key=lambda place: (_apart(spots[place], walk[0]), -place))
            while self.reached < last and phases[self.reached] < knowledge.phase + left:
                longer = walk + world.thief_paths.walk(walk[-1], spots[self.reached + 1])[1:]
                if MeasuredWalk(longer).length > stride * left - 0.01:
                    break
                walk, self.reached = longer, self.reached + 1
            can_take = self.reached == theft and MeasuredWalk(walk).length < stride * (left - 1) - 0.01
            return Order(speed, walk[1:], "take" if can_take and not me.has_treasure else None)

    return Follower


def _apart(one, other):
    return round(abs(one.at - other.at) + 10 * abs(one.level - other.level), 3)
