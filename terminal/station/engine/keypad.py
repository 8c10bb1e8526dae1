"""The code field: what a person or a USB scanner types."""

from collections.abc import Callable

from terminal.codes import LENGTH

FORGOTTEN = 15  # seconds until digits left behind are dropped
BURST = 1  # seconds: a scanner types a whole text faster than this
STRAY_KEYS = 2


class Keypad:
    """A USB scanner ends any QR code with Enter, so a stranger's text must not confirm a round."""

    def __init__(self, uptime: Callable[[], float]) -> None:
        self._uptime = uptime
        self._digits = ""
        self._others = 0
        self._typed_at = 0.0

    @property
    def digits(self) -> str:
        self._forget()
        return self._digits

    @property
    def in_use(self) -> bool:
        return bool(self.digits or self._others)

    def type(self, character: str) -> None:
        self._forget()
        self._typed_at = self._uptime()
        if character in "0123456789":
            self._digits = (self._digits + character)[: 2 * LENGTH]
        elif character not in " -":
            self._others += 1

    def erase(self) -> None:
        self._digits, self._typed_at = self._digits[:-1], self._uptime()

    def take(self) -> str | None:
        """Empty the field. None if nothing was in it; "" if it was some text, not digits."""
        digits, text = self.digits, self._others > STRAY_KEYS
        self._digits, self._others = "", 0
        return "" if text else digits or None

    def _forget(self) -> None:
        idle = self._uptime() - self._typed_at
        if idle > BURST:
            self._others = 0
        if idle > FORGOTTEN:
            self._digits = ""
