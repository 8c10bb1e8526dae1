"""Each check fails when the kiosk is broken on purpose."""

from collections import Counter

import pytest

from terminal.rules.events import RecordedFighter
from tests.crowd.errands import ERRANDS, absences, cheats, fights, own_screen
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
    "a silence ends no proof": (
        "terminal.station.engine.pace.Pace.is_paused",
        lambda pace, now: False,
        ("harm", "nothing shows that"),
    ),
    "a left card is trusted": (
        "terminal.station.engine.calls.LeftCards.admit",
        lambda cards, card, now: None,
        ("harm", "nothing shows that"),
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


# Those whom a fault would meet soonest, where the whole crowd might take more than an evening.
VISITORS = {
    "walking away takes the marked option": {fights.Duel: 1},
    "walking away deals no damage": {fights.Duel: 1},
    "a badge opens its owner's screen": {cheats.Cheat: 1},
    "an own screen stays up": {own_screen.OwnScreen: 1},
    "a silence ends no proof": {absences.GoingOnAlone: 1},
    "a left card is trusted": {absences.FindingACard: 1},
}


@pytest.mark.parametrize("name", SABOTAGE)
def test_the_crowd_notices(tmp_path, monkeypatch, name):
    target, broken, (promise, words) = SABOTAGE[name]
    monkeypatch.setattr(target, broken)
    # Or else the home screen would make up for a blow that was never dealt.
    monkeypatch.setattr("terminal.referee.fights.Fights.settle_abandoned_round", lambda it: None)
    faults = evening(tmp_path, 0, "private", Counter(), errands=VISITORS.get(name, ERRANDS))
    assert any(fault.promise == promise and words in fault.what for fault in faults)
