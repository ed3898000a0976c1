import pytest

from mansion.storage.files import save
from samples import sample


@pytest.fixture
def file(tmp_path):
    """The worked example, alone in a folder."""
    (folder := tmp_path / "plans").mkdir()
    save(sample("worked"), path := folder / "house.mansion")
    return path
