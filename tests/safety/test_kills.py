"""The real editor is killed while it edits and saves. MANSION_THOROUGH=1 does it 200 times; -s shows the tally."""

import os
import random
import subprocess
import sys
import time
from collections import Counter
from contextlib import contextmanager

from cli.giants import blank_png
from driver import wait_until
from mansion.edit.levels import set_level_info
from mansion.model.mansion import Tracing
from mansion.storage.atomic import leftovers
from mansion.storage.files import load, save
from mansion.storage.format import encode
from mansion.storage.pictures import pack
from safety import editor_to_kill
from samples import sample

KILLS = 200 if os.environ.get("MANSION_THOROUGH") else 3


@contextmanager
def editor(file, habit):
    with subprocess.Popen(
        [sys.executable, editor_to_kill.__file__, file, habit], stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for_a_write(file):
    def look():
        return [*file.parent.iterdir()], file.stat().st_mtime_ns

    before, deadline = look(), time.monotonic() + 60
    while look() == before:
        assert time.monotonic() < deadline, "it never saved"


def kill_once(seed, folder, ballast=2_000_000, seconds_into_a_write=0.01):
    """Asserts that the file is the old or the new one, whole, and says where the kill landed."""
    chance, file = random.Random(seed), folder / "house.mansion"
    folder.mkdir()
    # The ballast makes a write last long enough to be hit.
    tracing = Tracing(at=(0, 0), width=20, image=pack(blank_png(8, 8) + bytes(ballast * 3 // 4)))
    save(set_level_info(sample("manor"), 0, tracing=tracing), file)
    log = [["saved", editor_to_kill.digest(file.read_bytes())]]
    with editor(file, "save") as process:
        log += [process.stdout.readline().split() for _ in range(chance.randint(1, 4))]
        if seed % 2:
            time.sleep(chance.uniform(0, 0.25))
        else:
            wait_for_a_write(file)
            time.sleep(chance.uniform(0, seconds_into_a_write))
        assert process.poll() is None, "it ended by itself"
        process.kill()
        log += map(str.split, process.stdout)
    assert [stage for stage, _ in log] == (["saved", "edited"] * len(log))[: len(log)]
    assert len({digest for _, digest in log}) == len(log) // 2 + 1, "every edit must be a change"
    old, new = log[(len(log) - 1) // 2 * 2][1], log[-1][1]
    found = editor_to_kill.digest(encode(load(file)))
    assert found == editor_to_kill.digest(file.read_bytes())
    assert found in (old, new), f"seed {seed}"
    if old == new:
        return "during an edit"
    return "after the replacing" if found == new else "during the write" if leftovers(file) else "before the write"


def test_the_file_is_always_the_old_or_the_new_one(home, tmp_path):
    landed = Counter()
    for seed in range(KILLS):
        landed[kill_once(seed, tmp_path / str(seed))] += 1
        for copy in [*home.rglob("*.mansion")]:
            assert load(copy).rooms, "backups and recovery files are whole too"
            copy.unlink()
    print(f"\n{KILLS} kills, and the file whole after each: {dict(landed)}")


def test_a_kill_as_a_long_write_begins(home, tmp_path):
    """A few seeded moments could all miss a write that was not atomic. This one is aimed at it."""
    kill_once(2, tmp_path / "long", ballast=30_000_000, seconds_into_a_write=0)


def test_work_is_offered_after_a_kill_and_not_before(users, home, file):
    before = file.read_bytes()
    with editor(file, "forget") as process:
        _, unsaved = process.stdout.readline().split()
        wait_until(lambda: any(home.rglob("recovery/*.mansion")))
        assert users().dialogs == []
    user = users(answers=["Recover"])
    assert "house.mansion" in user.dialogs[0]
    assert (editor_to_kill.digest(encode(user.mansion)), user.window.isWindowModified()) == (unsaved, True)
    assert file.read_bytes() == before
    user.press("Ctrl+S")
    assert editor_to_kill.digest(file.read_bytes()) == unsaved
