"""The export dialog, and the files for other programs."""

import pypdfium2
import pytest
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QPushButton

from driver import named, wait_until
from mansion.ui.state.preferences import set_default_house_rules
from samples import sample


def pages(path):
    with pypdfium2.PdfDocument(path) as document:
        return [(round(page.get_width()), page.get_textpage().get_text_range()) for page in document]


def test_every_sheet_has_a_preview_and_the_count_is_that_of_the_file(user, tmp_path):
    user.open(sample("cottage"))
    previews = []

    def export(dialog):
        for sheet in ("Plan", "Poster", "Owner’s sheets", "Thief’s handout", "Room tiles"):
            user.choose("Sheet", sheet, dialog)
            user.settle()
            previews.append(dialog.page_picture.png)
        user.choose("Paper", "Letter", dialog)
        user.settle()
        counted = dialog.count.text()
        user.will_answer(tmp_path / "tiles.pdf")
        dialog.save.click()
        assert counted == f"{len(pages(tmp_path / 'tiles.pdf'))} sheets of Letter"
        dialog.reject()

    user.will_answer(export)
    user.press("Ctrl+P")
    assert len(set(previews)) == 5
    assert {width for width, _ in pages(tmp_path / "tiles.pdf")} <= {612, 792}


def test_the_printer_gets_the_selected_rooms_and_the_plan_takes_the_overlay_on_show(user, tmp_path):
    user.open(sample("worked"))
    user.press("1")
    user.click(10, 0.6)

    def export(dialog):
        for name in ("plan", "tiles"):
            printer = QPrinter(QPrinter.PrinterMode.HighResolution)
            printer.setOutputFileName(str(tmp_path / f"{name}.pdf"))
            printer.setFullPage(True)
            dialog.print_on(printer)
            user.choose("Sheet", "Room tiles", dialog)
            user.choose("Rooms", "The 1 room selected", dialog)
        user.type("Margin (in)", "9", dialog)
        assert "margin must be" in dialog.outcome.text()
        assert named(dialog, "Margin (in)").text() == "0.35"
        dialog.reject()

    user.will_answer(export)
    user.press("Ctrl+P")
    assert "of the floor lit" in pages(tmp_path / "plan.pdf")[0][1]
    assert len(pages(tmp_path / "tiles.pdf")) == 1


def test_a_cancelled_export_leaves_the_old_file(user, tmp_path):
    user.open(sample("palace"))
    (out := tmp_path / "out").mkdir()

    def cancel(dialog):
        (out / "map.dd2vtt").write_text("old")
        dialog.findChild(QPushButton).click()

    cancel.progress = True
    user.will_answer("Export…", out / "map.dd2vtt", cancel)
    user.menu("export_map")
    user.settle()
    assert {path.name: path.read_text() for path in out.iterdir()} == {"map.dd2vtt": "old"}


def test_a_map_goes_out_to_a_virtual_tabletop_and_comes_back(user, tmp_path):
    user.open(sample("cottage"))
    user.will_answer("Export…", tmp_path / "map.dd2vtt", "OK")
    user.menu("export_map")
    assert "are left out" in user.dialogs[0]
    assert user.dialogs[-1].endswith("The picture is 1600 × 1300 pixels: 16 × 13 squares, at 100 pixels a square.")
    user.will_answer(tmp_path / "map.dd2vtt", "OK")
    set_default_house_rules({"rooms.hallway.price": 7})
    user.menu("import")
    assert user.mansion.house_rules == {"rooms.hallway.price": 7}
    assert user.dialogs[-1].startswith("Imported 5 rooms")
    assert (user.document.is_modified, user.mansion.levels[0].tracing is not None) == (True, True)


def test_a_bad_map_is_named_and_the_bill_goes_out_as_csv(user, tmp_path):
    user.open(start := sample("cottage"))
    (tmp_path / "bad.dd2vtt").write_text("{")
    user.will_answer(tmp_path / "bad.dd2vtt", "OK")
    user.menu("import")
    assert "bad.dd2vtt" in user.dialogs[-1]
    assert user.mansion == start
    user.will_answer(tmp_path / "bill.csv")
    user.menu("export_bill")
    wait_until(lambda: user.messages)
    assert (tmp_path / "bill.csv").read_text(encoding="utf-8-sig").startswith("what,count")


def test_numbered_files_are_not_replaced_unasked(user, tmp_path):
    user.open(sample("manor"))
    (tmp_path / "map-1.dd2vtt").write_text("old")
    user.will_answer("Export…", tmp_path / "map.dd2vtt", "Cancel")
    user.menu("export_map")
    assert "map-1.dd2vtt" in user.dialogs[-1]
    assert (tmp_path / "map-1.dd2vtt").read_text() == "old"


def test_a_second_export_of_a_name_with_a_dot_asks_about_the_files_of_the_first(user, tmp_path):
    user.open(sample("four-levels"))
    (out := tmp_path / "out").mkdir()
    user.will_answer("Export…", out / "house v1.2.dd2vtt", "OK")
    user.menu("export_map")
    paths = sorted(out.iterdir())
    assert len(paths) == 4
    for path in paths:
        path.write_text("old")
    user.will_answer("Export…", out / "house v1.2.dd2vtt", "Cancel")
    user.menu("export_map")
    assert user.dialogs[-1].splitlines() == ["These 4 files are there already.", "", *(path.name for path in paths)]
    assert {path.read_text() for path in paths} == {"old"}
    user.will_answer("Export…", out / "house v1.2", "Replace", "OK")
    user.menu("export_map")
    assert sorted(out.iterdir()) == paths
    assert "old" not in {path.read_text() for path in paths}


@pytest.mark.parametrize(
    ("mansion", "kind", "replaced", "bystanders"),
    [
        ("four-levels", "PDF", "a.pdf", ["a-1.pdf"]),
        ("four-levels", "SVG, a file a page", "a-4.svg", ["a.svg", "a-5.svg", "a-1 copy.svg"]),
        ("cottage", "PNG, a file a page", "a.png", ["a-1.png", "a-2024.png"]),
    ],
)
def test_the_question_is_about_exactly_the_files_that_would_be_replaced(
    user, tmp_path, mansion, kind, replaced, bystanders
):
    user.open(sample(mansion))
    typed = (tmp_path / replaced).with_stem("a")
    for name in bystanders:
        (tmp_path / name).write_text("old")

    def export(dialog):
        user.choose("File", kind, dialog)
        user.will_answer(typed)
        dialog.save.click()
        assert dialog.outcome.text().startswith("Wrote")
        for name in {*(path.name for path in tmp_path.glob("a*"))} - {replaced, *bystanders}:
            (tmp_path / name).unlink()
        (tmp_path / replaced).write_text("old")
        user.will_answer(typed, "Cancel")
        dialog.save.click()
        dialog.reject()

    user.will_answer(export)
    user.press("Ctrl+P")
    assert user.dialogs[1:] == ["Save the sheets", "Save the sheets", f"“{replaced}” is there already."]
    assert {(tmp_path / name).read_text() for name in (replaced, *bystanders)} == {"old"}


def test_the_bill_is_not_replaced_unasked(user, tmp_path):
    (tmp_path / "bill v1.2.csv").write_text("old")
    user.will_answer(tmp_path / "bill v1.2", "Cancel")
    user.menu("export_bill")
    assert user.dialogs[-1] == "“bill v1.2.csv” is there already."
    assert (tmp_path / "bill v1.2.csv").read_text() == "old"
