"""Files are compared byte for byte but for their dates, which covers pixels, text, hidden drawing and metadata."""

from dataclasses import replace

import pytest
from PySide6.QtGui import QImage

from mansion.api.export import export_files
from mansion.edit.decoys import choose_decoys
from mansion.edit.items import add_items, remove_items, set_fields
from mansion.export.formats import writers
from mansion.export.options import ExportOptions
from mansion.model.items import Note, ThiefRoute
from mansion.model.mansion import Tracing
from mansion.plan.decoys import is_bedroom, suspected_rooms
from mansion.plan.plan import plan_of
from mansion.progress import no_progress
from mansion.storage.pictures import pack
from named_items import civilian, fixture, guard, line, mansion_of, opening, post, room
from samples import sample

MANOR = sample("manor")
TELLING = ("Trophy room", "Gallery", "Kitchen", "Blue bedroom")


def with_other_secrets(mansion):
    """What no Contacts result reveals, some of it far outside the house and on a level of its own."""
    picture = QImage(4, 4, QImage.Format.Format_RGB32)
    picture.fill("red")
    tracing = Tracing(at=(-30, -30), width=90, image=pack(writers.png_bytes(picture)))
    (treasure,) = plan_of(mansion).treasures
    guards = tuple(
        replace(each, id=f"new {each.id}", name="", kind="elite", skills=None, route=replace(each.route, offset=7))
        for each in mansion.guards
    )
    mansion = replace(
        set_fields(mansion, [treasure], at=(treasure.at[0] + 0.5, treasure.at[1] - 1)),
        guards=guards,
        civilians=(),
        budget=1,
        house_rules={"rooms.vault.price": 99},
        extra={"plot": "the butler"},
        levels=tuple(replace(mansion.level_info(level), tracing=tracing) for level in (0, 1)),
    )
    return add_items(
        mansion,
        civilian("far", post(60, -40)),
        civilian("high", post(1, 1), level=3),
        Note(id="note", at=(2, 2), level=1, text="The key is under the mat"),
        ThiefRoute(id="way", points=((-50, 0), (3, 3))),
    )


def with_other_patrols(mansion):
    return replace(
        mansion, guards=tuple(replace(each, route=line((-20, -9), (50, -9)), level=0) for each in mansion.guards)
    )


def without_people_or_treasure(mansion):
    mansion = choose_decoys(mansion, {"kitchen"})
    return remove_items(mansion, {each.id for each in (*mansion.figures, *plan_of(mansion).treasures)})


@pytest.mark.parametrize(
    ("sheet", "options"), [("tiles", {"light_rings": True, "rooms": TELLING}), ("poster", {"paper": "a3"})]
)
def test_the_table_sheets_show_no_secret(printed, sheet, options):
    others = (with_other_patrols(with_other_secrets(MANOR)), without_people_or_treasure(MANOR))
    usual = printed(MANOR, sheet, **options)
    assert all(printed(each, sheet, **options).undated == usual.undated for each in others)
    shown = printed(others[0], sheet, secrets=True, **options | {"level": 1, "paper": "a3"}).text
    assert [words in text for text in (usual.text, shown) for words in ("under the mat", "SECRET")] == [False] * 2 + [
        True
    ] * 2


def test_the_rules_sheet_tells_nothing_of_the_mansion_but_its_name(printed):
    others = (MANOR, with_other_patrols(with_other_secrets(MANOR)), replace(mansion_of(), name=MANOR.name))
    assert len({printed(each, "rules").undated for each in others}) == 1


def test_a_map_for_a_virtual_tabletop_shows_no_secret(tmp_path):
    cottage = sample("cottage")
    files = [
        export_files(each, tmp_path / "map.dd2vtt", ExportOptions(), no_progress)[0].read_bytes()
        for each in (cottage, with_other_patrols(with_other_secrets(choose_decoys(cottage, ()))))
    ]
    assert files[0] == files[1]


@pytest.fixture(scope="module")
def usual_sheets(printed):
    return {contacts: printed(MANOR, "thief", contacts=contacts).undated for contacts in range(1, 7)}


def with_other_interior(mansion):
    doors = {
        gap.opening.id
        for gap in plan_of(mansion).storey(0).gaps.values()
        if not gap.wall.is_outside and len(gap.wall.rooms) == 2
    }
    named = set_fields(mansion, mansion.rooms, name="Secret", floor="metal")
    return remove_items(replace(named, lights=(), moon=10), doors)


def without_generators(mansion):
    return remove_items(mansion, {each.id for each in mansion.fixtures if each.kind == "generator"})


@pytest.mark.parametrize(
    ("change", "revealed_at"),
    [
        (lambda mansion: set_fields(mansion, plan_of(mansion).guest_bedrooms[:1], kind="hallway"), 2),
        (lambda mansion: choose_decoys(mansion, {"foyer", "dining"}), 2),
        (lambda mansion: replace(mansion, guards=mansion.guards[1:]), 3),
        (without_generators, 3),
        (with_other_patrols, 4),
        (with_other_interior, 5),
        (lambda mansion: replace(mansion, lights=tuple(each for each in mansion.lights if each.level == 0)), 6),
        (with_other_secrets, 7),
    ],
)
def test_each_contacts_result_reveals_its_own_and_no_more(printed, usual_sheets, change, revealed_at):
    same = [
        usual_sheets[contacts] == printed(change(MANOR), "thief", contacts=contacts).undated for contacts in range(1, 7)
    ]
    assert same == [contacts < revealed_at for contacts in range(1, 7)]


def test_the_outline_hides_the_inner_walls_and_the_cellars(printed):
    door = opening("door", 1, 0)
    one = mansion_of(room("a", 0, 0, 9, 5), door)
    two = mansion_of(room("b", 4, 0, 9, 5), room("a", 0, 0, 4, 5, "vault"), room("c", 0, 0, 30, 5, level=-1), door)
    assert printed(one, "thief").undated == printed(two, "thief").undated


def test_the_level_picks_the_one_whole_map(printed):
    below, above = printed(MANOR, "thief", contacts=5, level=1).texts
    assert "Kitchen" not in below
    assert "Toilet" in above


@pytest.mark.parametrize(("contacts", "chosen"), [(2, ()), (6, ()), (6, (0, 1, 4))])
def test_the_sheet_is_the_same_whichever_suspected_room_is_the_true_one(printed, contacts, chosen):
    def with_trophy_room(true):
        rooms = [room(f"r{index}", 5 * index, 0, 5 * index + 5, 5, decoy=index in chosen) for index in range(6)]
        rooms[true] = replace(rooms[true], kind="trophy_room", name="Hoard", floor="marble", carpet=True, decoy=False)
        beds = [room(f"b{index}", 5 * index, 5, 5 * index + 5, 9, "bedroom") for index in range(3)]
        stands = [fixture(f"f{index}", 5 * index + 1, 1, style="statue" * (index == true)) for index in range(6)]
        return mansion_of(*rooms, *beds, *stands, fixture("gold", 5 * true + 2, 2, "treasure"), guard("g", post(1, 6)))

    suspects = [int(each.id[1]) for each in suspected_rooms(plan_of(with_trophy_room(0)))]
    sheets = [printed(with_trophy_room(true), "thief", contacts=contacts) for true in suspects]
    assert len(sheets) == 3
    assert sheets[0].undated == sheets[1].undated == sheets[2].undated


@pytest.mark.parametrize("name", ["cottage", "manor", "grand-house", "house", "palace"])
def test_three_believable_rooms_are_named_and_one_is_true(name):
    plan = plan_of(choose_decoys(sample(name), ()))
    suspects = suspected_rooms(plan)
    assert len(set(suspects)) == 3
    assert plan.room_of(plan.treasures[0]) in suspects
    assert not {each.kind for each in suspects} & {"courtyard", "stairway", "generator_room", "toilet", "corridor"}


@pytest.mark.parametrize(("bedrooms", "in_master", "elsewhere"), [(1, 1, 1), (2, 1, 1), (3, 3, 0), (5, 3, 0)])
def test_the_bedrooms_among_the_suspects_do_not_single_one_out(bedrooms, in_master, elsewhere):
    kinds = ["master_bedroom", *["bedroom"] * (bedrooms - 1), "kitchen", "hallway", "hallway"]
    for last, expected in (("hallway", in_master), ("vault", elsewhere)):
        rooms = [room(f"r{index}", 5 * index, 0, 5 * index + 5, 5, kind) for index, kind in enumerate([*kinds, last])]
        assert sum(map(is_bedroom, suspected_rooms(plan_of(mansion_of(*rooms))))) == expected


def test_no_name_on_the_whole_map_points_at_the_treasure(printed):
    text = printed(MANOR, "thief", contacts=6).text.lower()
    assert "kitchen" in text
    assert not [word for word in ("trophy", "master", "vault", "dining", "pike", "ashby", "$") if word in text]


def test_a_house_of_two_rooms_names_both():
    rooms = room("a", 0, 0, 4, 5, "master_bedroom"), room("b", 4, 0, 8, 5, "toilet")
    assert suspected_rooms(plan_of(mansion_of(*rooms, fixture("gold", 1, 1, "treasure")))) == [*rooms]
