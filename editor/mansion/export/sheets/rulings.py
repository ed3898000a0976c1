"""The house rules and the editor's own rulings, in words for the table."""

from mansion.audit.bill import price_name
from mansion.model.rules import Rules, default_rules
from mansion.plan.plan import Plan
from mansion.words import dollars, number, spaced, titled


def house_rules(plan: Plan) -> list[str]:
    """A sentence for each number that the mansion changes, with what it would otherwise be."""
    found = []
    for key, value in plan.mansion.house_rules.items():
        usual, is_price = default_rules()[key], key.endswith(".price")
        shown = dollars if is_price else number
        *_, thing, measure = key.split(".")
        name = f"{price_name(key)}, price" if is_price else f"{titled(thing)}, {spaced(measure)}"
        whose = "the book has" if usual.source == "book" else "the editor’s ruling is"
        otherwise = "the book sets none" if usual.source == "unset" else f"{whose} {shown(usual.value)}"
        found.append(f"{name}: {shown(value)} ({otherwise}).")
    return found


def rulings(rules: Rules) -> list[str]:
    """A sentence for each of the editor's rulings that comes up in play. None of them is the book's."""

    def inches(key: str) -> str:
        return f"{number(rules[key])} inches"

    return [
        "A figure moves evenly over the phases of a turn, and is the point at its centre for moving and for sight.",
        f"A flight of stairs is {inches('walking.stairs')} long. Figures and sound use it; light and sight do not.",
        f"The grounds reach {inches('grounds.margin')} beyond everything placed. Their floor is dirt.",
        "Furniture stops sight, unless the watcher or the thief stands on it. Only thieves climb it or use windows.",
        "Where lights overlap, the brightest counts. Each piece of furniture in the way halves a light; round down at "
        "the end.",
        "The moon shines only through outside windows, in a beam as wide as the window that fades like any light.",
        "The light on a figure is that of its brightest square: in full if it is fully lit, halved if partly.",
        "A sound is at full value up to 1 inch away and 1 less for each further inch, by the shortest way round walls. "
        f"A shut door counts as {inches('sound.shut_door')} more, and a window as {inches('sound.window')}.",
        "A thief’s footsteps are his Speed times the floor’s multiplier. Standing still is silent.",
        "To hear a thief, roll Hearing dice against his footsteps as they arrive, less the loudest background sound "
        "where the listener stands. There is no roll at 0 or less.",
        "Everyone rolls to see and to hear once a phase. Notice +1 still finds a thief in the dark, on a 6.",
        "Guards start interested. A turning guard turns clockwise at the end of each turn.",
        "Every guard rolls for boredom from the start, and a distraction needs a clear line.",
        "An alert guard identifies a thief by seeing him again. In pursuit he notices as if alert.",
        f"An alert or pursuing guard warns civilians within {inches('reactions.warning')} on a clear line.",
    ]
