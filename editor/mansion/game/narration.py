"""The sentences that tell a game's events to the Owner, in the table's terms."""

from collections.abc import Sequence

from mansion.game.dice import Roll
from mansion.game.distractions import Distraction
from mansion.game.events import Event, EventKind
from mansion.game.state import Ending, FigureState, ThiefState
from mansion.model.items import Civilian
from mansion.plan.descriptions import describe_place, describe_point
from mansion.plan.plan import Plan
from mansion.plan.squares import describe_square
from mansion.words import capitalized, counted, one_line, spaced, with_article

ENDINGS: dict[Ending, str] = {
    "unnoticed": "The treasure is gone, and nobody noticed a thief.",
    "away": "The thieves get away with the treasure.",
    "caught": "Every thief is down.",
    "empty_handed": "The thieves go home empty-handed.",
}

_SENTENCES: dict[EventKind, str] = {
    "bored": "{who} grows bored",
    "distracted": "{who} is distracted by {distraction}",
    "resumes": "{who} returns to duty, and is interested",
    "alert": "{who} {alarm}, and turns alert",
    "investigates": "{who} {alarm}, and goes to look",
    "pursuit": "{who} {alarm}, whistles and gives chase",
    "whistles": "{who} whistles",
    "panics": "{who} {alarm}, panics and {reaction}",
    "finds_no_guard": "{who} can reach no guard",
    "looks_about": "{who} looks about",
    "loses_thief": "{who} has lost the thief, and looks about",
    "walks_back": "{who} finds nothing, and walks back",
    "turns_back": "{who} is off the table, and turns back",
    "back_on_route": "{who} is back on the route, and {detail}",
    "relights": "{who} sets {about} going again {place}",
    "acts": "{who} {does}",
    "failed": "{who} cannot {do}: {reason}",
    "heals": "{who} is back to full health",
    "surprised": "{who} is surprised, and may plot the rest of his turn afresh",
    "engages": "{who} engages {about} {place}",
    "fireball": "{who} casts a fireball at {about} {place}",
    "wounded": "{who} takes {wounds}",
    "down": "{who} is down",
    "laid": "{who} is laid",
    "taken_up": "{who} is taken up",
    "appears": "{who} comes onto the table at {square}",
    "vanishes": "{who} goes off the table",
    "heard": "{about} hears {who} at {square}",
    "identified": "{about} makes out {who} at {square}",
    "treasure_found": "{who} finds the treasure at {square}",
    "noticed": "{who} is the first to notice a thief",
    "overruled": "{who} {reason}",
}
_ALARMS = {
    "sees": "sees {about} {place}",
    "hears": "hears {about} {place}",
    "told": "is told by {about}",
    "warned": "is warned by {about}",
    "passed": "is roused as {about} runs by",
    "whistle": "hears {about} whistle",
    "light": "sees {about} go out",
    "body": "sees the body of {about}",
    "sound": "hears a noise {place}",
    "fight": "hears a fight {place}",
    "veteran": "is sure of something {point}",
    "owner": "takes fright",
}
_DEEDS = {
    "": ("take the order", ""),
    "walk": ("walk on", ""),
    "climb": ("climb {about}", ""),
    "take": ("take the treasure", "takes the treasure"),
    "snuff": ("snuff {about}", "snuffs {about}"),
    "stop_generator": ("stop the generator", "stops the generator"),
    "open": ("open the door", "opens the door at {square}"),
    "shut": ("shut the door", "shuts the door at {square}"),
    "blackjack": ("blackjack {about}", "blackjacks {about}"),
    "lift": ("lift {about}", "lifts the body of {about}"),
    "drop": ("drop a body", "drops the body of {about}"),
    "leave": ("leave", "gives up, and leaves"),
    "water_arrow": ("put out {about} with a water arrow", "puts out {about} with a water arrow"),
    "moss_arrow": ("shoot a moss arrow", "shoots a moss arrow at {square}"),
    "noisemaker_arrow": ("shoot a noisemaker", "shoots a noisemaker at {square}"),
    "healing_potion": ("drink a healing potion", "drinks a healing potion"),
}
"""For each thing that a thief does, the words after "cannot", and the words for doing it."""
_ROLLS = {
    "sight": "{who} sees {about}",
    "hearing": "{who} hears {about}",
    "blow": "{who} wounds {about}",
    "fireball": "{who}’s fireball wounds {about}",
    "climb": "{who} climbs {about}",
    "boredom": "{who} stays interested",
    "resist": "{who} resists {about}",
    "resume": "{who} returns to duty",
    "contacts": "{who}’s Contacts tell him something",
}
_ERRANDS = {
    "going": "going to {goal}",
    "arrived": "searching at {goal}",
    "looking": "looking about",
    "returning": "walking back to the route",
    "following": "heading for {leader}",
    "fetching": "running for a guard",
    "standing": "standing ready",
}
_NUMBERS = "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"


def thief_tags(thieves: Sequence[ThiefState]) -> dict[str, str]:
    """The short name of each thief, "T1" to "T4", by his id."""
    return {thief.id: f"T{place}" for place, thief in enumerate(thieves, 1)}


class Narrator:
    """Puts the events of one game into words."""

    def __init__(self, plan: Plan, thieves: Sequence[ThiefState], thief_name: str = "") -> None:
        """`thief_name` is what to call every thief, in place of his tag and his own name."""
        self._plan = plan
        self.tags = plan.tags | thief_tags(thieves)
        """The short name of each figure and thief, by id."""
        own = {each.id: thief_name or f"{self.tags[each.id]} {one_line(each.name)}".strip() for each in thieves}
        self.names = plan.names | own
        """The full name of each room, figure and thief, by id."""

    def _name(self, id: str, unnamed: str = "it") -> str:
        item = self._plan.items.get(id)
        return self.names.get(id) or (f"the {item.label}" if item else unnamed)

    def sentence(self, event: Event) -> str:
        """An event as a whole sentence."""
        if event.roll:
            return f"{self.roll_due(event.roll)}. {self.roll_result(event.roll)}"
        if event.kind == "ending":
            return next(text for ending, text in ENDINGS.items() if ending == event.detail)
        plan, spot = self._plan, event.spot
        words = {"who": self._name(event.who, ""), "about": self._name(event.about), "detail": event.detail}
        words |= {"reason": event.reason, "wounds": counted(event.wounds, "wound")}
        if spot:
            words |= {"place": describe_place(plan, spot), "point": describe_point(plan, spot)}
            words |= {"square": describe_square(plan, *spot)}
        text = _SENTENCES[event.kind].format(**words, **self._phrases(event, words))
        return f"{capitalized(text.strip())}."

    def _phrases(self, event: Event, words: dict[str, str]) -> dict[str, str]:
        """The parts of an event's sentence that depend on its `detail`."""
        if event.kind == "distracted":
            return {"distraction": Distraction(event.detail).name}
        if event.kind in ("acts", "failed"):
            item = with_article(spaced(event.detail or "item"))
            do, does = _DEEDS.get(event.detail, (f"use {item}", f"uses {item}, and the Owner enters what happens"))
            return {"do": do.format(**words)} if event.kind == "failed" else {"does": does.format(**words)}
        if event.kind in ("alert", "investigates", "pursuit", "panics"):
            figure = self._plan.items[event.who]
            trait = figure.trait if isinstance(figure, Civilian) else None
            reaction = {"soldier": "attacks", "mage": "readies a fireball"}.get(trait or "", "runs for a guard")
            return {"alarm": _ALARMS[event.detail].format(**words), "reaction": reaction}
        return {}

    def roll_due(self, roll: Roll) -> str:
        """A roll as it is called for: "G3 hears T1 on 4+, three dice: footsteps 6, less 3 for distance"."""
        _, kind, who, about, _ = roll.key
        subject = Distraction(about).name if kind == "resist" else self.tags.get(about) or self._name(about, "a noise")
        if kind == "hearing" and about and roll.terms[0][0] == "sound":
            subject = "the fight"
        count = len(roll.faces)
        dice = f"{_NUMBERS[count] if count < len(_NUMBERS) else count} {'die' if count == 1 else 'dice'}"
        needs = f"{roll.needs}+" if roll.hits == 1 else f"{_NUMBERS[roll.hits]} of {roll.needs}+"
        call = f"{_ROLLS[kind].format(who=self.tags[who], about=subject)} on {needs}, {dice}"
        if not roll.terms:
            return call
        (source, value), *changes = roll.terms
        reasons = {"distance": "distance", "ambient": "other noise", "notice": "Notice"}
        parts = (f"{'plus' if by > 0 else 'less'} {abs(by)} for {reasons[term]}" for term, by in changes if by)
        return f"{call}: {', '.join((f'{source} {value}', *parts))}"

    def roll_result(self, roll: Roll) -> str:
        """How a roll fell: "Rolled 2, 5, 1: yes."."""
        return f"Rolled {', '.join(map(str, roll.faces))}: {self.outcome(roll)}."

    def outcome(self, roll: Roll) -> str:
        """What came of a roll: "yes", "no" or "2 wounds"."""
        if (kind := roll.key.kind) in ("blow", "fireball", "contacts"):
            return counted(roll.successes, *(("success", "successes") if kind == "contacts" else ("wound",)))
        return "yes" if roll.succeeded else "no"

    def doing(self, figure: FigureState) -> str:
        """What a figure is doing, in a few words, such as "looking about"."""
        if figure.is_down:
            return "down"
        if figure.foe:
            return f"fighting {self.tags[figure.foe]}"
        if figure.is_held:
            return "held by the Owner"
        if errand := figure.errand:
            goal = self._plan.place_name(*errand.goal)
            return _ERRANDS[errand.stage].format(goal=goal, leader=self.tags.get(errand.leader, ""))
        if figure.status == "distracted":
            return f"looking at {Distraction(figure.distraction).name}" if figure.distraction else "idling"
        return "on the route"
