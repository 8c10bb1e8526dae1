import pytest

from tests.journal.terminals import open_journal


@pytest.fixture
def bar(tmp_path):
    return open_journal(tmp_path / "bar")


@pytest.fixture
def gate(tmp_path):
    return open_journal(tmp_path / "gate")


@pytest.fixture
def stick(tmp_path):
    (tmp_path / "stick").mkdir()
    return tmp_path / "stick"
