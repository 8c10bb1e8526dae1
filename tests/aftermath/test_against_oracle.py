"""A quick few evenings. `python -m tests.benchmark.aftermath` plays hundreds."""

from collections import Counter
from dataclasses import replace

import pytest

from tests.aftermath.body import Body
from tests.aftermath.evening import Differs, play_evening
from tests.aftermath.luck import Luck
from tests.aftermath.mechanisms import COMMON
from tests.aftermath.oracle import Oracle

SEEDS = (0, 1, 4, 8, 11)  # between them they reach all that is common


def test_evenings_go_as_the_oracle_says():
    tally = sum(map(play_evening, SEEDS), Counter())
    assert not COMMON - set(tally)


@pytest.mark.parametrize(
    ("table", "column", "blank"),
    [
        ("effects", "then", ()),
        ("effects", "extra_health", 0),
        ("effects", "until", ()),
        ("effects", "changes", ()),
        ("weapons", "effect", ""),
        ("characters", "effects", ()),
    ],
)
def test_an_oracle_that_misses_a_column_disagrees(monkeypatch, table, column, blank):
    def misled(game):
        rows = {id: replace(it, **{column: blank}) for id, it in getattr(game, table).items()}
        return Oracle(replace(game, **{table: rows}))

    monkeypatch.setattr("tests.aftermath.evening.Oracle", misled)
    with pytest.raises(Differs):
        list(map(play_evening, SEEDS))


def test_an_oracle_that_never_branches_disagrees(monkeypatch):
    monkeypatch.setattr(Body, "_branch", lambda body, id, *_: id)
    with pytest.raises(Differs):
        list(map(play_evening, SEEDS))


@pytest.mark.parametrize("shown", [True, False])
def test_a_draw_may_fall_either_way_but_never_changes(shown):
    def possible(outcome):
        drawn = luck.keep(["ann"], lambda: luck.draws("ann")["dose"], lambda it: it == outcome)
        return drawn == outcome

    luck = Luck()
    assert [possible(it) for it in (shown, not shown, shown)] == [True, False, True]
