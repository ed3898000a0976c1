"""The rules of thieves, their actions and fights in words and tables, with every number from a mansion's rules."""

from mansion.export.sheets.rule_wording import (
    HOUSE,
    RuleTable,
    Topic,
    across,
    book,
    cell,
    face_needed,
    inches,
    ours,
    stated,
)
from mansion.model.rules import Rules, default_rules
from mansion.words import dollars, titled


def thief_topics(rules: Rules) -> list[Topic]:
    """The rules of what a thief is, does and carries, and of fights."""
    return [each(rules) for each in (_thieves, _actions, _kit, _fights)]


def _kinds(group: str, measure: str) -> list[str]:
    """The kinds of thing in a group of the rules of play that have some measure."""
    keys = (key.split(".") for key in default_rules())
    return [key[2] for key in keys if key[:2] == ["play", group] and key[3:] == [measure]]


def _starred(rules: Rules, key: str, text: str) -> str:
    return text + HOUSE * (rules.source(key) == "house")


def _face(rules: Rules, key: str) -> str:
    return _starred(rules, key, face_needed(rules.whole(key)))


def _plural(rules: Rules, key: str, noun: str, plural: str) -> str:
    return f"{stated(rules, key)} {noun if rules[key] == 1 else plural}"


def _thieves(rules: Rules) -> Topic:
    points = {titled(grade): cell(rules, f"play.thieves.{grade}.points") for grade in _kinds("thieves", "points")}
    return Topic(
        "Thieves",
        [
            across("Grade", "Skill points", points),
            ours(f"A thief has health {stated(rules, 'play.thieves.health')}, a view of "
                 f"{stated(rules, 'play.thieves.view', '°')} and Notice {stated(rules, 'play.thieves.notice')}. "
                 "He sees and hears as a guard does."),
            book("A figure in a room that is laid is an unknown marker. A room that is out of sight, and "
                 f"{stated(rules, 'play.table.take_up.rooms')} or more rooms from every thief, is taken up."),
            ours("A thief knows a figure once his sight roll finds it, and the treasure once it is in his view and "
                 f"either lit or within {inches(rules, 'play.table.treasure.within')}. The thieves escape when it is "
                 f"within {inches(rules, 'play.actions.leave.within')} of the grounds’ edge."),
        ],
    )  # fmt: skip


def _actions(rules: Rules) -> Topic:
    reaches = (
        ("Take the treasure, in its room", "take"),
        ("Snuff a flame", "snuff"),
        ("Stop a generator", "stop_generator"),
        ("Open or shut a door", "door"),
        ("Lift or drop a body", "lift"),
        ("Shoot an arrow, on a clear line", "arrow"),
    )
    rows = [[name, cell(rules, f"play.actions.{key}.within", " in")] for name, key in reaches]
    return Topic(
        "Actions",
        [
            ours("When his path ends, a thief may spend one phase on an action. An arrow does not miss."),
            RuleTable(["Action", "Within"], rows, "<>"),
            ours("A blackjack downs a figure for the game, if their bases touch, the thief is outside its view, and "
                 "it is not panicked."),
            book("It does not work on an alert or pursuing guard."),
            ours(f"Carrying a body multiplies a move by {stated(rules, 'play.actions.lift.speed_share')}."),
            book("An obese body takes two thieves."),
            ours("A guard who sees a body turns alert and whistles, and a civilian panics. A guard within "
                 f"{inches(rules, 'play.table.relight.within')} of a light or generator that a thief put out sets it "
                 "going again."),
        ],
    )  # fmt: skip


def _kit(rules: Rules) -> Topic:
    def entry(item: str) -> list[str]:
        key = f"play.items.{item}"
        return [
            titled(item),
            _starred(rules, f"{key}.price", dollars(rules[f"{key}.price"])),
            cell(rules, f"{key}.limit"),
        ]

    entries = [*map(entry, _kinds("items", "price"))]
    entries += [["", "", ""]] * (len(entries) % 2)
    half = len(entries) // 2
    rows = [left + right for left, right in zip(entries[:half], entries[half:], strict=True)]
    noise = "play.items.noisemaker_arrow"
    return Topic(
        "A thief’s kit",
        [
            RuleTable(["Item", "Price", "Limit"] * 2, rows, "<>^" * 2),
            book("A healing potion gives full health after "
                 f"{_plural(rules, 'play.items.healing_potion.turns', 'turn', 'turns')}."),
            ours("A water arrow puts out a flame. Moss silences footsteps within "
                 f"{inches(rules, 'play.items.moss_arrow.within')}, for the game. A noisemaker is sound "
                 f"{stated(rules, f'{noise}.sound')} for {_plural(rules, f'{noise}.turns', 'turn', 'turns')}. The "
                 "Owner says what the others do."),
        ],
    )  # fmt: skip


def _fights(rules: Rules) -> Topic:
    fireball = "play.fights.fireball"
    return Topic(
        "Fights",
        [
            book(f"A guard has health {stated(rules, 'health.guard')}, and a civilian "
                 f"{stated(rules, 'health.civilian')}. Armour multiplies damage by "
                 f"{stated(rules, 'play.fights.armour.share')}. A panicked mage casts one fireball a turn, which is "
                 f"light {stated(rules, 'play.fights.fireball.light')}."),
            ours("A pursuing guard or a panicked soldier engages a thief whose base he touches. In each phase both "
                 f"roll Weapon dice, and each {_face(rules, 'play.fights.blow.target')} is a wound. At no health "
                 "a figure is down."),
            ours("An engaged thief can walk away only in the first phase of a turn, and each foe first strikes once. "
                 f"A fight is sound {stated(rules, 'play.fights.sound')}, and a guard who hears it turns alert."),
            ours(f"A fireball is {_plural(rules, f'{fireball}.dice', 'die', 'dice')}. Each "
                 f"{_face(rules, f'{fireball}.target')} wounds everyone within {inches(rules, f'{fireball}.within')}."),
        ],
    )  # fmt: skip
