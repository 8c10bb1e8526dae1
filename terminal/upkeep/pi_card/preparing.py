"""Putting an order on a Pi's card: the program, the game and the terminal's name."""

import hashlib
import io
import json
import os
import shutil
import zipfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from terminal.disk import UNFINISHED, sync_folder, write_whole
from terminal.gamefiles import GameFolder, load_game
from terminal.gamefiles.starter.new_game import own_zone
from terminal.gamefiles.travel_copy import travel_copy
from terminal.upkeep.pi_card import on_pi
from terminal.upkeep.pi_card.finding import VENDOR_DATA, PiCard, open_card
from terminal.upkeep.pi_card.on_pi import CLOSED_ORDER, FOLDER, GAME, ORDER, PROGRAM, REPORT, Order
from terminal.upkeep.pi_card.program import check_files
from terminal.upkeep.pi_card.words import screen_words
from terminal.wording import Finding, UserError, cause_of, phrase, say
from terminal.wording.errors import cannot_use

TURNS = (0, 90, 180, 270)
Progress = Callable[[int, int], None]
"""Is told how many bytes are on the card, and of how many."""

_HERE = Path(__file__).parent
_LONGEST_NAME = 40
_MB = 10**6
_PIECE = 4 * _MB
_SPARE = 8 * _MB  # for the small files and the Pi's report
_DRAFT = PROGRAM + UNFINISHED


def prepare_card(
    card: PiCard,
    game: GameFolder,
    name: str,
    files: Path,
    progress: Progress = lambda done, total: None,
    *,
    turn: int | None = None,
) -> list[Finding]:
    """Raises UserError if the card is not ready. With no `turn`, the display's stays as it is."""
    name = _checked_name(name)
    card = open_card(card.folder)  # another card may have taken its place
    if card.obstacle:
        raise UserError("wrong_card", card.obstacle)
    try:
        game = load_game(game.path)  # its tables may have been saved since
        packed = _packed(game)
        check_files(files)
        _check_space(card.folder, files.stat().st_size + len(packed))
    except OSError as error:
        raise cannot_use(error) from None
    words = screen_words(name, game.game.title)
    order = Order(
        name=name,
        turn=card.turn if turn is None else turn,
        zone=_missing_zone(card, game),
        game=hashlib.sha256(packed).hexdigest(),
        words={key: say(it, game.game.language) for key, it in words.items()},
        english={key: say(it, "en") for key, it in words.items()},
    )
    try:
        _write(card, order, files, packed, progress)
    except OSError as error:
        with suppress(OSError):
            on_pi.wipe(card.folder / FOLDER / GAME)
        message = phrase(
            "The card is not ready: {cause}. Put it in again, and prepare it again.",
            cause=cause_of(error),
        )
        raise UserError("disk", message) from None
    return _findings(card, game, order)


def _checked_name(name: str) -> str:
    name = " ".join(name.split())
    if not (name[:1].isalnum() and name.isprintable() and len(name) <= _LONGEST_NAME):
        message = phrase(
            "A terminal's name starts with a letter or a digit, and has up to {most} characters.",
            most=_LONGEST_NAME,
        )
        raise UserError("bad_name", message)
    return name


def _packed(game: GameFolder) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, file in travel_copy(game).items():
            archive.writestr(zipfile.ZipInfo(name), file)
    return content.getvalue()


def _check_space(folder: Path, size: int) -> None:
    replaced = filter(Path.exists, (folder / FOLDER / it for it in (PROGRAM, _DRAFT, GAME)))
    free = shutil.disk_usage(folder).free + sum(it.stat().st_size for it in replaced)
    if free < size + _SPARE:
        message = phrase(
            "The card's boot partition has {free} MB free, and {needed} MB are needed. "
            "Remove what you have copied to {path}, such as an older larp-terminal file.",
            free=free // _MB,
            needed=-(-(size + _SPARE) // _MB),
            path=folder,
        )
        raise UserError("no_space", message)


def _missing_zone(card: PiCard, game: GameFolder) -> str | None:
    """The time zone for a new Pi that Imager gave none. It would keep London's time."""
    if not card.is_new or "timezone" in card.settings:
        return None
    return game.game.timezone or own_zone()


def _write(card: PiCard, order: Order, files: Path, game: bytes, progress: Progress) -> None:
    """In such an order that, wherever it stops, the card can be started and prepared again."""
    ours = card.folder / FOLDER
    if card.is_new:
        unit = (_HERE / "larp-terminal-card.service").read_text(encoding="utf-8").strip()
        hook = (_HERE / VENDOR_DATA).read_text(encoding="utf-8").replace("@UNIT@", unit)
        write_whole(card.folder / VENDOR_DATA, hook.encode())
    ours.mkdir(exist_ok=True)
    on_pi.wipe(ours / GAME)
    with suppress(FileNotFoundError):
        (ours / ORDER).replace(ours / CLOSED_ORDER)
    for name in (REPORT, PROGRAM, _DRAFT):
        (ours / name).unlink(missing_ok=True)
    write_whole(ours / "on_pi.py", (_HERE / "on_pi.py").read_bytes())
    write_whole(ours / ORDER, json.dumps(order).encode())
    total = files.stat().st_size
    with files.open("rb") as source, (ours / _DRAFT).open("wb") as copy:
        while piece := source.read(_PIECE):
            copy.write(piece)
            copy.flush()
            os.fsync(copy.fileno())  # or the progress would be that of the laptop's memory
            progress(copy.tell(), total)
    (ours / _DRAFT).replace(ours / PROGRAM)
    # Under its own name at once: a draft of the key would be a copy that nothing wipes.
    with (ours / GAME).open("wb") as file:
        file.write(game)
        file.flush()
        os.fsync(file.fileno())
    sync_folder(ours)
    sync_folder(card.folder)


def _findings(card: PiCard, game: GameFolder, order: Order) -> list[Finding]:
    ready = phrase(
        "The card is ready for terminal “{name}” and “{title}”, fingerprint {fingerprint}.",
        name=order["name"],
        title=game.game.title,
        fingerprint=game.fingerprint,
    )
    then = phrase(
        "Eject it, put it in the Pi and turn the Pi on. "
        "Until then any laptop can read the game's key from it."
    )
    findings = [Finding("ok", ready, then)]
    if card.is_new and not card.settings & {"user", "users"}:
        message = phrase(
            "Imager has made no user on this card. The kiosk works without one, "
            "but nobody can log in to the Pi."
        )
        fix = phrase("For a login, write the card with Imager 2.0 or newer, and set a user there.")
        findings.append(Finding("warning", message, fix))
    return findings
