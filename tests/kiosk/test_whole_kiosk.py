"""The kiosk as `run` builds it: from camera frames to the screen and the journal."""

import subprocess
import sys
import time

import cv2

from terminal.cli.run import build_kiosk
from terminal.cli.session import Session
from terminal.gamefiles import load_demo
from terminal.scanner import Playback
from tests.console import console
from tests.kiosk.driving import Player
from tests.scanner import scenes

SIZE = (100, 30)


def film(folder, *shots):
    """Each shot is a card and how many frames it lasts. No card is an empty scene."""
    folder.mkdir()
    deck = load_demo("en").deck
    cards = [ref for ref, frames in shots for _ in range(frames)]
    for index, ref in enumerate(cards):
        prints = [scenes.label(deck.code(ref))] if ref else []
        cv2.imwrite(str(folder / f"{index:03}.png"), scenes.render(prints, seed=index))
    return str(folder)


async def test_frames_become_a_verdict_on_screen_and_a_round_on_disk(tmp_path, cli):
    held = [("artem/sambo", 3), (None, 1), ("artem/sambo", 2), (None, 12), ("nikita/wrestling", 3)]
    camera = film(tmp_path / "frames", *held)
    async with build_kiosk(Session(), camera).run_test(size=SIZE) as pilot:
        player = Player(pilot)
        await player.until("Artem against Nikita")
        await player.do("enter")
        assert "Artem wins: 5 against 3+" in player.screen
        await player.do("ctrl+q")
    assert [event["kind"] for event in cli("log", "--json").lines] == ["round", "choice"]
    assert cli("status", "nikita", "--json").json["health"] == 2


EVENING = [
    # What is held up, and what the screen then says. Control cards stand in for every key.
    ("master", "Master's desk"),
    ("master", "The desk is locked"),
    ("artem/sambo", "Artem: card accepted"),
    ("nikita/wrestling", "Artem against Nikita"),
    ("control/confirm", "Artem wins: 5 against 3+"),
    ("control/confirm", "Nikita takes 1 damage"),
    ("control/back", "Drug label"),
    ("private/artur", "Artur: my health"),
    ("pistol#1", "shoots from a distance"),
    ("control/confirm", "show the target's badge"),
    ("nikita", "Artur shoots at Nikita"),
    ("control/next", "▶ Hit"),
    ("control/confirm", "Nikita takes 2 damage and is down"),
    ("morphine#1", "Morphine: Valid"),
    ("nikita", "a badge only names"),
    ("private/anastasia", "Anastasia gives"),
    ("control/next", "▶ Anastasia gives"),
    ("control/confirm", "Morphine: Used"),
    ("poison#1", "Stimulant: Valid"),
    ("private/yuri", "Yuri takes"),
    ("control/confirm", "Stimulant: Used"),
    ("morphine#1", "Morphine: Spent"),
    ("master", "Undo or overrule"),
    ("control/confirm", "Which event?"),
    ("control/confirm", "Undo this"),
    ("control/confirm", "Undone: Yuri takes Slow poison"),
    ("master", "The desk is locked"),
]


class Hand:
    """Frames of whichever card is being held up, and otherwise of the empty table."""

    def __init__(self):
        self.prints, self.filmed = [], 0

    def __iter__(self):
        while True:
            self.filmed += 1
            yield scenes.render(self.prints, seed=self.filmed % 5)
            time.sleep(0.01)


async def test_a_whole_evening_is_played_from_camera_frames_alone(cli):
    deck, hand = load_demo("en").deck, Hand()
    async with build_kiosk(Session(), Playback(hand, paced=False)).run_test(size=SIZE) as pilot:
        player = Player(pilot)
        for ref, words in EVENING:
            if ref == "control/confirm":
                await player.read()
            hand.prints = [scenes.label(deck.code(ref))]
            await player.until(words)
            hand.prints, away_since = [], hand.filmed
            while hand.filmed < away_since + 15:
                await pilot.pause(0.03)
    kinds = " ".join(event["kind"] for event in cli("log", "--json").lines)
    assert kinds == "desk round choice shot dose dose desk undo"
    assert cli("status", "nikita", "--json").json["health"] == 1
    assert cli("drug", "poison#1", "--json").json["status"] == "valid"


async def test_a_missing_camera_is_reported_while_typed_codes_go_on_working(tmp_path, cli):
    cli("new", tmp_path / "game")
    session = Session(game=tmp_path / "game")
    async with build_kiosk(session, str(tmp_path / "video9")).run_test(size=SIZE) as pilot:
        player = Player(pilot)
        await player.until("no camera")
        assert "tray" not in player.screen
        await player.type(session.folder.deck.code("morphine#1"))
        assert "Morphine: Valid" in player.screen


async def test_the_tray_plays_the_books_example_in_either_language_and_starts_afresh(cli):
    async with build_kiosk(Session(), "none").run_test(size=SIZE) as pilot:
        player = Player(pilot)
        await player.do("f2 space space space space")
        await player.until("Артём: карта принята")
        await player.do("down enter")
        assert "Артём побеждает: 5 + 2 союзника = 7 против 3+" in player.screen
        await player.do("enter")
        assert "Никита получает 1 ед. урона" in player.screen
        await player.do("f9")
    assert [event["undone"] for event in cli("log", "--json").lines] == [True, True, False]
    assert cli("status", "nikita", "--json").json["health"] == 3


async def test_the_trays_bad_codes_go_through_the_real_decoder():
    async with build_kiosk(Session(), "demo").run_test(size=SIZE) as pilot:
        player = Player(pilot)
        await player.do("left left left left")
        for words in ("been withdrawn", "never issued", "from another game", "not one of"):
            await player.do("space")
            await player.until(words)


OFFLINE = """
import asyncio, socket, sys

tried = []

def forbid(event, args):
    opens = event == "socket.__new__" and args[1] != socket.AF_UNIX
    if opens or event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname"):
        tried.append(event)
        raise PermissionError(event)

sys.addaudithook(forbid)

from terminal.cli.run import build_kiosk
from terminal.cli.session import Session

async def play():
    kiosk = build_kiosk(Session(), "demo")
    async with kiosk.run_test() as pilot:
        await pilot.press("space", "space")
        while len(kiosk.station.frame().options) < 2:
            await pilot.pause(0.05)
        await pilot.press("enter", "down", "up", "enter")

asyncio.run(play())
print(tried)
try:
    socket.socket()
except PermissionError:
    print("guarded")
"""


def test_the_kiosk_plays_with_network_sockets_forbidden(cli):
    done = subprocess.run(
        [sys.executable, "-c", OFFLINE], capture_output=True, text=True, timeout=120, check=True
    )
    assert done.stdout.split() == ["[]", "guarded"]
    assert cli("status", "artur", "--json").json["health"] == 2


FAULTY = """
import terminal.ui.screens.sign
from terminal.cli import main
from terminal.gamefiles import load_demo

def draw(view, canvas):
    key = load_demo("en").key.hex()
    raise ValueError(key)

terminal.ui.screens.sign.draw = draw
main()
"""


def test_a_fault_in_drawing_is_logged_and_neither_screen_nor_log_shows_the_key(tmp_path):
    demo = load_demo("en")
    with console([sys.executable, "-c", FAULTY, "--camera", "none", "--data", tmp_path]) as screen:
        screen.wait_for("F2")
        screen.send(f"{demo.deck.code('morphine#1')}\r")
        screen.wait_for("\x1b[?1049l")  # the screen is handed back
        screen.watch(0.5)
    [log] = (path.read_text() for path in tmp_path.glob("*.log"))
    assert "ValueError" in log
    assert demo.key.hex()[:16] not in log + screen.shown.decode(errors="replace")
