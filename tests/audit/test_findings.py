"""Each finding, made by one change to a mansion that has none."""

from dataclasses import replace

import pytest

from mansion.audit.check import errors, findings
from mansion.audit.quotas import quotas
from mansion.edit.items import add_items, remove_items, set_fields
from mansion.model.items import Light, Skills, Stairs
from mansion.model.routes import CircleRoute, KitchenRound
from mansion.plan.plan import plan_of
from named_items import civilian, fixture, guard, item, line, mansion_of, opening, post, room
from samples import sample

KINDS = ("master_bedroom", "toilet", "bedroom", "guest_room", "kitchen", "stairway")
ROW = mansion_of(
    *(room(kind, 4 * place, 0, 4 * place + 4, 5, kind) for place, kind in enumerate(KINDS)),
    *(opening(f"to {kind}", 4 * place, 2.5) for place, kind in enumerate(KINDS)),
    fixture("prize", 1, 1, "treasure"),
)


def plus(*items):
    return add_items(ROW, *items)


def where(id, **values):
    return set_fields(ROW, [item(ROW, id)], **values)


def landing(level):
    """A legal level, but for its stairs."""
    return (
        room(f"landing{level}", 20, 0, 24, 5, "stairway", level=level),
        room(f"wc{level}", 16, 0, 20, 5, "toilet", level=level),
        opening(f"door{level}", 20, 2.5, level=level),
    )


def pair_at(x, other_x=None, facing=270, **more):
    return civilian(f"one{x}", post(x, 1, 90), **more), civilian(f"two{x}", post(other_x or x + 1, 1, facing), **more)


def skilled(*points):
    names = ("alertness", "hearing", "speed", "conscientious", "boredom_tolerance", "weapon")
    return plus(guard("g", post(14, 1), skills=Skills(**dict(zip(names, points, strict=True)))))


def maid(route):
    return civilian("c", route, "servant")


BULB = Light(id="bulb", kind="electric", at=(2, 2))
UPSTAIRS = (*landing(1), Stairs(id="up", at=(22, 2)))
CELLAR = (*landing(-1), Stairs(id="down", at=(22, 2), level=-1))
CLOCK = fixture("clock", 12.5, 0.5, "clock")
RING = CircleRoute(centre=(14, 2.5), radius=1)
TROPHY = set_fields(where("kitchen", kind="trophy_room"), [item(ROW, "prize")], at=(17, 1))

# The code, the mansion, the items that it points at, and the label of its fix.
ERRORS = [
    (
        "master-bedroom-missing",
        set_fields(TROPHY, [ROW.rooms[0]], kind="foyer"),
        [],
        "Add a master bedroom beside Foyer",
    ),
    (
        "room-limit",
        where("kitchen", kind="master_bedroom"),
        ["master_bedroom", "kitchen"],
        "Make Master bedroom 2 a bedroom",
    ),
    (
        "room-limit",
        set_fields(TROPHY, ROW.rooms[2:4], kind="vault"),
        ["bedroom", "guest_room"],
        "Make Vault 2 a hallway",
    ),
    ("toilet-missing", where("toilet", kind="bathroom"), [], "Add a toilet beside Stairway"),
    ("toilet-missing", remove_items(plus(*CELLAR), {"wc-1"}), [], "Add a toilet beside Stairway 2"),
    ("stairs-missing", plus(*landing(1)), [], "Add the stairs"),
    ("stairs-missing", plus(*landing(-1)), [], "Add the stairs"),
    ("stairs-missing", plus(*landing(1), *landing(2)), [], "Add the stairs"),
    ("stairs-missing", plus(landing(1)[1]), [], None),
    (
        "bedrooms-short",
        plus(*pair_at(13), *pair_at(17)),
        ["one13", "two13", "one17", "two17"],
        "Add a bedroom beside Stairway",
    ),
    (
        "guest-rooms-short",
        add_items(where("guest_room", kind="foyer"), *pair_at(13)),
        ["one13", "two13"],
        "Add a guest room beside Foyer",
    ),
    (
        "barracks-short",
        plus(*(guard(id, post(14, 1)) for id in "abcdefg")),
        [*"abcdefg"],
        "Add a barracks beside Stairway",
    ),
    ("generator-room-missing", plus(BULB), ["bulb"], "Add a generator room beside Stairway"),
    (
        "generator-missing",
        add_items(where("kitchen", kind="generator_room"), BULB, fixture("g", 2, 3, "generator")),
        ["kitchen"],
        "Add a generator",
    ),
    ("rooms-overlap", plus(room("extra", 1, 4, 3, 8)), ["master_bedroom", "extra"], "Cut to fit"),
    ("opening-off-wall", plus(opening("o", 2, 1)), ["o"], "Fit it into a wall"),
    ("opening-off-wall", plus(opening("o", 4.2, 0)), ["o"], "Fit it into a wall"),
    ("opening-off-wall", plus(opening("o", 0, 3, "window")), ["o", "to master_bedroom"], "Fit it into a wall"),
    ("opening-off-wall", plus(opening("o", 50, 50)), ["o"], "Remove it"),
    ("stairs-misplaced", plus(*landing(1), Stairs(id="up", at=(18, 2))), ["up"], None),
    ("treasure-missing", remove_items(ROW, {"prize"}), ["master_bedroom"], "Place the treasure"),
    ("treasure-misplaced", where("kitchen", kind="vault"), ["prize"], "Move it to the vault"),
    (
        "treasure-misplaced",
        set_fields(where("kitchen", kind="trophy_room"), [ROW.rooms[2]], kind="vault"),
        ["prize"],
        "Move it to the trophy room",
    ),
    ("treasure-misplaced", plus(fixture("copy", 9, 1, "treasure")), ["prize", "copy"], "Keep one"),
    ("over-budget", replace(plus(CLOCK), budget=4), [], None),
    ("trait-not-allowed", plus(CLOCK, civilian("c", RING, trait="obese")), ["c"], "Remove the trait"),
    ("guard-skills", skilled(2, 2, 2, 2, 2, 2), ["g"], "Deal them evenly"),
    ("guard-skills", skilled(2, 2, 2, 2, 2, 0), ["g"], "Deal them evenly"),
    ("guard-skills", skilled(4, 2, 1, 1, 1, 1), ["g"], "Deal them evenly"),
    ("guard-skills", skilled(1, 1, 1, 1, 1, 1), ["g"], "Deal them evenly"),
    ("route-not-allowed", plus(guard("g", RING)), ["g"], None),
    ("route-not-allowed", plus(maid(post(14, 1))), ["c"], None),
    ("route-not-allowed", plus(civilian("c", KitchenRound(at=(18, 2)))), ["c"], None),
    ("route-not-allowed", plus(pair_at(13)[0], civilian("c", post(14, 1, 270, sweep=90))), ["c"], "Stop the turning"),
    ("route-wrong-rooms", plus(maid(replace(RING, radius=2.2))), ["c"], None),
    ("route-wrong-rooms", plus(maid(KitchenRound(at=(14, 2)))), ["c"], None),
    ("route-wrong-rooms", plus(civilian("c", line((2, 2), (10, 2), kind="adjacent_rooms"))), ["c"], None),
    ("route-wrong-rooms", add_items(TROPHY, civilian("c", line((2, 2), (18, 2), kind="view_trophy"))), ["c"], None),
    ("route-blocked", add_items(where("to toilet", kind="window"), guard("g", line((2, 2), (6, 2)))), ["g"], None),
    ("route-blocked", plus(*UPSTAIRS, guard("g", post(2, 2), level=1)), ["g"], None),
    ("route-blocked", plus(CLOCK, fixture("table", 15, 2.5), maid(RING)), ["c"], None),
    ("no-conversation", plus(pair_at(13)[0]), ["one13"], None),
    ("no-conversation", plus(*pair_at(13, facing=316)), ["one13"], None),
    ("no-conversation", plus(*pair_at(15, 17)), ["one15"], None),
    ("nothing-to-look-at", plus(maid(RING)), ["c"], None),
]
ADVICE = [
    ("no-way-in", plus(room("shed", 0, 5, 4, 8)), ["shed"], "Add a door"),
    (
        "no-way-in",
        plus(
            room("shed", 0, 9, 1.5, 10.5),
            *(opening(f"w{x}{y}", x, y, "window") for x, y in ((0.75, 9), (0.75, 10.5), (0, 9.75), (1.5, 9.75))),
        ),
        ["shed"],
        "Add a door",
    ),
    ("no-way-in", plus(room("box", 0, 9, 0.5, 9.5)), ["box"], None),
    ("opening-to-nowhere", plus(*UPSTAIRS, opening("o", 24, 2, level=1)), ["o"], "Make it a window"),
    ("opening-to-nowhere", plus(*CELLAR, opening("o", 24, 2, "window", level=-1)), ["o"], "Remove it"),
    ("window-internal", plus(opening("o", 4, 1, "window")), ["o"], "Move it outside"),
    ("rug-idle", add_items(where("toilet", carpet=True), fixture("rug", 6, 2, "rug")), ["rug"], "Remove it"),
    ("rug-idle", plus(fixture("big", 6, 2, "rug", size=(2, 2)), fixture("rug", 6, 2, "rug")), ["rug"], "Remove it"),
    ("item-stranded", plus(*UPSTAIRS, fixture("bed", 2, 2, level=1)), ["bed"], "Remove it"),
    (
        "room-unsupported",
        plus(*UPSTAIRS, room("wing", 24, 0, 28, 5, level=1), opening("o", 24, 2, level=1)),
        ["wing"],
        None,
    ),
    ("generator-room-empty", where("kitchen", kind="generator_room"), ["kitchen"], "Add a generator"),
    ("patrol-distraction", plus(guard("g", post(18, 2)), fixture("clock", 17, 1, "clock")), ["g"], None),
]
LEGAL = [
    ROW,
    plus(*UPSTAIRS, *CELLAR),
    plus(*pair_at(13, facing=315), *pair_at(17, trait="drunkard")),
    plus(CLOCK, civilian("c", RING, "servant", trait="obese")),
    plus(opening("o", 14, 0, "window"), maid(RING)),
    plus(maid(KitchenRound(at=(18, 2)))),
    plus(civilian("c", line((2, 2), (6, 2), kind="adjacent_rooms"))),
    add_items(TROPHY, civilian("c", line((10, 2), (18, 2), kind="view_trophy"))),
    plus(*UPSTAIRS, guard("g", line((-2, 2), (18, 2, 1), kind="circular"))),
    skilled(3, 2, 2, 1, 1, 1),
    replace(plus(CLOCK), budget=5),
]


def by_code(cases):
    return pytest.mark.parametrize(("code", "mansion", "ids", "fix"), cases, ids=[case[0] for case in cases])


@by_code(ERRORS)
def test_errors(code, mansion, ids, fix):
    found = errors(plan_of(mansion))
    assert {each.code for each in found} == {code}
    assert ([*found[0].ids], found[0].fix and found[0].fix.label) == (ids, fix)


@by_code(ADVICE)
def test_advice(code, mansion, ids, fix):
    (found,) = findings(plan_of(mansion))
    assert (found.code, found.severity, [*found.ids], found.fix and found.fix.label) == (code, "advice", ids, fix)


@by_code([case for case in ERRORS + ADVICE if case[3]])
def test_a_fix_removes_its_finding_and_makes_no_other(code, mansion, ids, fix):
    before = findings(plan_of(mansion))
    for finding in (each for each in before if each.code == code):
        after = findings(plan_of(finding.fix.apply()))
        assert (code, finding.ids, finding.level) not in [(each.code, each.ids, each.level) for each in after]
        # Moving the treasure changes which rooms are its decoys.
        allowed = {"decoys-ill-chosen"} if code == "treasure-misplaced" else set()
        assert {each.code for each in after} <= {each.code for each in before} | allowed


@pytest.mark.parametrize("mansion", LEGAL)
def test_what_the_rules_allow(mansion):
    assert errors(plan_of(mansion)) == []


@pytest.mark.parametrize("name", ["worked", "house", "palace", "cottage", "manor", "grand-house"])
def test_the_samples_are_legal(name):
    assert errors(plan_of(sample(name))) == []


@pytest.mark.parametrize(
    ("count", "needed"), [(0, [0, 0, 0]), (5, [3, 1, 0]), (6, [3, 2, 0]), (12, [6, 3, 1]), (13, [7, 3, 2])]
)
def test_quotas_round_up(count, needed):
    people = [make(f"{make.__name__}{n}", post(0, 0)) for make in (guard, civilian) for n in range(count)]
    assert [quota.needed for quota in quotas(mansion_of(*people, maid(RING)))] == needed
