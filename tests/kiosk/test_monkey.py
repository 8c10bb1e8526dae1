"""Thousands of random scans, keys and jumps in time."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from terminal.rules.cards import Control
from terminal.station.flows.home import Home
from terminal.station.flows.own_screen import PrivatePage
from terminal.station.views import VerdictView
from terminal.ui import screens
from terminal.ui.canvas import Canvas
from terminal.ui.theme import NIGHT
from terminal.wording import say
from tests.kiosk.driving import station_of
from tests.kiosk.test_aftermath import AFTER
from tests.ward import GAME, Ward, with_rules

STEPS = 3000
SECRETS = [skill.name for skill in GAME.skills.values() if skill.combat]
GAMES = [
    GAME,
    replace(with_rules(tie="attacker", illegal_card="side", health=9), master_pin="7"),
    with_rules(tie="both_hit", max_side=2, reveal="outcome", health=20),
    with_rules(proof="private", health=9),
    AFTER,
]
KEYS = [*Control, *[Control.CONFIRM] * 5, *[Control.NEXT] * 2, Control.SIDE]


def act(rng, ward, station):
    def card(*kinds):
        return ward.deck.code(rng.choice([c for c in ward.deck.cards if c.kind in kinds]).ref)

    moves = [
        (30, lambda: station.scan([card("badge", "private", "skill")])),
        (6, lambda: station.scan([card("weapon")])),
        (4, lambda: station.scan([card("drug")])),
        (2, lambda: station.scan([card("blank", "control", "master")])),
        (1, lambda: station.scan([ward.deck.code("master")])),
        (1, lambda: station.scan([card("badge", "skill"), card("weapon", "skill", "drug")])),
        (1, lambda: station.scan([rng.choice(["", "[/]", ward.deck.code("nobody")])])),
        (2, lambda: station.type(rng.choice("77x+-*/"))),
        (28, lambda: station.press(rng.choice(KEYS))),
        (12, lambda: station.choose(rng.randrange(len(station.flow.options()) or 1))),
        (1, lambda: station.leap(rng.choice([-8, 8]))),
        (3, lambda: ward.wait(seconds=rng.choice([1, 4, 25, 700]))),
    ]
    weights, choices = zip(*moves, strict=True)
    rng.choices(choices, weights)[0]()
    ward.wait(seconds=rng.choice([0.1, 0.8]))
    station.tick()
    while station.flow.busy:
        station.tick()


def assert_fits(station, width, height):
    rows = screens.draw(station.flow.view(), Canvas(width, height, station.language, NIGHT))
    assert len(rows) <= height
    assert {row.cell_len for row in rows} == {width}


def shown(station):
    frame, language = station.frame(), station.language
    notices = [station.notice.words] if station.notice else []
    words = (*(label for label, _ in frame.options), *notices)
    return " ".join((repr(frame.view), *(say(each, language) for each in words)))


@pytest.mark.parametrize("seed", range(len(GAMES)))
def test_the_station_never_crashes_sticks_leaks_or_drifts_from_its_journal(tmp_path, seed):
    rng, ward = random.Random(seed), Ward(tmp_path, GAMES[seed], keeps_time=False)
    station, visited = station_of(ward), Counter()
    for step in range(STEPS):
        act(rng, ward, station)
        flow, text = station.flow, shown(station)
        visited[type(flow).__name__] += 1
        behind = flow.parent if type(flow).__name__ == "ExplainRules" else flow
        if not flow.for_masters:
            assert "Slow poison" not in text or type(behind) is PrivatePage
            if not isinstance(behind.view(), VerdictView) and not isinstance(behind, PrivatePage):
                assert not [secret for secret in SECRETS if secret in text]
        if step % 5 == 0:
            assert_fits(station, rng.randint(42, 170), rng.randint(8, 50))
        if step % 250 == 249:
            for _ in range(12):
                ward.wait(seconds=61)
                station.tick()
            assert isinstance(station.flow, Home)
            assert_rebuilt_state_is_the_live_one(ward)
            for who in GAME.characters:
                ward.change_health(who, 99)
    assert {"WinnersChoice", "BetweenRounds", "CheckLabel", "Menu"} <= set(visited)
    assert len(visited) >= 15


def assert_rebuilt_state_is_the_live_one(ward):
    live, rebuilt = ward.referee, ward.reopened()
    for who in GAME.characters.values():
        assert rebuilt.people.state(who).body.state_key() == live.people.state(who).body.state_key()
    for card in ward.deck.cards:
        assert rebuilt.drugs.check(card) == live.drugs.check(card)
    due = [round_.id for round_ in ward.on_disk("round") if round_.due]
    assert sorted(choice.round for choice in ward.on_disk("choice")) == sorted(due)
