"""A quick few games with edits, pauses and runs. `python -m tests.benchmark.venue` plays more."""

from collections import Counter

import pytest

from tests.aftermath.body import Body
from tests.venue.life.night import play_life
from tests.venue.life.story import Story
from tests.venue.night import Broken, scratch_folder

NIGHTS = 6

REACHED = {
    *("edits taken", "reverts taken", "edits already in force", "recorded while behind"),
    *("refused: row_gone", "refused: paused", "play within a pause", "later runs"),
    *("starts merged", "silences", "changes of the hour", "expired by a time of day"),
    *("true words", "false words"),
}


def play(seed):
    with scratch_folder() as folder:
        return play_life(seed, folder)


def test_games_go_as_the_oracle_says():
    tally = sum(map(play, range(NIGHTS)), Counter())
    assert not REACHED - set(tally)


@pytest.mark.parametrize(
    ("owner", "method"), [(Body, "edit"), (Story, "needs"), (Story, "silence")]
)
def test_an_oracle_that_misses_a_rule_disagrees(monkeypatch, owner, method):
    monkeypatch.setattr(owner, method, lambda *_: set())
    with pytest.raises(Broken):
        list(map(play, range(NIGHTS)))
