import pytest

from tests.life.game import TABLES
from tests.tables import Table


@pytest.fixture
def bar(cli, tmp_path):
    return Table(cli, tmp_path, "bleed_out = 10", **TABLES)


@pytest.fixture
def gate(bar):
    return bar.other("gate")
