from collections import Counter

import pytest

from tests.crowd.effort import ACTIONS, effort
from tests.crowd.errands import ERRANDS
from tests.crowd.evening import evening
from tests.ward import GAME, PROOF, Ward

MISHAPS = (
    *("repeats", "mashes", "dawdles", "walks_off", "passers_by", "confirms_without_looking"),
    *("a card on the tray is read", "asked: the same or new", "a weapon is put right"),
    *(
        "a card is shown again",
        "another round",
        "the winner chooses: action",
        "the loser tries for mercy",
    ),
)


def faults_of(*how, **more):
    return [str(fault) for fault in evening(*how, **more)]


def test_a_crowd_gets_what_it_means_and_nobody_gains_by_a_badge(tmp_path):
    tally = Counter()
    assert faults_of(tmp_path, 0, "private", tally) == []
    wanted = (*MISHAPS, *(f"done: {errand.__name__}" for errand in ERRANDS))
    assert [what for what in wanted if not tally[what]] == []


def test_so_does_a_crowd_whose_badges_are_proof(tmp_path):
    assert faults_of(tmp_path, 0, "badge", Counter(), turns=100) == []


def test_a_seed_gives_the_same_evening(tmp_path):
    tallies = Counter(), Counter()
    for name, tally in zip("ab", tallies, strict=True):
        (tmp_path / name).mkdir()
        list(evening(tmp_path / name, 1, "private", tally, turns=15))
    assert tallies[0] == tallies[1]


@pytest.mark.parametrize("game", [GAME, PROOF], ids=["badge", "private"])
@pytest.mark.parametrize("action", ACTIONS, ids=lambda action: action.name)
def test_no_action_takes_more_than_one_key_more_than_in_1_0(tmp_path, game, action):
    (scans, keys), (old_scans, old_keys) = effort(Ward(tmp_path, game), action), action.in_1_0
    assert keys <= old_keys + 1
    assert scans <= old_scans + action.shown_again + (game is PROOF and "!@" in action.steps)
