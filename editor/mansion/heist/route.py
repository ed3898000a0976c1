"""The thief's safest route."""

from dataclasses import replace

from mansion.fields.conditions import Conditions
from mansion.heist.obstacles import obstacle
from mansion.heist.outcome import Heist
from mansion.heist.story import told
from mansion.heist.survey import Survey
from mansion.heist.thief import Thief
from mansion.plan.plan import Plan
from mansion.progress import Progress, part


def safest_route(plan: Plan, thief: Thief, conditions: Conditions, progress: Progress) -> Heist:
    """The route with the highest chance that nobody sees or hears him, and the shortest among equals.

    Of the conditions, the phase, Speed and turns are not read. Raises `MansionError` unless there is exactly one
    treasure, or if the search would not fit in memory.
    """
    progress(0)
    if blocked := obstacle(plan, thief):
        return Heist(speed=thief.speed, summary=blocked)
    survey = Survey(plan, thief, conditions, part(progress, 0, 1.5))
    attempt = survey.best(part(progress, 2, 3))
    heist = told(survey.watch, attempt.footfalls, thief)
    return heist if heist.unnoticed else replace(heist, summary=f"{heist.summary} This is his least exposed route.")
