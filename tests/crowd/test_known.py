"""Once one of these passes, move it to the kiosk's tests and take its words out of `known.py`."""

import pytest

from tests.kiosk.visiting import Visitor
from tests.ward import PROOF, Ward


@pytest.fixture
def player(tmp_path):
    return Visitor(Ward(tmp_path, PROOF))


@pytest.mark.xfail(strict=True, raises=IndexError)
@pytest.mark.parametrize(
    "steps", ["up enter +11 private/artem yuri up enter", "enter stimulant#1 yuri knife#1"]
)
def test_a_badge_that_was_kept_waiting_is_refused_between_rounds(player, steps):
    player.do(f"artem/sambo arseny/boxing enter {steps}")
    assert "A badge only names you" in player.screen


@pytest.mark.xfail(strict=True, raises=AssertionError)
def test_an_overdose_warning_does_not_outlast_a_pause(player):
    player.do("stimulant#1 private/yuri enter stimulant#2 private/yuri enter")
    player.do("stimulant#3 private/yuri +11")
    assert "would be an overdose" not in player.screen


@pytest.mark.xfail(strict=True, raises=AssertionError)
def test_a_weapon_scanned_twice_does_not_clear_the_one_before(player):
    player.do("crowbar#1 knife#1 knife#1 artem/sambo nikita/knifework")
    assert "Crowbar: whose is it?" in player.screen
