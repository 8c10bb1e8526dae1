"""The door to the desk."""

import hmac
import math
from collections.abc import Sequence
from functools import partial
from itertools import takewhile

from terminal.rules.cards import Control
from terminal.station.desk.desk import note
from terminal.station.desk.front import FrontPage
from terminal.station.flow import Flow, Option
from terminal.station.services import Services
from terminal.station.views import Line, PromptView, View
from terminal.wording import phrase

LONGEST_WAIT = 60  # seconds


def open_desk(services: Services) -> Flow:
    services.tell(phrase("Master's card"))
    return EnterPin(services) if services.game.master_pin else _open(services)


def _open(services: Services) -> Flow:
    services.wrong_pins = 0
    note(services, "opened")
    return FrontPage(services)


class EnterPin(Flow):
    """Typed, or picked digit by digit where there is no keyboard."""

    for_masters = True
    hides_digits = True
    shows_camera = False

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._picked = ""
        if services.wrong_pins is None:
            # From the journal, so that pulling the plug does not reset the wait.
            acts = (event.data["act"] for event in services.referee.own("desk"))
            self._count(len(list(takewhile("wrong_pin".__eq__, acts))))

    def view(self) -> View:
        lines = [
            Line("• " * len(self._picked) or phrase("Type it and press Enter, or pick its digits."))
        ]
        if wait := self._wait():
            lines.append(Line(phrase("Wait {n} s before the next try.", n=wait), "warning"))
        return PromptView(phrase("Master's PIN"), tuple(lines))

    def options(self) -> Sequence[Option]:
        digits = (Option(digit, partial(self._pick, digit)) for digit in "1234567890")
        return [Option(phrase("Open the desk"), lambda: self.type_in(self._picked)), *digits]

    def press(self, key: Control) -> Flow:
        if key != Control.UNDO:
            return super().press(key)
        self._picked = self._picked[:-1]
        return self

    def type_in(self, digits: str) -> Flow:
        self._picked = ""
        if not digits:
            return self
        if wait := self._wait():
            self.services.tell(phrase("Wait {n} s before the next try.", n=wait), accepted=False)
            return self
        if hmac.compare_digest(digits.encode(), (self.services.game.master_pin or "").encode()):
            return _open(self.services)
        self._count((self.services.wrong_pins or 0) + 1)
        note(self.services, "wrong_pin")
        self.services.tell(phrase("Wrong PIN."), accepted=False)
        return self

    def _pick(self, digit: str) -> Flow:
        self._picked += digit
        self.selected = 0  # or the highlight would show the digit
        return self

    def _count(self, wrong: int) -> None:
        """One slip is free. After that the wait doubles."""
        wait = min(2 ** (wrong - 1), LONGEST_WAIT) if wrong > 1 else 0
        self.services.wrong_pins, self.services.pin_wait_until = (
            wrong,
            self.services.uptime() + wait,
        )

    def _wait(self) -> int:
        return max(0, math.ceil(self.services.pin_wait_until - self.services.uptime()))
