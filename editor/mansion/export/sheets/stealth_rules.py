"""The rules of light, sound and guards in words and tables, with every number taken from a mansion's rules."""

from typing import get_args

from mansion.export.sheets.rule_wording import (
    OURS,
    LitSquares,
    RuleTable,
    Topic,
    across,
    book,
    cell,
    dice_needed,
    face_needed,
    inches,
    ours,
    signed,
    stated,
)
from mansion.game.dice import SIDES
from mansion.game.distractions import FIXED_DISTRACTIONS, Distraction
from mansion.model.fixture_kinds import FIXTURE_KINDS
from mansion.model.kinds import Floor, LightKind
from mansion.model.people import Status
from mansion.model.rules import Rules
from mansion.words import capitalized, number, titled


def stealth_topics(rules: Rules) -> list[Topic]:
    """The rules of moving, light, sound and noticing, and of how guards and civilians behave."""
    return [each(rules) for each in (_turn, _light, _lit_figure, _sound, _noticing, _statuses, _boredom)]


def _turn(rules: Rules) -> Topic:
    stairs, margin = stated(rules, "walking.stairs"), stated(rules, "grounds.margin")
    speeds = range(1, SIDES + 1)
    a_phase = [number(rules.stride(speed), 1) for speed in speeds]
    a_turn = [number(rules.stride(speed) * rules["turn.phases"]) for speed in speeds]
    moves = [["Inches a turn", *a_turn], [f"Inches a phase{OURS}", *a_phase]]
    return Topic(
        "The turn",
        [
            book(f"A turn has {stated(rules, 'turn.phases')} phases. Each thief first plots his whole turn, at one "
                 f"Speed no higher than his own. Everyone moves Speed + {stated(rules, 'turn.stride')} inches a turn."),
            RuleTable(["Speed", *map(str, speeds)], moves, "<" + "^" * len(speeds)),
            ours("In each phase everyone moves, actions take effect, everyone rolls to see and to hear, the word is "
                 "passed, and blows are struck."),
            book("A thief who learns of a guard for the first time is surprised, and may plot the rest of his turn "
                 "afresh. A room is laid on the table when a thief can see into it."),
            ours("For moving and for sight, a figure is the point at its centre. A door shuts behind whoever walks "
                 "through it. Only thieves use windows or climb."),
            book(f"To climb furniture takes a Climb die of {stated(rules, 'play.actions.climb.target', '+')}."),
            ours(f"Stairs are {stairs} inches long. Figures and sound use them; light and sight do not. The grounds "
                 f"are dirt, and reach {margin} inches beyond everything."),
        ],
    )  # fmt: skip


def _light(rules: Rules) -> Topic:
    keys = {titled(kind): f"lights.{kind}.value" for kind in get_args(LightKind)} | {"Moon": "moon.value"}
    return Topic(
        "Light",
        [
            across("Light", "Value", {name: cell(rules, key) for name, key in keys.items()}),
            book("A light gives its value up to 1 inch away, and 1 less for each further inch. Walls stop it, and "
                 "furniture halves it. Flames can be snuffed; electric lights go out with the generator."),
            ours("Shut doors stop light, and windows pass it. Each piece of furniture in the way halves it; round "
                 "down at the end. Where lights overlap, the brightest counts."),
            book("The moon shines in by outside windows, at the one angle that the Owner declares."),
            ours("Its beam is as wide as the window, and fades from there. It lights nothing else."),
        ],
    )  # fmt: skip


def _lit_figure(rules: Rules) -> Topic:
    side, partly, fully = (rules.whole(f"base.{name}") for name in ("squares", "partly_lit", "fully_lit"))
    examples = (
        (partly - 1, f"0–{partly - 1} lit", "not lit"),
        ((partly + fully) // 2, f"{partly}–{fully - 1} lit", "partly lit"),
        (fully + side // 2, f"{fully}–{side**2} lit", "fully lit"),
    )
    return Topic(
        f"Light on a figure: the {side**2} squares",
        [
            book(f"Divide the base into {side} by {side} squares, and count those that are lit."),
            LitSquares(side, examples),
            ours("Take the light at each square’s centre. The figure’s light is its brightest square: in full if it "
                 "is fully lit, halved and rounded down if partly, and otherwise 0."),
        ],
    )  # fmt: skip


def _sound(rules: Rules) -> Topic:
    floors = {titled(kind): f"floors.{kind}.footsteps" for kind in get_args(Floor)}
    floors |= {"Rug": "fixtures.rug.footsteps", "Carpet": "carpet.footsteps"}
    fixtures = {titled(kind): f"fixtures.{kind}.sound" for kind in FIXTURE_KINDS}
    sounds = {name: key for name, key in fixtures.items() if rules[key] or rules.source(key) == "house"}
    sounds |= {"Drunkard": "traits.drunkard.sound", "Whistle": "reactions.whistle"}
    door, window = (inches(rules, f"sound.{name}") for name in ("shut_door", "window"))
    return Topic(
        "Floors and sound",
        [
            across("Floor", "Footsteps", {name: f"× {cell(rules, key)}" for name, key in floors.items()}),
            ours("A thief’s footsteps are his Speed times the floor. Standing still is silent."),
            across("Sound", "Value", {name: cell(rules, key) for name, key in sounds.items()}),
            ours("A sound fades as light does, by the shortest way round walls. A shut door counts as "
                 f"{door} more, and a window as {window}."),
            ours("The background is the loudest generator, clock or drunkard, as it is heard where the listener "
                 "stands."),
        ],
    )  # fmt: skip


def _noticing(rules: Rules) -> Topic:
    keys = [f"statuses.{status}.notice" for status in get_args(Status) if status != "distracted"]
    notices, levels = sorted({rules.whole(key) for key in keys}), range(SIDES + 2)
    rows = [
        [f"Notice {signed(each)}", *(face_needed(SIDES + 1 - level - each) for level in levels)] for each in notices
    ]
    return Topic(
        "Seeing and hearing a thief",
        [
            book(f"Roll a die for each point of the skill. The thief is noticed if any die, plus Notice, reaches "
                 f"{SIDES + 1} less the level. So one die must show:"),
            RuleTable(["Level", *map(str, levels[:-1]), f"{levels[-1]}+"], rows, "<" + "^" * len(levels)),
            book("To see: roll Alertness. The level is the light on the thief. He must be in the field of view, on "
                 "a clear line."),
            ours("Sight has no limit of range. Furniture stops it, unless one of the two stands on it. Roll in the "
                 "dark too, at level 0."),
            ours("To hear: roll Hearing, whatever the facing. The level is the footsteps as they arrive, less the "
                 "background. There is no roll at 0 or less."),
        ],
    )  # fmt: skip


def _statuses(rules: Rules) -> Topic:
    who = {
        "distracted": "guards",
        "bored": "civilians, guards",
        "interested": f"guards, at the start{OURS}",
        "panicked": "civilians",
        "alert": "guards",
        "pursuit": "guards",
    }

    def notice(status: str) -> str:
        key = f"statuses.{status}.notice"
        return "no roll" if status == "distracted" else signed(rules.whole(key)) + OURS * (rules.source(key) == "ours")

    rows = [[titled(each), who[each], cell(rules, f"statuses.{each}.view", "°"), notice(each)] for each in who]
    looks, rousing, warning = (stated(rules, f"reactions.{name}") for name in ("looks", "rousing", "warning"))
    return Topic(
        "Statuses",
        [
            RuleTable(["Status", "Who", "View", "Notice"], rows, "<<^^"),
            book(f"A guard who notices something, or sees a light go out, turns alert. He walks to the spot, looks "
                 f"{looks} ways over {looks} phases, walks back to his route and is interested again. One who has "
                 "identified a thief pursues."),
            ours("An alert guard identifies a thief by seeing him again, and whistles as he starts to pursue."),
            book("A civilian who notices something, or is warned, panics. A soldier or mage attacks; anyone else "
                 "runs to alert the nearest guard."),
            ours(f"An alert or pursuing guard warns civilians within {warning} inches on a clear line."),
            book(f"A distracted guard turns alert at a whistle, on seeing a thief with all "
                 f"{rules.whole('base.squares') ** 2} squares lit, or when a pursuer passes within {rousing} inches."),
        ],
    )  # fmt: skip


def _boredom(rules: Rules) -> Topic:
    def every(post: str) -> str:
        return f"every {cell(rules, f'boredom.{post}.turns')} turns"

    patrols = (
        ("Post, not turning", "post_0", every("post_0")),
        ("Post, turning 180°", "post_180", every("post_180")),
        ("Post, turning 90°", "post_90", every("post_90")),
        ("Back and forth", "back_and_forth", "at each end"),
        ("Circuit", "circular", "after each lap"),
    )
    checks = [[name, when, face_needed(rules.whole(f"boredom.{key}.target"))] for name, key, when in patrols]
    distractions = [
        [
            capitalized(each.name),
            cell(rules, f"distractions.{each.kind}.within", " in"),
            dice_needed(each, "resist"),
            dice_needed(each, "resume"),
        ]
        for each in (Distraction("bored_guard"), Distraction("interested_guard"), *FIXED_DISTRACTIONS)
    ]
    return Topic(
        "Boredom and distractions",
        [
            book("A guard grows bored unless one of his Boredom Tolerance dice is high enough."),
            RuleTable(["Patrol", "Rolls", "Needs"], checks, "<<^"),
            book("A bored guard who comes near a distraction rolls his Conscientious dice to resist it. Once "
                 "distracted, he rolls them each turn to resume, and is then interested."),
            RuleTable(["Distraction", "Within", "To resist", "To resume"], distractions, "<^^^"),
            ours("Every guard rolls for boredom from the start, seen or not. A distraction needs a clear line, and "
                 "any courtyard is a garden. A turning guard turns clockwise at the end of each turn."),
        ],
    )  # fmt: skip
