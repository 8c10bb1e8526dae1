"""The home screen's chores, in the order of a game's life."""

from collections.abc import Callable

from terminal.cli.home import card, games, kiosks, sticks, tables
from terminal.cli.home.errand import Errand, Play
from terminal.ui.laptop.menu import Chore
from terminal.wording import Phrase, phrase, phrase_in

WORK: dict[str, Callable[[Errand], Play | None]] = {}


def _chore(
    id: str, work: Callable[[Errand], Play | None], label: Phrase, hint: Phrase, **more: bool
) -> Chore:
    WORK[id] = work
    return Chore(id, label, hint, **more)


MENU = [
    [
        _chore(
            "new",
            games.new_game,
            phrase_in("home", "New game"),
            phrase("Make a folder with example tables, settings and a secret key of its own."),
            needs_a_game=False,
        ),
        _chore(
            "open",
            games.open_game,
            phrase_in("home", "Open a game"),
            phrase("Work on a game that you already have."),
            needs_a_game=False,
        ),
        _chore(
            "demo",
            kiosks.try_demo,
            phrase_in("home", "Try the demo"),
            phrase("See what players see, with no camera or printer. Ctrl+Q brings you back."),
            needs_a_game=False,
        ),
    ],
    [
        _chore(
            "tables",
            tables.open_tables,
            phrase_in("home", "Open the tables"),
            phrase("Edit the skills, weapons, characters, drugs and effects in your spreadsheet."),
        ),
        _chore(
            "settings",
            tables.open_settings,
            phrase_in("home", "Open the settings"),
            phrase("Edit the title, language, PIN, time zone and house rules."),
        ),
        _chore(
            "folder",
            tables.open_folder,
            phrase_in("home", "Open the game's folder"),
            phrase("See the game's files, to add a table or to make a backup."),
        ),
        _chore(
            "check",
            tables.check,
            phrase_in("home", "Check the game"),
            phrase("List every problem in the saved tables, with its cell and how to mend it."),
        ),
        _chore(
            "print",
            tables.print_deck,
            phrase_in("home", "Print"),
            phrase("Make PDFs of all the cards and labels, and of what changed since last time."),
        ),
        _chore(
            "rehearse",
            kiosks.rehearse_game,
            phrase_in("home", "Rehearse"),
            phrase("Try your game as a player. Nothing is kept. Ctrl+Q brings you back."),
        ),
    ],
    [
        _chore(
            "card",
            card.prepare_pi,
            phrase_in("home", "Prepare a Pi's card"),
            phrase(
                "Put the program and this game on an SD card that Raspberry Pi Imager has "
                "written, or see how the Pi got on with it."
            ),
        ),
        _chore(
            "stick",
            sticks.prepare_stick,
            phrase_in("home", "Prepare a stick"),
            phrase("Make a USB stick that carries results, or one that brings terminals an edit."),
        ),
        _chore(
            "play",
            kiosks.play,
            phrase_in("home", "Play for real"),
            phrase("Make this laptop one of the game's terminals."),
        ),
    ],
    [
        _chore(
            "read",
            sticks.read_stick,
            phrase_in("home", "Read a stick"),
            phrase("Take in the terminals' results from a USB stick, and open the debrief."),
        ),
        _chore(
            "debrief",
            sticks.open_debrief,
            phrase_in("home", "Open the debrief"),
            phrase("See the report of all the play that this laptop knows of."),
        ),
    ],
]
