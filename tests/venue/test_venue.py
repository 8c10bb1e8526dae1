"""A quick few nights. `python -m tests.benchmark.venue` plays a thousand."""

from collections import Counter

import pytest

from tests.venue.night import KINDS, play_night, scratch_folder

NIGHTS = 5

EVERY_NIGHT = {"events": 40, "power cuts": 2, "syncs": 4, "undos": 3, "states checked": 150}
IN_ALL = {
    "rounds": 30,
    "doses": 60,
    "clones": 3,
    "settings": 20,
    "slips": 5,
    "overrules": 8,
    "dated": 5,
    "questions": 40,
    "warnings due": 3,
    "unconfirmed clocks checked": 20,
    "actions": 10,
    "skills": 15,
    "rulings checked": 40,
    "refused: resting": 2,
    "wounds on armour": 1,
    "chains": 5,
    "given by when": 30,
    "bled out": 3,
    "first aid": 1,
    "brought back": 2,
}


def play(kind, seed):
    with scratch_folder() as folder:
        return play_night(kind, seed, folder)


def short_of(least, tally):
    return {name: tally[name] for name in least if tally[name] < least[name]}


@pytest.mark.parametrize("kind", KINDS)
def test_eventful_nights_keep_every_point(kind):
    nights = [play(kind, seed) for seed in range(NIGHTS)]
    for night in nights:
        assert 3 <= night["terminals"] <= 6
        assert bool(night["boots never set"]) == (kind == "unset")
        assert not short_of(EVERY_NIGHT, night)
    assert not short_of(IN_ALL, sum(nights, Counter()))


def test_a_seed_gives_the_same_night_again():
    # This night has unset boots whose order is left to random ids.
    assert play("unset", 7) == play("unset", 7)
