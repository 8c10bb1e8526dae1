"""A quick few evenings. `python -m tests.benchmark.aftermath` plays a thousand."""

from collections import Counter
from dataclasses import replace

import pytest

from tests.aftermath.evening import Differs, play_evening
from tests.aftermath.oracle import Oracle

EVENINGS = 6

REACHED = {
    *("round", "shot", "dose", "skill", "effect", "health", "undo", "overrule"),
    *("chains", "cures", "wounds on armour", "given by when", "ended by when"),
    *("bled out", "brought back", "crowded instants"),
    *(f"refused: {it}" for it in ("dead", "incapacitated", "blocked", "trait", "target")),
}


def test_evenings_go_as_the_oracle_says():
    tally = sum(map(play_evening, range(EVENINGS)), Counter())
    assert not REACHED - set(tally)


@pytest.mark.parametrize("blank", [{"then": ()}, {"extra_health": 0}])
def test_an_oracle_that_misses_a_column_disagrees(monkeypatch, blank):
    def misled(game):
        effects = {id: replace(row, **blank) for id, row in game.effects.items()}
        return Oracle(replace(game, effects=effects))

    monkeypatch.setattr("tests.aftermath.evening.Oracle", misled)
    with pytest.raises(Differs):
        list(map(play_evening, range(EVENINGS)))
