"""What a thief spends a phase on: when it can be done, and what comes of it."""

from mansion.fields.sight import is_ahead
from mansion.game.events import Event
from mansion.game.fights import set_health
from mansion.game.phase import Phase
from mansion.game.state import Action, GameState, Sound, Target, ThiefState
from mansion.game.surroundings import is_within
from mansion.game.targets import TARGET_KINDS, Thing, spot_of_target, things_for
from mansion.game.thieves import KIT_ITEMS
from mansion.game.world import World
from mansion.model.items import Light, Opening
from mansion.model.people import field_of_view
from mansion.model.rules import PHASES_PER_TURN, RULEBOOK
from mansion.plan.walking import Spot
from mansion.words import counted

_REACH_RULES: dict[Action, str] = {
    "take": "take",
    "snuff": "snuff",
    "stop_generator": "stop_generator",
    "open": "door",
    "shut": "door",
    "lift": "lift",
}
_POINTED_AT = RULEBOOK["base.side"] / 2
"""How many inches from a thing a point may be, and still mean that thing."""


def reach_of(world: World, action: Action) -> float | None:
    """From how many inches an action works, or None if it has no such limit. For a blackjack, bases must touch."""
    if action.endswith("arrow"):
        return world.rules["play.actions.arrow.within"]
    return world.rules[f"play.actions.{_REACH_RULES[action]}.within"] if action in _REACH_RULES else None


def is_open(world: World, state: GameState, door: str) -> bool:
    """Whether a door stands open in a game."""
    opening = world.plan.items[door]
    return (isinstance(opening, Opening) and opening.open) != (door in state.doors_moved)


def why_not(world: World, state: GameState, thief: ThiefState, action: Action, thing: Thing | None) -> str:
    """What keeps a thief from an action where he stands, as the end of a sentence, or "" if he can do it."""
    here, lines = thief.pose.spot, world.surroundings(state).lines
    if action == "leave":
        return "" if world.is_at_edge(here) else "he is not at the edge of the grounds"
    if action == "drop":
        return "" if thief.body else "he carries no body"
    if action in KIT_ITEMS and action not in thief.kit:
        return "he has none left"
    if not thing:
        return f"there is no {TARGET_KINDS[action]} within his reach" if action in TARGET_KINDS else ""
    if (reach := reach_of(world, action)) is not None:
        if here.level != thing.spot.level:
            return "it is on another level"
        if not is_within(here, thing.spot, reach):
            return f"it is more than {counted(reach, 'inch', 'inches')} away"
        if action.endswith("arrow") and not lines.on_clear_line(here, thing.spot):
            return "he has no clear line to it"
        if not lines.can_reach(here, thing.spot, reach):
            return "a wall or a door is in the way"
    return _why_unsuitable(world, state, thief, action, thing)


def _why_unsuitable(world: World, state: GameState, thief: ThiefState, action: Action, thing: Thing) -> str:
    item = world.plan.items.get(thing.id)
    match action:
        case "take" if any(each.has_treasure for each in state.thieves):
            return "it is already taken"
        case "take" if world.room_at(thief.pose.spot) != world.room_at(thing.spot):
            return "it is in another room"
        case "snuff" | "water_arrow" if isinstance(item, Light) and not world.conditions_with(state.put_out).shines(
            item
        ):
            return "it is already out"
        case "stop_generator" if thing.id in state.put_out:
            return "it is already stopped"
        case "open" | "shut" if is_open(world, state, thing.id) == (action == "open"):
            return f"it is already {action}"
        case "blackjack":
            return _why_no_blackjack(world, state, thief, thing.id)
        case "lift":
            return _why_no_lift(world, state, thief, thing)
    return ""


def _why_no_blackjack(world: World, state: GameState, thief: ThiefState, id: str) -> str:
    victim, lines = state.figure(id), world.surroundings(state).lines
    here, there = thief.pose.spot, victim.pose.spot
    if victim.is_down:
        return "the victim is already down"
    if not (world.touches(here, there) and lines.sight(here.level).walls.is_clear(here.at, there.at)):
        return "their bases do not touch"
    if victim.status in ("alert", "pursuit", "panicked"):
        return f"the victim is {'in pursuit' if victim.status == 'pursuit' else victim.status}"
    return "he is in the victim’s view" if is_ahead((victim.pose, field_of_view(victim.status)), here.at) else ""


def _why_no_lift(world: World, state: GameState, thief: ThiefState, body: Thing) -> str:
    if not state.figure(body.id).is_down:
        return "it is no body"
    if thief.body:
        return "" if thief.body == body.id else "he already carries a body"
    if any(each.body == body.id for each in state.thieves):
        return "another thief carries it"
    is_obese = world.profiles[body.id].trait == "obese"
    return "an obese body takes two thieves" if is_obese and not _partner(world, state, thief, body) else ""


def _partner(world: World, state: GameState, thief: ThiefState, body: Thing) -> ThiefState | None:
    """Another thief who is free, and near enough to help lift a body."""
    reach, lines = world.rules["play.actions.lift.within"], world.surroundings(state).lines
    free = (each for each in state.thieves if each.id != thief.id and each.is_playing and not each.body)
    return next((each for each in free if lines.can_reach(each.pose.spot, body.spot, reach)), None)


def aimed_at(world: World, state: GameState, thief: ThiefState, action: Action, target: Target) -> Thing | None:
    """The thing or the point that a target means. With none, it is the nearest thing that the action works on."""
    here = thief.pose.spot
    if isinstance(target, str):
        return Thing(target, spot_of_target(world, state, target, here))
    if action not in TARGET_KINDS:
        return Thing("", target) if target else None
    things = sorted(
        things_for(world, state, action, target or here), key=lambda it: abs(it.spot.at - (target or here).at)
    )
    if target:
        pointed = [it.id for it in things if is_within(it.spot, target, _POINTED_AT)]
        return aimed_at(world, state, thief, action, pointed[0]) if pointed else None
    near = [each for each in things if is_within(here, each.spot, reach_of(world, action) or 2 * _POINTED_AT * 2**0.5)]
    return next((each for each in near if not why_not(world, state, thief, action, each)), near[0] if near else None)


def act(phase: Phase, thief: ThiefState, action: Action, target: Target) -> None:
    """Carry out a thief's action or, if the game has overtaken it, say why it fails."""
    world, state = phase.world, phase.result()[0]
    thing = aimed_at(world, state, thief, action, target)
    if reason := why_not(world, state, thief, action, thing):
        phase.events.append(Event(phase.number, "failed", thief.id, thing.id if thing else "", None, action, reason))
        return
    about, spot = (thief.body, thief.pose.spot) if action == "drop" else thing or ("", thief.pose.spot)
    phase.log("acts", thief.id, about, spot, action)
    if action in KIT_ITEMS:
        used = thief.kit.index(action)
        phase.put_thief(thief := thief._replace(kit=thief.kit[:used] + thief.kit[used + 1 :]))
    _change_mansion(phase, action, about, spot)
    _change_people(phase, state, thief, action, Thing(about, spot))


def _change_mansion(phase: Phase, action: Action, id: str, spot: Spot) -> None:
    state, rules = phase.state, phase.rules
    match action:
        case "snuff" | "water_arrow" | "stop_generator":
            phase.state = state._replace(put_out=state.put_out | {id}, believed_out=state.believed_out | {id})
        case "open" | "shut":
            phase.state = state._replace(doors_moved=state.doors_moved ^ {id})
        case "moss_arrow":
            phase.state = state._replace(moss=(*state.moss, spot))
        case "noisemaker_arrow":
            last = phase.number + rules.whole("play.items.noisemaker_arrow.turns") * PHASES_PER_TURN - 1
            sound = Sound(spot, rules.whole("play.items.noisemaker_arrow.sound"), last)
            phase.state = state._replace(sounds=(*state.sounds, sound))
        case "take":
            phase.state = state._replace(treasure_found=True)


def _change_people(phase: Phase, state: GameState, thief: ThiefState, action: Action, thing: Thing) -> None:
    match action:
        case "take":
            phase.put_thief(thief._replace(has_treasure=True))
        case "leave":
            phase.put_thief(thief._replace(is_gone=True, plot=None, body=""))
        case "healing_potion":
            phases = phase.rules.whole("play.items.healing_potion.turns") * PHASES_PER_TURN
            phase.put_thief(thief._replace(heals_in=thief.heals_in or phase.number + phases))
        case "blackjack":
            set_health(phase, thing.id, 0)
        case "lift" if not thief.body:
            is_obese = phase.world.profiles[thing.id].trait == "obese"
            if is_obese and (partner := _partner(phase.world, state, thief, thing)):
                phase.put_thief(partner._replace(body=thing.id, is_off_course=True))
            phase.put_thief(thief._replace(body=thing.id))
        case "drop":
            for carrier in [each for each in phase.thieves.values() if each.body == thing.id]:
                phase.put_thief(carrier._replace(body=""))
