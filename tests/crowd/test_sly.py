"""The sly player gains nothing, and the witness would know if they did."""

from collections import Counter

import pytest
from msgspec.structs import replace

from tests.crowd import witness
from tests.crowd.errands import TRICKS
from tests.crowd.evening import evening
from tests.crowd.game import game
from tests.crowd.screen import Screen
from tests.kiosk.visiting import Visitor
from tests.ward import Ward

DUEL = "ada/savate boris/judo"


def test_the_sly_player_harms_nobody_in_their_absence(tmp_path):
    tally = Counter()
    assert [str(fault) for fault in evening(tmp_path, 0, "private", tally, 100, TRICKS)] == []
    wanted = (witness.HERE, witness.ON_A_WORD, witness.JUST_LEFT, "a victim objects")
    tricks = (f"done: {trick.__name__}" for trick in TRICKS)
    assert [what for what in (*wanted, *tricks) if not tally[what]] == []


class Hearing:
    """Tells a witness any story of how the journal's events came about."""

    def __init__(self, ward):
        player = Visitor(ward)
        self._home = Screen(player.station.frame(), None, False)
        self._mid_turn = Screen(player.do("tonic#9").station.frame(), None, False)
        self._witness, self._now, self.tally = witness.Witness(asks_for_proof=True), 0, Counter()

    def objects_to(self, story, event):
        """`+11` waits, `found:` is a finder's hand, and `event` is the same event, earlier."""
        for step in story.split():
            if step.startswith("+"):
                self._now += float(step)
            elif step in ("home", "event"):
                self._step(*([[], self._home] if step == "home" else [[event], self._mid_turn]))
            else:
                self._witness.hears_input(self._now)
                self._witness.sees_card(step.removeprefix("found:"), "found:" not in step)
        self._witness.hears_input(self._now)
        return bool(self._step([event], self._mid_turn))

    def _step(self, events, screen):
        return self._witness.step(events, screen, set(), self.tally)


@pytest.fixture
def ward(tmp_path):
    return Ward(tmp_path, game("private"))


@pytest.mark.parametrize(
    ("story", "is_unaccounted"),
    [
        (DUEL, False),
        ("ada boris/judo", True),
        ("ada/savate +9 boris/judo", False),
        ("ada/savate +11 boris/judo", True),
        ("ada/savate home boris/judo", True),
        (f"{DUEL} event +9", False),
        (f"{DUEL} event +11", True),
        (f"{DUEL} event +11 boris/judo", True),
        ("ada/savate +11 found:ada/savate boris/judo", False),
        ("ada/savate home found:ada/savate boris/judo", True),
    ],
)
def test_a_round_needs_each_fighters_card(ward, story, is_unaccounted):
    hearing, round_ = Hearing(ward), ward.record("ada/savate vs boris/judo")
    assert hearing.objects_to(story, round_) == is_unaccounted
    assert hearing.tally[witness.UNACCOUNTED] == is_unaccounted


@pytest.mark.parametrize(("shown", "is_unaccounted"), [("", True), ("ada/savate", False)])
def test_a_changed_card_needs_the_opponents_again(ward, shown, is_unaccounted):
    hearing = Hearing(ward)
    assert not hearing.objects_to(DUEL, ward.record("ada/savate vs boris/judo"))
    changed = ward.record("ada/savate vs boris/kendo")
    assert hearing.objects_to(f"boris/kendo {shown}", changed) == is_unaccounted


@pytest.mark.parametrize(
    ("word", "is_unaccounted"), [("boris", False), (None, True), ("ada", True)]
)
def test_a_dose_on_a_badge_needs_the_givers_word(ward, word, is_unaccounted):
    doctored = replace(ward.use("tonic#1", to="ada", by="boris"), confirmed_by=word)
    assert Hearing(ward).objects_to("private/boris ada", doctored) == is_unaccounted
