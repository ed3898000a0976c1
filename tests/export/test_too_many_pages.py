"""An export that nobody could print is refused."""

import pytest

from mansion.errors import MansionError
from mansion.export.files import pages_of
from mansion.export.options import ExportOptions
from mansion.plan.plan import plan_of
from named_items import mansion_of, room


@pytest.mark.parametrize("sheet", ["tiles", "poster"])
def test_the_limit_is_named(sheet):
    plan = plan_of(mansion_of(*(room(f"r{level}", 0, 0, 400, 400, level=level) for level in range(3))))
    with pytest.raises(MansionError, match="limit of 2,000 pages"):
        pages_of(plan, ExportOptions(sheet=sheet))
