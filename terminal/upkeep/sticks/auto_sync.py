"""A stick that already holds this game's journal syncs by itself, and is kept up to date."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from terminal.journal import Journal, sync
from terminal.journal.folder import JournalFolder
from terminal.upkeep.sticks import usb
from terminal.upkeep.sticks.mounting import is_stick, mounted
from terminal.upkeep.sticks.syncing import holds_journal
from terminal.upkeep.sticks.usb import Stick
from terminal.wording import Finding, UserError, phrase

# Seconds.
LOOK_EVERY = 1.0
REST = 10  # after a sync, so that whoever reads "pull it out" has the time to
RETRY = 30  # after a failure
LINGER = 15  # for which a stick that was pulled too soon is still spoken of
_GIVE_WAY = 0.03  # between files, so that a turn that waits for the journal gets it
_LAST_SYNC = 10  # that a kiosk on its way out waits for a sync in hand

WORKING = Finding("warning", phrase("Syncing the stick. Do not pull it out."))
SYNCED = Finding("ok", phrase("The stick is synced. You can pull it out."))
PARTLY_SYNCED = Finding(
    "warning", phrase("Some files on the stick were left out. You can pull it out.")
)
FAILED = Finding("error", phrase("The stick did not sync. Pull it out and call a master."))
NOT_RELEASED = Finding("error", phrase("The stick is still busy. Do not pull it out yet."))
PULLED_TOO_SOON = Finding("error", phrase("The stick was pulled too soon. Plug it in again."))

_MOST_URGENT_FIRST = (WORKING, NOT_RELEASED, FAILED, PARTLY_SYNCED, SYNCED)


@dataclass
class _Visit:
    """What is known of a stick since it was plugged in."""

    due: float = 0  # nothing is done before this time
    is_ours: bool | None = None
    events: int | None = None  # how many the journal had when the stick last took them all
    status: Finding | None = None


class AutoSync:
    """Works on a thread and a journal of its own, as a second program would.

    So the kiosk never waits for a stick: it reads `status`, and finds new events when it refreshes.
    """

    def __init__(
        self,
        open_journal: Callable[[], Journal],
        fingerprint: str,
        log: Callable[[Exception], None],
        in_use: Sequence[Path] = (),
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """A stick that holds any of `in_use` is left alone: the terminal is running from it."""
        self.status: Finding | None = None
        self._open_journal, self._fingerprint, self._log = open_journal, fingerprint, log
        self._in_use, self._clock = in_use, clock
        self._visits: dict[Stick, _Visit] = {}
        self._pulled_too_soon_until = 0.0
        self._turn = threading.Lock()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._watch, name="sticks", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        if self._thread.is_alive():
            self._thread.join(_LAST_SYNC)

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Leave the sticks to the desk. Then each counts as new: it may now hold a journal."""
        with self._turn:
            self.status = None
            try:
                yield
            finally:
                due = self._clock() + REST  # the desk has just said "pull it out"
                self._visits = {stick: _Visit(due) for stick in self._plugged_in()}

    def look(self) -> None:
        """See what is plugged in, and sync what is due."""
        with self._turn:
            known = self._visits
            sticks = self._plugged_in()
            self._visits = {stick: known.get(stick) or _Visit() for stick in sticks}
            self._report()
            # A new stick waits for the next look, by when a desktop has mounted it as it likes.
            for stick, visit in self._visits.items():
                if stick in known and self._clock() >= visit.due and not self._stopping.is_set():
                    self._attend(stick, visit)

    def _watch(self) -> None:
        pause = 0.0
        while not self._stopping.wait(pause):
            try:
                self.look()
                pause = LOOK_EVERY
            except Exception as error:
                self._log(error)
                pause = RETRY

    def _plugged_in(self) -> list[Stick]:
        try:
            sticks = usb.ports.sticks()
        except UserError:  # the desk's Sync says why
            return []
        # Only FAT is sure to stay unwritten: a read-only mount of ext4 replays its log.
        return [it for it in sticks if it.format == "fat" and not self._is_in_use(it)]

    def _is_in_use(self, stick: Stick) -> bool:
        folder = stick.folder
        return bool(folder and any(it.resolve().is_relative_to(folder) for it in self._in_use))

    def _attend(self, stick: Stick, visit: _Visit) -> None:
        if visit.is_ours is None:
            visit.due = self._clock() + RETRY
            with suppress(UserError, OSError):
                visit.is_ours, visit.due = self._peek(stick), 0
        if not visit.is_ours:
            return
        self._journal.refresh()
        if visit.events == len(self._journal.events):
            return
        visit.status = WORKING
        self._report()
        outcome = FAILED
        try:
            outcome = self._sync(stick)
        finally:
            failed = outcome.level == "error"
            visit.status, visit.due = outcome, self._clock() + (RETRY if failed else REST)
            visit.events = None if failed else len(self._journal.events)
            if failed and stick not in self._plugged_in():
                visit.status, visit.due = None, 0
                self._pulled_too_soon_until = self._clock() + LINGER
            else:
                self._pulled_too_soon_until = 0
            self._report()

    def _peek(self, stick: Stick) -> bool:
        """Whether the stick is this game's. It is not written to, and is left as it was found."""
        if stick.folder:
            return holds_journal(self._journal, stick.folder)
        with mounted(stick, [], read_only=True) as folder:
            return holds_journal(self._journal, folder)

    def _sync(self, stick: Stick) -> Finding:
        outcome = FAILED
        releases: list[Finding] = []
        with suppress(UserError, OSError), mounted(stick, releases) as folder:
            # Copies of one stick share a serial number, so it is looked at again.
            if holds_journal(self._journal, folder):
                self._sweep(folder)
                self._journal.announce(self._fingerprint)
                result = sync(self._journal, folder, give_way=_GIVE_WAY, is_stick=is_stick)
                outcome = PARTLY_SYNCED if result.rejected else SYNCED
        return outcome if all(it.level == "ok" for it in releases) else NOT_RELEASED

    def _sweep(self, top: Path) -> None:
        """Remove the drafts that an early pull left. A terminal's folder sweeps itself."""
        folder = JournalFolder(top, self._journal.files.folder.seal)
        if not folder.belongs_to_a_terminal:
            folder.sweep()

    def _report(self) -> None:
        statuses = [visit.status for visit in self._visits.values()]
        otherwise = PULLED_TOO_SOON if self._clock() < self._pulled_too_soon_until else None
        self.status = next((it for it in _MOST_URGENT_FIRST if it in statuses), otherwise)

    @cached_property
    def _journal(self) -> Journal:
        return self._open_journal()
