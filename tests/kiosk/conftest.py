import pytest

from tests.kiosk.visiting import Visitor


@pytest.fixture
def player(ward):
    return Visitor(ward)
