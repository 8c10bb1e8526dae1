"""Rules 51 to 55 at the kiosk and its desk."""

from dataclasses import replace
from datetime import timedelta
from itertools import product

import pytest

from terminal.codes import Deck
from terminal.rules.body.conditions import DOWN
from terminal.rules.game import Character, Drug, EffectRow, Skill
from terminal.ui.lettering import ROWS, lettered
from terminal.wording import say
from terminal.wording.runs import PAUSED
from tests.kiosk.driving import kiosk, rows_of
from tests.kiosk.visiting import Visitor
from tests.ward import KEY, OPENING, Ward, by_id, with_rules

BASE = with_rules(proof="private", bleed_out=10)
GAME = replace(
    BASE,
    skills=BASE.skills | by_id(Skill("aid", "First aid", combat=False, effect="aid")),
    effects=by_id(EffectRow("aid", "Patched up", health=1, target=(DOWN,))),
    drugs=BASE.drugs | by_id(Drug("salts", "Salts", health=1, target=(DOWN,))),
    characters=BASE.characters | by_id(Character("artem", "Artem", skills=("sambo", "aid"))),
)


@pytest.fixture
def bar(tmp_path):
    return Ward(tmp_path / "bar", GAME)


@pytest.fixture
def meet(tmp_path, bar):
    """Gives the gate, after a stick has gone round."""
    gate, stick = Ward(tmp_path / "gate", GAME, name="gate"), tmp_path / "stick"
    stick.mkdir()

    def carry():
        for ward in (bar, gate, bar):
            ward.journal.announce("same")
            ward.sync(stick)
        return gate

    return carry


def test_rule_52_the_desk_pauses_and_players_are_told(bar):
    bar.change_health("nikita", -3)
    player = Visitor(bar).do("master").pick("Pause the game", "Lock the desk")
    assert "The game is paused" in player.screen
    assert "A master must resume" in player.do("artem/sambo artur/brawl").screen
    bar.wait(minutes=600)
    player.do("+0 master").pick("Resume the game")
    assert (bar.seen("nikita").state, bar.on_disk("round")) == ("down", [])


@pytest.mark.parametrize(
    "cards",
    [
        "artem/sambo enter",
        "artem/sambo artur/brawl",
        "private/artem private/nikita",
        "private/artem nikita",
        "frenzy#1",
        "private/artur pistol#1",
        "pistol#1 private/artur",
        "salts#1 private/artem",
        "artem/aid",
    ],
)
def test_rule_52_play_is_refused_at_the_card_that_shows_it_to_be_play(bar, cards):
    bar.referee.runs.pause()
    player = Visitor(bar).do(cards)
    assert player.sounds == [True] * cards.count(" ") + [False]
    assert "A master must resume" in player.screen
    assert all(it == "Done" or it.endswith("my health") for it in player.options)


@pytest.mark.parametrize(
    ("cards", "shown"),
    [
        ("salts#1", "Salts: Valid"),
        ("pistol#1", "Weapon: Pistol"),
        ("private/artem enter", "health 3 of 3"),
        ("artem private/artem enter", "health 3 of 3"),
        ("master +11", "The desk is locked"),
    ],
)
def test_rule_52_what_is_still_allowed_tells_of_the_pause_and_invites_no_play(bar, cards, shown):
    bar.referee.runs.pause()
    screen = Visitor(bar).do(cards).screen
    assert shown in screen
    assert "The game is paused" in screen
    assert not any(it in screen for it in ("To take it", "To use it", "as usual"))


@pytest.mark.parametrize("size", [(80, 24), (72, 20), (60, 20)])
@pytest.mark.parametrize(("language", "word"), [("en", "Paused"), ("ru", "Пауза")])
async def test_rule_52_the_pause_is_in_big_letters_whatever_else_is_there(
    bar, size, language, word
):
    bar.referee.runs.pause()
    for camera, tray in product(("none", "/no/such/camera"), (False, True)):
        async with kiosk(bar, size=size, language=language, camera=camera, tray=tray) as player:
            player.app.station.services.opening = ["A warning."] * 20
            await player.wait(0.2)
            rows = "\n".join(rows_of(player.app))
            top, middle, bottom = lettered(word, 60, ROWS)
            assert (top in rows, middle in rows, bottom in rows) == (True, True, True)
            assert say(PAUSED, language).rstrip(".") in rows


def test_rule_53_the_desk_asks_twice_before_a_new_run(bar):
    bar.change_health("nikita", -1)
    player = Visitor(bar).do("master").pick("Begin a new run").do("enter")
    assert bar.health("nikita") == 2
    player.pick("Yes")
    assert bar.health("nikita") == 3


@pytest.mark.parametrize(
    ("answer", "state"), [("A pause", "down"), ("The end", "up"), ("Game time", "dead")]
)
def test_rule_54_the_desks_first_question_after_a_night_with_no_power(tmp_path, answer, state):
    ward = Ward(tmp_path, GAME, keeps_time=False)
    ward.referee.clock.confirm()
    ward.change_health("nikita", -3)
    ward.reboot(OPENING)
    player = Visitor(ward).do("master").pick("Set the clock")
    player.type("202703070900")
    player.do("enter")
    assert ("these die in it: Nikita" in player.screen, player.marked) == (True, None)
    player.pick("Answer later", "Lock the desk")
    assert "See a master" in player.do("private/nikita").screen
    player.do("master").pick(answer)
    assert "long silence?" not in player.screen
    assert ward.seen("nikita").state == state


def test_rule_54_powering_off_offers_a_pause_with_no_marked(bar):
    player = Visitor(bar).do("master").pick("This terminal", "Power off", "Yes")
    assert player.marked == "No"
    player.pick("Yes").wait(0)
    assert (bar.referee.runs.paused, "Switching off" in player.screen) == (True, True)


@pytest.mark.parametrize("cards", ["artem/aid nikita", "salts#1 private/artem nikita"])
def test_rule_55_a_word_is_offered_once_another_terminal_is_known(bar, meet, cards):
    player = Visitor(bar).do(cards).pick("does not resist")
    assert "another terminal" not in player.screen
    meet().change_health("nikita", -3)
    player.do("esc +1").do(cards).pick("does not resist")
    assert player.marked is None
    player.pick("Yes: use it on my word")
    assert "Taken on your word" in player.screen
    assert (meet().health("nikita"), bar.health("nikita"), bar.referee.log.doubts()) == (1, 1, [])


@pytest.mark.parametrize("ended_by", ["a hit", "news"])
def test_rule_55_a_master_lets_someone_act_who_is_down_here(bar, meet, ended_by):
    def is_refused():
        return "is down" in Visitor(bar).do("private/nikita").screen

    bar.change_health("nikita", -3)
    gate = meet()
    player = Visitor(bar).do("private/nikita").pick("I was helped at another terminal")
    assert is_refused()
    player.do("master nikita/wrestling artur/brawl enter enter")
    assert (bar.health("artur"), is_refused()) == (2, False)
    if ended_by == "a hit":
        bar.record("artem/sambo vs nikita")
    else:
        gate.use("courage#1", "nikita", by="artem")
        meet()
    assert is_refused()
    assert bar.on_disk("vouch")[0].id in {it.event.id for it in bar.referee.log.doubts()}


def test_rule_55_the_masters_card_confirms_nothing_without_the_pin(bar, meet):
    meet()
    bar.deck = Deck(replace(GAME, master_pin="4821"), KEY)
    bar.reboot(OPENING + timedelta(minutes=2))
    bar.change_health("nikita", -9)
    player = Visitor(bar).do("private/nikita").pick("I was helped at another terminal")
    assert ("PIN" in player.do("master").screen, bar.on_disk("vouch")) == (True, [])
    player.pick(*"4821", "Done")
    assert len(bar.on_disk("vouch")) == 1


def test_rule_51_players_are_not_told_which_row_has_gone(bar):
    bar.use("poison#1", "nikita")
    bar.wait(minutes=1)
    drugs = {id_: replace(it, cures=()) for id_, it in GAME.drugs.items() if id_ != "poison"}
    bar.deck = Deck(replace(GAME, drugs=drugs), KEY)
    bar.reboot(OPENING + timedelta(minutes=2))
    player = Visitor(bar).do("artem/sambo artur/brawl enter")
    assert ("need a master's attention" in player.screen, "poison" in player.screen) == (
        True,
        False,
    )
    assert "still needs: poison" in player.do("master").screen
