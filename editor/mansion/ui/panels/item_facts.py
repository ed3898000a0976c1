"""What the rules make of a thing, in words."""

from mansion.audit.bill import price_of, price_tag
from mansion.audit.people import blockage, skills_fault
from mansion.audit.quota_fixes import rooms_counted
from mansion.audit.quotas import quotas
from mansion.fields.footsteps import floor_multiplier
from mansion.game.boredom_checks import boredom_check_of
from mansion.model import people
from mansion.model.items import Civilian, Figure, Guard, Item, Light, Note, Room, ThiefRoute
from mansion.model.mansion import Mansion
from mansion.model.rules import PHASES_PER_TURN
from mansion.plan.decoys import suspected_rooms, treasure_room
from mansion.plan.plan import Plan
from mansion.words import capitalized, counted, dollars, listed, number, percent, titled


def describe_items(plan: Plan, items: list[Item]) -> list[str]:
    """Sentences on one item's price and what the rules make of it, or on the total price of several."""
    if len(items) != 1:
        return [f"Price {dollars(sum(price_of(item, plan.rules) for item in items))} in all."] if items else []
    item = items[0]
    if isinstance(item, Note | ThiefRoute):
        return ["Only the Owner sees this."]
    price = f"Price {price_tag(item, plan.rules)}."
    if isinstance(item, Room):
        area = number(plan.layout(item.level).shape(item).area, 1)
        return [
            f"{price} {area} square inches. Footsteps × {floor_multiplier(plan.rules, item)}.",
            *_decoy_facts(plan, item),
        ]
    if isinstance(item, Light):
        value = plan.rules.whole(f"lights.{item.kind}.value")
        return [f"{price} Light {value}, which reaches {counted(value, 'inch', 'inches')}."]
    if isinstance(item, Civilian | Guard):
        pace = f"Moves {number(people.inches_a_turn(item))} inches a turn. Health {people.health_of(item)}."
        own = _guard_facts(plan, item) if isinstance(item, Guard) else _civilian_facts(plan, item)
        return [f"{price} {pace}", *own, _route_fact(plan, item)]
    return [price]


def _decoy_facts(plan: Plan, room: Room) -> list[str]:
    decoys = [each for each in suspected_rooms(plan) if each != treasure_room(plan)]
    if room in decoys:
        return [f"A decoy{'' if room.decoy else ', by lot'}: thieves are told that it may hold the treasure."]
    if decoys and room == treasure_room(plan):
        return [f"Thieves are told that the treasure is here or in {listed(map(plan.name_of, decoys), 'or')}."]
    return []


def _guard_facts(plan: Plan, guard: Guard) -> list[str]:
    left = f"{people.points_left(guard)} of {people.skill_points(guard.kind)} skill points left"
    found = [f"{left}: {fault}." if (fault := skills_fault(guard)) else f"{left}."]
    if boredom := boredom_check_of(guard, plan.lap(guard)):
        found.append(f"Grows bored with a chance of {percent(boredom.chance)} {boredom.when}.")
    return found


def _civilian_facts(plan: Plan, civilian: Civilian) -> list[str]:
    skills = people.skills_of(civilian)
    found = [", ".join(f"{titled(name)} {getattr(skills, name)}" for name in people.skill_names(civilian)) + "."]
    return [*found, people.trait_effect(civilian.trait, plan.rules)] if civilian.trait else found


def _route_fact(plan: Plan, figure: Figure) -> str:
    lap, name = plan.lap(figure), capitalized(people.route_name(figure.route.kind, guard=isinstance(figure, Guard)))
    if blockage(plan, figure):
        return f"{name}: it cannot be walked. See Findings."
    turns = counted(lap.phases / PHASES_PER_TURN, "turn")
    return f"{name}: a lap is {number(lap.length, 1)} inches, and takes {turns}." if lap.length else f"{name}."


def rooms_needed(mansion: Mansion) -> str:
    """A sentence on the bedrooms and barracks that the mansion's people need."""
    needs = [f"{rooms_counted(each.needed, each.kind)} ({each.built} built)" for each in quotas(mansion) if each.needed]
    return f"These people need {listed(needs)}." if needs else "Nobody needs a bedroom or barracks yet."
