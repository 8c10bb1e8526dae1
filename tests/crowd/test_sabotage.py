"""Each check fails when the kiosk is broken on purpose."""

from collections import Counter

import pytest

from terminal.rules.events import RecordedFighter
from tests.crowd.evening import evening


def takes_the_marked_option(choice):
    return choice._choose(choice._played.acts[choice.selected]).walk_away()


def names_the_card(fighter, card):
    return fighter.skill.name if fighter.skill else "accepted"


FLOWS, RULES = "terminal.station.flows", "terminal.rules"
SABOTAGE = {
    "mashing is not ignored": (
        "terminal.station.engine.pace.Pace.lets_enter_pass",
        lambda pace, now: True,
        ("meant", "but journalled"),
    ),
    "walking away takes the marked option": (
        f"{FLOWS}.rounds.WinnersChoice.walk_away",
        takes_the_marked_option,
        ("meant", "but journalled Choice"),
    ),
    "walking away deals no damage": (
        f"{FLOWS}.rounds.WinnersChoice.walk_away",
        lambda choice: choice.home(),
        ("meant", "never journalled"),
    ),
    "a weapon is shown but not journalled": (
        f"{RULES}.fight.records.RecordedFighter",
        lambda **facts: RecordedFighter(**facts | {"weapon": None}),
        ("meant", "but journalled Round"),
    ),
    "a badge is proof": (
        f"{RULES}.cards.asks_for_proof",
        lambda game: False,
        ("harm", "no proof from"),
    ),
    "an attacker's word is not journalled": (
        f"{RULES}.fight.records._confirmer",
        lambda verdict: None,
        ("harm", "for Round"),
    ),
    "a giver's word is not journalled": (
        "terminal.referee.drugs.replace",
        lambda dose, **changes: dose,
        ("harm", "for Dose"),
    ),
    "a badge opens its owner's screen": (
        f"{RULES}.cards.asks_for_proof",
        lambda game: False,
        ("secret", "without its owner's proof: health"),
    ),
    "an own screen stays up": (
        f"{FLOWS}.single_card.CardInfo.seconds",
        30,
        ("secret", "its owner has gone: health"),
    ),
    "a verdict names a secret trait": (
        f"{RULES}.secrets.visibility.SECRET_REASONS",
        (),
        ("secret", "turncoat"),
    ),
    "a card is named before the verdict": (
        f"{FLOWS}.lineup.receipt",
        names_the_card,
        ("secret", "has not been played"),
    ),
    "a fake shows its true name": (
        f"{RULES}.game.Game.seems",
        lambda game, drug: drug,
        ("secret", "Hemlock"),
    ),
    "a badge cannot be attacked": (
        f"{RULES}.fight.draft.Draft.possible_victims",
        lambda draft: (),
        ("served", "a careful group is lost"),
    ),
}


@pytest.mark.parametrize(("target", "broken", "expected"), SABOTAGE.values(), ids=SABOTAGE)
def test_the_crowd_notices(tmp_path, monkeypatch, target, broken, expected):
    monkeypatch.setattr(target, broken)
    promise, words = expected
    faults = evening(tmp_path, 0, "private", Counter())
    assert any(fault.promise == promise and words in fault.what for fault in faults)
