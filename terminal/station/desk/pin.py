"""What the master's card opens, with the PIN if the game has one."""

import hmac
import math
from collections.abc import Callable, Sequence
from functools import partial

from terminal.rules.cards import Control
from terminal.station.desk.desk import note
from terminal.station.desk.front import FrontPage
from terminal.station.desk.services import DeskServices
from terminal.station.flow import Flow, Option, Services
from terminal.station.views import Line, PromptView, View
from terminal.wording import Words, phrase

LONGEST_WAIT = 60  # seconds


def open_desk(services: Services, own: DeskServices) -> Flow:
    services.tell(phrase("Master's card"))
    return after_pin(services, own, partial(_open, services, own))


def after_pin(services: Services, own: DeskServices, then: Callable[[], Flow]) -> Flow:
    """The master's card can be lost, so it does nothing by itself."""
    return EnterPin(services, own, then) if services.game.master_pin else then()


def _open(services: Services, own: DeskServices) -> Flow:
    note(services.referee, "opened")
    services.opening = ()
    return FrontPage(services, own).first_page()


class EnterPin(Flow):
    """Typed, or picked digit by digit where there is no keyboard."""

    for_masters = True
    hides_digits = True
    shows_camera = False

    def __init__(self, services: Services, own: DeskServices, then: Callable[[], Flow]) -> None:
        super().__init__(services)
        self._own, self._then = own, then
        self._picked = ""
        if own.wrong_pins is None:
            # From the journal, so that pulling the plug does not reset the wait.
            self._count(self.referee.log.wrong_pins())

    def view(self) -> View:
        lines = [
            Line("• " * len(self._picked) or phrase("Type it and press Enter, or pick its digits."))
        ]
        if wait := self._wait():
            lines.append(Line(phrase("Wait {n} s before the next try.", n=wait), "warning"))
        return PromptView(phrase("Master's PIN"), tuple(lines))

    def options(self) -> Sequence[Option]:
        digits = (Option(digit, partial(self._pick, digit)) for digit in "1234567890")
        return [Option(phrase("Done"), lambda: self.type_in(self._picked)), *digits]

    def keys(self) -> Sequence[Control]:
        return (Control.UNDO, Control.BACK)

    def key_name(self, key: Control) -> Words:
        return phrase("Erase") if key == Control.UNDO else super().key_name(key)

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
            self._own.wrong_pins = 0
            return self._then()
        self._count((self._own.wrong_pins or 0) + 1)
        note(self.referee, "wrong_pin")
        self.services.tell(phrase("Wrong PIN."), accepted=False)
        return self

    def _pick(self, digit: str) -> Flow:
        self._picked += digit
        self.selected = 0  # or the highlight would show the digit
        return self

    def _count(self, wrong: int) -> None:
        """One slip is free. After that the wait doubles."""
        wait = min(2 ** (wrong - 1), LONGEST_WAIT) if wrong > 1 else 0
        self._own.wrong_pins, self._own.pin_wait_until = (
            wrong,
            self.services.uptime() + wait,
        )

    def _wait(self) -> int:
        return max(0, math.ceil(self._own.pin_wait_until - self.services.uptime()))
