"""What is saved opens as it was, and a failed save harms nothing."""

import errno
import os

import pytest

from mansion.audit.bill import bill_of
from mansion.errors import MansionError
from mansion.model import limits
from mansion.model.extent import check_limits
from mansion.model.items import Opening, ThiefRoute
from mansion.model.mansion import Mansion
from mansion.plan.plan import plan_of
from mansion.storage.atomic import write_all
from mansion.storage.files import load, save
from mansion.storage.format import encode
from mansion.storage.json_text import count_parts
from named_items import fixture, mansion_of
from samples import path_of, sample


@pytest.fixture
def old(tmp_path):
    """A file that must be all that its folder holds, unchanged, when the test ends."""
    path = tmp_path / "old.mansion"
    path.write_bytes(b"precious")
    yield path
    assert {each: each.read_bytes() for each in tmp_path.iterdir()} == {path: b"precious"}


@pytest.mark.parametrize("name", ["worked", "house", "palace", "cottage", "manor", "grand-house"])
def test_round_trip(name, tmp_path):
    path = tmp_path / "усадьба 邸宅.mansion"
    save(sample(name), path)
    assert load(str(path)) == sample(name)


def test_version_1_is_frozen(tmp_path):
    mansion = sample("every-key")
    save(mansion, tmp_path / "copy")
    assert (tmp_path / "copy").read_text("utf-8") == path_of("every-key").read_text("utf-8")
    assert (bill_of(plan_of(mansion)).total, plan_of(mansion).levels) == (350, range(-1, 3))


def test_a_full_disk(old, monkeypatch):
    def full(handle):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(MansionError, match=r"old\.mansion: cannot be written: No space left"):
        save(Mansion(), old)


def test_a_missing_folder(old):
    with pytest.raises(MansionError, match=r"new\.mansion: cannot be written: its folder does not exist"):
        save(Mansion(), old.parent / "nowhere" / "new.mansion")


def test_a_folder_in_the_way(tmp_path):
    with pytest.raises(MansionError, match="it is a folder"):
        save(Mansion(), tmp_path)


def test_several_files_are_written_all_or_none(old):
    with pytest.raises(MansionError, match="second"):
        write_all([(old, b"new"), (old.parent / "nowhere" / "second", b"new")])


@pytest.mark.parametrize(
    ("mansion", "cause"),
    [
        (mansion_of(fixture("a", 0, 0), fixture("b", 500, 0)), "the limit is 400"),
        (Mansion(extra={"tool": {1, 2}}), "JSON cannot"),
        (Mansion(extra={"tool": float("nan")}), "NaN"),
    ],
)
def test_what_would_not_reopen_is_not_saved(old, mansion, cause):
    with pytest.raises(MansionError, match=f"not saved: .*{cause}"):
        save(mansion, old)


def test_the_wordiest_mansion_that_edits_can_make_leaves_room_for_pictures_and_extra():
    long, routes = -1e-5 / 3, (limits.MAX_CORNERS - limits.MAX_ITEMS) // limits.MAX_POINTS
    name = "\0" * (limits.MAX_TEXT // limits.MAX_ITEMS - 5)  # each is saved as six characters
    flags = dict.fromkeys(("open", "flip_hinge", "flip_swing"), True)
    mansion = Mansion(
        openings=[
            Opening(id=f"{n:05}", name=name, level=-10, kind="window", at=(long, long), width=1 / 30, **flags)
            for n in range(limits.MAX_ITEMS - routes)
        ],
        thief_routes=[ThiefRoute(id=f"r{n}", points=[(long, long, -10)] * limits.MAX_POINTS) for n in range(routes)],
    )
    check_limits(mansion)
    contents = encode(mansion)
    assert len(contents) + limits.MAX_PICTURE_TEXT + limits.MAX_EXTRA_BYTES < limits.MAX_FILE_BYTES
    assert count_parts(contents.decode()) + limits.MAX_EXTRA_PARTS < limits.MAX_FILE_PARTS


def test_a_file_too_large_to_reopen_is_not_saved(old, monkeypatch):
    monkeypatch.setattr("mansion.storage.json_text.MAX_FILE_BYTES", 100)
    with pytest.raises(MansionError, match=r"not saved: the file is .* and the limit is"):
        save(Mansion(name="x" * 100), old)


@pytest.mark.skipif(os.name != "posix", reason="needs links and modes")
def test_saving_keeps_a_link_and_the_file_mode(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    save(Mansion(name="New"), link)
    assert (link.is_symlink(), load(real).name, real.stat().st_mode & 0o777) == (True, "New", 0o600)
