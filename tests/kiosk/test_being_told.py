"""Players are told what they need, and none of it gives a fake away."""

from dataclasses import replace
from datetime import timedelta

import pytest

from terminal.rules.game import EffectRow
from tests.kiosk.driving import kiosk, rows_of
from tests.kiosk.street import STREET
from tests.kiosk.visiting import Visitor
from tests.ward import OPENING, Ward, by_id

CALL = "Come and show your card"
LOOK = "look at your own screen"
FELLS_ARTUR = "artem/sambo artur/brawl enter enter"


@pytest.fixture
def ward(tmp_path):
    return Ward(tmp_path, STREET)


@pytest.fixture
def twins(tmp_path):
    """Two kiosks, one for a real drug and one for its fake."""
    return [Visitor(Ward(tmp_path / it, STREET)) for it in ("real", "fake")]


def give(player, label, to):
    return player.do(f"{label} private/artem {to}").pick("does not resist")


@pytest.mark.parametrize("card", ["private/nikita", "nikita/wrestling"])
def test_the_home_screen_calls_whoever_has_fallen_and_again_when_they_die(ward, player, card):
    ward.use("hemlock#1", "nikita")
    quiet = player.do("+290").screen
    for _ in ("down", "dead"):
        called = player.do("+11").screen
        assert called.replace(f"{CALL}: Nikita ", "").replace(f" {CALL}: Nikita", "") == quiet
        assert called != quiet
        assert CALL not in player.do(f"{card} escape +580").screen
        player.do("+10")
    assert ward.seen("nikita").state == "dead"


def test_whoever_fell_before_their_own_eyes_is_not_called(ward, player):
    ward.change_health("artur", -2)
    assert CALL not in player.do(f"{FELLS_ARTUR} enter +3").screen
    assert f"{CALL}: Artur" in player.do("+600").screen


def test_a_badge_does_not_answer_the_call(ward, player):
    ward.change_health("artur", -3)
    assert f"{CALL}: Artur" in player.do("artur escape +3").screen


def test_someone_felled_by_a_new_rule_of_the_game_is_called(tmp_path, ward):
    ward.change_health("yuri", -1)
    plague = EffectRow("plague", "Plague", delay=1, health=-3, when=("medic",))
    edited = replace(STREET, effects=STREET.effects | by_id(plague))
    player = Visitor(Ward(tmp_path, edited, time=OPENING + timedelta(minutes=1)))
    player.ward.referee.take_up_tables()
    assert f"{CALL}: Artem" in player.do("+90").screen


def test_what_was_told_outlasts_a_restart_and_reaches_other_terminals(tmp_path):
    bar, gate = (Ward(tmp_path / it, STREET, name=it) for it in ("bar", "gate"))
    (stick := tmp_path / "stick").mkdir()

    def is_called_at_the_gate():
        bar.sync(stick)
        gate.sync(stick)
        return CALL in Visitor(gate).do("+3").screen

    bar.change_health("artur", -3)
    assert is_called_at_the_gate()
    Visitor(bar).do("private/artur")
    assert not is_called_at_the_gate()


def test_a_new_feeling_is_only_pointed_to_at_their_next_card(ward, player):
    ward.use("nettle#1", "nikita")
    assert LOOK not in player.do("nikita/wrestling").screen
    assert "Nikita" not in player.do("escape +301").screen
    assert LOOK not in player.do("nikita").screen
    player.do("escape nikita/wrestling")
    assert (f"Nikita, {LOOK}" in player.screen, "itch" in player.screen) == (True, False)
    assert "You itch." in player.do("escape private/nikita enter").screen
    assert LOOK not in player.do("escape nikita/wrestling").screen


def test_a_fall_says_when_they_die(ward, player):
    ward.change_health("artur", -2)
    told = "Artur takes 1 damage and is down. Dies at 19:10 unless treated."
    assert told in player.do(FELLS_ARTUR).screen
    assert "Dies at 19:10 unless treated." in player.do("+60 private/artur").screen


def test_the_home_screen_drops_a_deadline_once_it_is_treated(ward, player):
    ward.change_health("artur", -2)
    assert "Dies at" in player.do(FELLS_ARTUR).do("+21").screen
    player.do("artem/aid artur").pick("does not resist")
    assert "Dies at" not in player.do("escape").screen


def test_a_knock_out_says_until_when(player):
    player.do("artem/sambo artur/brawl enter").pick("Stun").do("private/artem")
    assert "Until 19:05." in player.screen
    assert "Until 19:06." in player.do("+60 artem/lull yuri").pick("does not resist").screen


@pytest.mark.parametrize(
    ("cards", "outcome"),
    [
        ("morphine#1 private/artem", "Artur is up again."),
        ("artem/aid", "Artur is still down. Stable until 19:32."),
        ("clamp#1 private/artem", "Artur is still down. Stable: not bleeding."),
        ("brew#1 private/artem", "Artur is still down. Dies at 19:10 unless treated."),
    ],
)
def test_a_treatment_says_what_anyone_would_see(ward, player, cards, outcome):
    ward.change_health("artur", -3)
    assert outcome in player.do(f"+120 {cards} artur").pick("does not resist").screen


@pytest.mark.parametrize("cards", ["gauze#1 private/artem", "rag#1 private/artem", "artem/aid"])
def test_a_stabiliser_on_someone_standing_warns_before_it_is_spent(ward, player, cards):
    player.do(f"{cards} artur").pick("does not resist")
    assert "Artur is not down, so this will do nothing." in player.screen
    assert (player.marked, ward.journal.events) == (None, [])
    player.pick("Use it all the same")
    assert len(ward.on_disk("dose") + ward.on_disk("skill")) == 1


def test_an_overdose_is_told_to_its_taker_and_not_to_the_giver(ward, player):
    give(give(player, "brew#1", "nikita").do("enter"), "brew#1", "nikita")
    assert ("overdose" in player.screen.lower(), ward.health("nikita")) == (False, 2)
    assert LOOK in player.do("+60 private/nikita").screen
    assert "You have had an overdose." in player.do("enter").screen
    assert LOOK not in player.do("+60 private/nikita").screen
    assert LOOK in give(player.do("+60"), "brew#1", "nikita").do("+60 private/nikita").screen


def test_an_own_screen_says_how_old_the_news_of_other_terminals_is(tmp_path):
    bar, gate = (Ward(tmp_path / it, STREET, name=it) for it in ("bar", "gate"))
    (stick := tmp_path / "stick").mkdir()
    assert "other terminals" not in Visitor(bar).do("private/nikita enter").screen
    for ward in (gate, bar):
        ward.journal.announce("same")
        ward.sync(stick)
    screen = Visitor(bar).do("+1500 private/nikita enter").screen
    assert "News from other terminals is up to 26 min old." in screen


@pytest.mark.parametrize(("language", "sign"), [("en", "REHEARSAL"), ("ru", "РЕПЕТИЦИЯ")])
async def test_every_screen_of_a_rehearsal_says_so(ward, language, sign):
    async with kiosk(ward, size=(72, 20), language=language) as player:
        assert sign not in player.screen
        player.app.station.is_rehearsal = True
        for step in f"{FELLS_ARTUR} enter tea#1 f1 master".split():
            await player.do(step)
            assert sign in rows_of(player.app)[0], step


def test_a_deadline_that_a_fake_could_have_changed_is_veiled(twins):
    for player, label in zip(twins, ("iron#1", "rust#1"), strict=True):
        player.ward.use(label, "artur")
        player.ward.change_health("artur", -2)
    for steps in (FELLS_ARTUR, "enter +3", "private/artur", "escape tea#1 private/artem artur"):
        assert twins[0].do(steps).screen == twins[1].do(steps).screen
    real, fake = (it.pick("does not resist").screen for it in twins)
    assert (real == fake, "Dies unless treated." in real) == (True, True)
    assert [it.do("+660").ward.seen("artur").state for it in twins] == ["down", "dead"]


def test_so_is_how_long_a_stabiliser_lasts(twins):
    for player, label in zip(twins, ("gauze#1", "rag#1"), strict=True):
        player.ward.change_health("artur", -3)
        give(player, label, "artur")
    assert "Artur is still down. Stable for now." in twins[0].screen
    for steps in ("", "enter +3", "private/artur", "enter"):
        assert twins[0].do(steps).screen == twins[1].do(steps).screen


@pytest.mark.parametrize("fake", ["hemlock#1", "nettle#1"])
def test_until_a_fake_acts_nothing_on_any_screen_tells_of_it(twins, tmp_path, fake):
    gate = Ward(tmp_path / "gate", STREET, name="gate")
    gate.journal.announce("same")
    for player, label in zip(twins, ("tea#1", fake), strict=True):
        (stick := tmp_path / f"stick-{label}").mkdir()
        gate.sync(stick)
        player.ward.sync(stick)
        give(player, label, "nikita")
    for steps in ("", "enter +240", "private/nikita", "enter", "up enter", "down enter"):
        assert twins[0].do(steps).screen == twins[1].do(steps).screen
    assert twins[0].sounds == twins[1].sounds
    assert "Artem gave you: Tea" in twins[0].screen
    assert "up to 5 min old" in twins[1].do("+9 private/nikita enter").screen


def test_a_fake_seems_to_be_an_overdose_just_as_the_real_drug_does(twins):
    for player, label in zip(twins, ("brew#1", "water#1"), strict=True):
        give(give(player, label, "nikita").do("enter"), label, "nikita")
    for steps in ("", "enter +3", "private/nikita"):
        assert twins[0].do(steps).screen == twins[1].do(steps).screen
    assert all("You have had an overdose." in it.do("enter").screen for it in twins)


def test_the_call_is_the_same_for_a_poison_as_for_a_wound(twins):
    poisoned, wounded = twins
    poisoned.ward.use("hemlock#1", "nikita")
    wounded.do("+300").ward.change_health("nikita", -3)
    assert poisoned.do("+303").screen == wounded.do("+3").screen
    assert f"{CALL}: Nikita" in wounded.screen
