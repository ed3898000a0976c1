"""A mansion without its secrets.

What a thief may see is drawn from this copy alone, so no secret can move a crop, a label or a page break.
"""

from dataclasses import replace

from mansion.caching import cached
from mansion.model.mansion import LevelInfo, Mansion
from mansion.plan.plan import Plan, plan_of


@cached
def without_secrets(plan: Plan) -> Plan:
    """The plan of only what thieves may see.

    What is kept is listed, not what is dropped, so anything that a mansion gains later starts as a secret.
    """
    mansion = plan.mansion
    return plan_of(
        Mansion(
            name=mansion.name,
            moon=mansion.moon,
            house_rules={key: value for key, value in mansion.house_rules.items() if _is_public(key)},
            rooms=tuple(replace(room, decoy=False) if room.decoy else room for room in mansion.rooms),
            openings=mansion.openings,
            stairs=mansion.stairs,
            lights=mansion.lights,
            fixtures=tuple(fixture for fixture in mansion.fixtures if fixture.traits.is_public),
            levels=tuple(LevelInfo(level=info.level, name=info.name) for info in mansion.levels if info.name),
        )
    )


def _is_public(house_rule: str) -> bool:
    """Whether a house rule is printed on the table: the lights' values are, and the floors' footsteps."""
    return house_rule.startswith("lights.") or house_rule.endswith(".footsteps")
