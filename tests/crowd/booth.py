"""The real station on a fake clock. Every frame and every new event goes to the checks."""

import traceback
from collections import deque
from pathlib import Path

from terminal.rules.events import is_silent
from terminal.ui.app import KEYS
from tests.crowd.checks import Broken, Checks
from tests.crowd.screen import Screen
from tests.crowd.witness import Witness
from tests.kiosk.driving import station_of


class Booth:
    def __init__(self, ward):
        self.ward, self._station = ward, station_of(ward)
        self.checks = Checks()
        self.asks_for_proof = ward.deck.game.settings.proof == "private"
        self.witness = Witness(self.asks_for_proof)
        self.group = None  # at the kiosk, or the last to have been
        self.on_tray = None  # a card left behind, which the camera may read again
        self._station.left_cards.in_view = self._in_view
        self.transcript = deque(maxlen=120)
        self.inputs = self.frames = 0
        self._notice, self._checked = None, len(ward.journal.events)
        self._read()

    def show(self, *refs, by_its_owner=True):
        """Cards in one frame."""
        self.witness.hears_input(self.ward.seconds)
        for ref in refs:
            self.witness.sees_card(ref, by_its_owner)
        self._give("&".join(refs), self._station.scan, [self.ward.deck.code(it) for it in refs])

    def press(self, key):
        self._give(key, self._station.press, KEYS[key])

    def touch(self, index):
        self._give(f"touch:{index}", self._station.choose, index)

    def wait(self, seconds):
        self.transcript.append(f"+{seconds:.1f}")
        while seconds > 0:
            self.ward.wait(seconds=min(seconds, 2))
            seconds -= 2
            self._station.tick()
            self._check()

    def wait_until_home(self):
        for _ in range(60):
            if self.screen.is_home:
                return
            self.wait(10)
        raise AssertionError(f"the screen never clears: {self.screen}")

    def put_on_their_feet(self, who):
        """A master's doing, and so no group's."""
        ward, seen = self.ward, self.ward.seen(who)
        if not seen.capable:
            ward.change_health(who, seen.full)
        for effect in {dose.id for dose in seen.doses if dose.blocks}:
            ward.referee.people.end_effect(seen.character, effect)
        self._checked = len(ward.journal.events)

    def start_over(self):
        """After a fault, so that it is counted once."""
        self._station.go_home()
        self.checks, self._checked = Checks(), len(self.ward.journal.events)
        self.witness = Witness(self.asks_for_proof)
        self._read()

    def _in_view(self):
        return [self.ward.deck.code(self.on_tray)] if self.on_tray else []

    def _give(self, step, take, what):
        self.transcript.append(step)
        self.inputs += 1
        self.witness.hears_input(self.ward.seconds)
        try:
            take(what)
        except Exception as error:
            where = Path(traceback.extract_tb(error.__traceback__)[-1].filename).name
            raise Broken(served=f"the kiosk fails with {error!r} in {where}") from error
        self._check()

    def _read(self):
        notice = self._station.notice
        self.screen = Screen(self._station.frame(), notice, notice is not self._notice)
        self._notice = notice
        self.frames += 1

    def _check(self):
        self._read()
        events = self.ward.journal.events[self._checked :]
        self._checked += len(events)
        group = self.group
        group.seen.append(self.screen)
        played = [it for it in events if not is_silent(it)]
        group.journalled += played
        absent = self.witness.step(played, self.screen, group.here, group.tally)
        self.checks.step(group, played, self.screen, self.ward.seconds, absent)
