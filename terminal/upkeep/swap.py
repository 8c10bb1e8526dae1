"""Replacing a terminal's game so that its folder holds a whole game at every moment."""

import ctypes
import errno
import os
import shutil
import sys
from collections.abc import Callable
from contextlib import chdir, nullcontext, suppress
from pathlib import Path

from terminal.disk import OWNER_ONLY, UNFINISHED, sync_folder, write_whole
from terminal.gamefiles import GameFolder, game_files, load_game
from terminal.gamefiles.check.joinrpg import refuse_heirs
from terminal.gamefiles.key import read_key
from terminal.gamefiles.printed import NOTHING_PRINTED, Record, read_printed, write_printed
from terminal.gamefiles.problems import Problems
from terminal.wording import Finding, UserError, cause_of, phrase

Vet = Callable[[GameFolder], None]
"""Raises UserError for a game that must not be loaded now."""

_HERE, _EXCHANGE = -100, 2  # Linux's AT_FDCWD and RENAME_EXCHANGE, which is macOS's RENAME_SWAP


def replace_game(place: Path, source: Path, vet: Vet | None = None) -> tuple[bool, list[Finding]]:
    """Copy the game at `source` to `place`. Returns whether `place` changed, and findings.

    `place` may be missing or broken. A broken `source` raises UserError.
    """
    place = place.resolve()
    old_key = read_key(place, Problems())
    try:
        same_key = old_key == read_key(source, Problems())
        printed = _printed_record([place, source] if same_key else [source])
        new = load_game(source, printed)
        if same_key:
            refuse_heirs(new.rows.values(), _printed_record([place]))
        named = {"title": new.game.title, "fingerprint": new.fingerprint}
        if _holds_already(place, new, printed):
            message = phrase("“{title}” is already loaded, fingerprint {fingerprint}.", **named)
            return False, [Finding("ok", message)]
        if vet:
            vet(new)
        kept = _swap_in(place, new, printed)
    except OSError as error:
        message = phrase("The game is not loaded: {cause}.", cause=cause_of(error))
        raise UserError("disk", message) from None
    findings = [Finding("ok", phrase("Loaded “{title}”, fingerprint {fingerprint}.", **named))]
    if old_key not in (None, new.key):
        message = phrase(
            "This is another game, with another key: the previous game's cards, "
            "its master's card included, are no longer read here."
        )
        fix = phrase("If that is a mistake, load the previous game again. Its journal is kept.")
        findings.append(Finding("warning", message, fix))
    if kept:
        findings.append(Finding("ok", phrase("The previous game is kept in {path}.", path=kept)))
    return True, findings


def _printed_record(folders: list[Path]) -> Record:
    """The folders' printed.json records, merged.

    A withdrawn card that is missing from the record would read as forged instead of revoked.
    """
    record = NOTHING_PRINTED
    for folder in filter(Path.is_dir, folders):
        with suppress(UserError):  # a damaged record stays with the old game
            record |= read_printed(folder)
    return record


def _holds_already(place: Path, new: GameFolder, printed: Record) -> bool:
    try:
        same_game = load_game(place).fingerprint == new.fingerprint
    except UserError:
        return False
    return same_game and _printed_record([place]) == printed


def _swap_in(place: Path, new: GameFolder, printed: Record) -> Path | None:
    """Build the game beside its place, then exchange the two. Gives where the old one went."""
    kept = next_on_shelf(place)
    draft = kept.with_suffix(UNFINISHED)
    try:
        draft.mkdir(parents=True)
        _build(draft, place, new, printed)
        sync_folder(draft.parent)
        sync_folder(place.parent)
        if not place.exists():
            draft.rename(place)
            sync_folder(place.parent)
            return None
        # Windows renames no folder that is worked in, and `--game .` must lead to the new one.
        with chdir(place.parent) if place.samefile(os.curdir) else nullcontext():
            _exchange(draft, place)
    except (OSError, UserError):
        shutil.rmtree(draft, ignore_errors=True)
        raise
    # The swap is done and `draft` holds the old game. A later error must not undo the swap or
    # report it as failed.
    with suppress(OSError):
        sync_folder(place.parent)
        draft = draft.rename(kept)
        sync_folder(kept.parent)
    return draft


def next_on_shelf(place: Path) -> Path:
    """Where the game at `place` is kept once it is replaced.

    Drafts left by a power cut keep their numbers, since one may hold the previous game.
    """
    shelf = place.with_name(f"{place.name}.old")
    taken = [int(path.stem) for path in shelf.glob("*") if path.stem.isdecimal()]
    return shelf / str(max(taken, default=0) + 1)


def _build(draft: Path, place: Path, new: GameFolder, printed: Record) -> None:
    if place.exists():
        # Notes, PDFs or a journal that a master keeps in the folder stay in it.
        old = {path.name for path in game_files(place)}
        shutil.copytree(
            place,
            draft,
            symlinks=True,
            dirs_exist_ok=True,
            copy_function=lambda name, copy: _copy(Path(name), Path(copy)),
            ignore=lambda folder, _: old if Path(folder) == place else (),
        )
    for path in game_files(new.path):
        write_whole(draft / path.name, path.read_bytes(), mode=OWNER_ONLY)
    if printed != NOTHING_PRINTED:
        write_printed(draft, printed)
    if load_game(draft).fingerprint != new.fingerprint:
        raise OSError(errno.EIO, "the copy differs from the original")


def _copy(source: Path, copy: Path) -> None:
    """For its owner alone, as it may be a deck. A script can still be run."""
    write_whole(copy, source.read_bytes(), mode=source.stat().st_mode & 0o700)


def _exchange(one: Path, other: Path) -> None:
    """Swap two paths atomically. Two renames would leave a moment with no game.

    Python has no wrapper for that call, so it goes through ctypes. Windows has no such call.
    """
    if sys.platform == "win32":
        _exchange_by_renaming(one, other)
        return
    system, paths = ctypes.CDLL(None, use_errno=True), (os.fsencode(one), os.fsencode(other))
    if sys.platform == "darwin":
        failed = system.renamex_np(*paths, _EXCHANGE)
    else:
        failed = system.renameat2(_HERE, paths[0], _HERE, paths[1], _EXCHANGE)
    if failed:
        number = ctypes.get_errno()
        raise OSError(number, os.strerror(number))


def _exchange_by_renaming(draft: Path, place: Path) -> None:
    old = place.rename(draft.with_suffix(".previous"))
    try:
        draft.rename(place)
    except OSError:
        old.rename(place)
        raise
    with suppress(OSError):  # the new game is in place, so this is no failure
        old.rename(draft)
