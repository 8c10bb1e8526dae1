import shutil
from functools import partial

import pytest

from terminal.rules.cards import Control
from terminal.rules.events import kind_of
from terminal.ui.app import KEYS
from terminal.wording import say
from terminal.wording.cards import CONTROLS
from tests.kiosk.driving import kiosk
from tests.kiosk.visiting import Visitor, lineups
from tests.ward import PROOF, Ward

FRENCH = str.maketrans("0123456789", "à&é\"'(-è_ç")


def wedge(ward, station, text, suffix):
    """As a scanner types: five milliseconds a key."""
    for key in (*text, *suffix.split()):
        station.press(KEYS[key]) if key in KEYS else station.type(key)
        ward.wait(seconds=0.005)
    ward.wait(seconds=1)
    station.tick()


@pytest.mark.parametrize("suffix", ["", "enter", "enter enter", "tab", "ctrl+j", "down"])
@pytest.mark.parametrize(
    ("prefix", "layout"), [("", {}), ("]Q1", {}), ("ъЙ1", {}), ("", FRENCH), ("$A1", FRENCH)]
)
def test_a_usb_scan_is_one_card_and_no_key(ward, suffix, prefix, layout):
    player = Visitor(ward)
    for ref in ("artem/sambo", "nikita/wrestling"):
        wedge(ward, player.station, (prefix + ward.deck.code(ref)).translate(layout), suffix)
    assert (player.marked, lineups(ward)) == ("Fight: Artem against Nikita", [])
    assert lineups(player.do("enter").ward) == ["artem vs nikita"]


@pytest.mark.parametrize("suffix", ["", "enter", "enter enter", "tab"])
@pytest.mark.parametrize("text", ["меню дня", "shop.example/a-1+2*3", "4006381333931", "-/.+ok"])
def test_a_strangers_code_from_a_usb_scanner_presses_no_key(ward, text, suffix):
    player = Visitor(ward).do("artem/sambo nikita")
    wedge(ward, player.station, text, suffix)
    assert (player.marked, lineups(ward)) == ("Fight: Artem against Nikita", [])


def test_digits_typed_by_hand_wait_for_enter_and_are_hidden_where_they_are_proof(tmp_path):
    player = Visitor(Ward(tmp_path, PROOF))
    code = player.ward.deck.code("private/nikita")
    player.type(f"{code[:8]}-{code[8:]}9", then="backspace +1")
    assert (player.station.typed, player.options) == (f"•••• •••• •••• •••{code[-1]}", [])
    assert player.do("enter").options == ["Nikita: my health"]


async def test_a_scanner_with_no_suffix_works_through_the_real_screen(ward):
    async with kiosk(ward) as player:
        for key in "]Q1" + ward.deck.code("morphine#1"):
            player.key(key)
        await player.settle()
        await player.wait(0.1)
        assert "Morphine: Valid" in player.screen


# Between them these take every kind of step. A word with no / or # in it is an option or a key.
EVENING = [
    "artem/sambo|artur/brawl|Other side|nikita/wrestling|knife#1|Undo scan|Explain|Back",
    "check the line-up|Fight!|Show mercy|artem/sambo|Same cards again|Deal 1|Run away: Nikita|Back",
    "End the fight|private/artur|pistol#1|shoots from|yuri|Hit: Yuri|Done",
    "morphine#1|private/artem|yuri|Artem gives Morphine|Done",
    "master|lost card|Skill card|Yuri: Pack tactics|Revoke it|Yes|Lock the desk|Language",
]
STEPS = "|".join(EVENING).split("|")
KEY_OF = {say(name, "en"): key for key, name in CONTROLS.items() if key != Control.AGAIN}


def is_card(step):
    return step in ("yuri", "master") or set(step) & set("/#")


def assert_the_evening_was_played(ward, station):
    kinds = [kind_of(entry.event) for entry in ward.referee.log.entries()]
    assert " ".join(kinds) == "round choice round choice shot dose desk revoke"
    assert lineups(ward) == ["artem artur vs nikita"] * 2
    assert (ward.health("nikita"), ward.health("yuri"), station.language) == (2, 2, "ru")


def walk_to(player, words, down, confirm):
    assert any(words in label for label in player.options), player.screen
    while words not in (player.marked or ""):
        down()
    confirm()


def test_everything_works_by_control_cards_alone(tmp_path):
    player = Visitor(Ward(tmp_path, PROOF))
    for step in STEPS:
        if is_card(step):
            player.do(step)
        elif step in KEY_OF:
            player.do(f"control/{KEY_OF[step]}")
        else:
            walk_to(
                player, step, *(partial(player.do, f"control/{k}") for k in ("next", "confirm"))
            )
    assert_the_evening_was_played(player.ward, player.station)


def test_everything_works_by_number_pad_alone(tmp_path):
    player = Visitor(Ward(tmp_path, PROOF))
    down, enter = partial(player.type, "+", ""), partial(player.do, "enter")
    for step in STEPS:
        if is_card(step):
            player.type(player.ward.deck.code(step))
        elif step == "Back":
            player.type("/", "")
        else:
            player.type("*" if step in KEY_OF else "", "")
            walk_to(player, step, down, enter)
    assert_the_evening_was_played(player.ward, player.station)


@pytest.mark.parametrize("size", [(60, 20), (72, 20)])
async def test_everything_works_by_touch_alone(tmp_path, size):
    ward = Ward(tmp_path, PROOF)
    async with kiosk(ward, size=size) as player:
        for step in STEPS:
            for _ in range(9):
                if is_card(step) or step in player.screen:
                    break
                await player.touch("▼")
            await (player.do if is_card(step) else player.touch)(step)
        assert_the_evening_was_played(ward, player.app.station)


async def test_the_language_returns_to_the_games_for_the_next_person(ward):
    async with kiosk(ward) as player:
        await player.do("f2")
        assert "Ярлык препарата" in player.screen
        await player.wait(61)
        assert "Drug label" in player.screen


class BrokenDisk:
    """A file stands where the journal's folder was, which stops even root from writing."""

    def __init__(self, folder):
        self.folder, self.kept = folder, folder.with_name(f"{folder.name}-kept")

    def __enter__(self):
        self.folder.rename(self.kept)
        self.folder.touch()

    def __exit__(self, *error):
        self.folder.unlink()
        shutil.move(self.kept, self.folder)


async def test_nothing_is_shown_as_done_that_the_disk_did_not_take(ward):
    async with kiosk(ward) as player:
        await player.do("artem/sambo nikita")
        with BrokenDisk(ward.folder):
            await player.do("enter")
            assert "wins" not in player.screen
            assert "Cannot" in player.screen
        await player.do("enter")
        assert "Artem wins" in player.screen
        with BrokenDisk(ward.folder):
            await player.wait(21)
        await player.wait(31)
    assert (len(ward.on_disk("round")), ward.health("nikita")) == (1, 2)


async def test_an_unexpected_fault_is_logged_and_the_kiosk_goes_home(ward):
    async with kiosk(ward, doctor=lambda: 1 / 0) as player:
        await player.do("master")
        await player.pick("This terminal")
        await player.pick("Doctor")
        await player.until("Something went wrong")
        assert "Drug label" in player.screen
        assert isinstance(player.faults.pop(), ZeroDivisionError)
