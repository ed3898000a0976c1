"""A few earlier copies are kept of each file."""

import os
from datetime import datetime

from mansion.storage.backups import KEPT, back_up, backups_of


def held(store, file):
    return [each.path.read_bytes() for each in backups_of(store, file)]


def test_the_newest_few_are_kept_even_if_the_clock_goes_back(tmp_path):
    store, file = tmp_path / "store", tmp_path / "a.mansion"
    for number in range(20):
        file.write_bytes(contents := bytes([number]))
        os.utime(file, (1e9 - number, 1e9 - number))
        back_up(store, file, contents)
        back_up(store, file, contents)
    assert held(store, file) == [bytes([19 - age]) for age in range(KEPT)]
    assert backups_of(store, file)[0].made == datetime.fromtimestamp(1e9 - 19)


def test_files_of_one_name_keep_their_own_copies(tmp_path):
    for folder in ("a", "b"):
        back_up(tmp_path, tmp_path / folder / "house.mansion", folder.encode())
    assert held(tmp_path, tmp_path / "b" / ".." / "a" / "house.mansion") == [b"a"]


def test_having_nowhere_to_keep_them_is_no_error(tmp_path):
    (store := tmp_path / "a file").touch()
    back_up(store, tmp_path / "a.mansion", b"{}")
    assert held(store, tmp_path / "a.mansion") == []
