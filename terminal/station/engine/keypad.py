"""Tells a USB scanner's burst from a person's keys. One scan is one card, and never a key press."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from terminal.codes import LENGTH
from terminal.rules.cards import Control

GAP = 0.08  # seconds: a scanner leaves less between characters, and fingers leave more
SHORTEST_BURST = 4
SUFFIX = 0.25  # seconds after a burst in which these keys are still the scanner's
_SUFFIX_KEYS = (Control.CONFIRM, Control.SIDE, Control.NEXT)
FORGOTTEN = 15  # seconds until digits left behind are dropped

_FRENCH = str.maketrans("à&é\"'(-è_ç", "0123456789")
# The prefix is `]Q1`, or whatever the same three keys give in another layout.
_CODE = re.compile(rf"(?:\D..)?([0-9]{{{LENGTH}}})")
_NUMBER_PAD = {
    "+": Control.NEXT,
    "-": Control.PREVIOUS,
    "/": Control.BACK,
    ".": Control.UNDO,
    ",": Control.UNDO,
}


class Entered(NamedTuple):
    """A code, a stranger's QR text, or digits such as a PIN."""

    text: str


class MoreKeys(NamedTuple):
    """A number pad's `*`."""


Input = Control | Entered | MoreKeys


class Keypad:
    """Times are seconds of uptime. A character means nothing until the silence after it."""

    def __init__(self) -> None:
        self._field = ""  # typed by hand, and waiting for Enter
        self._burst = ""
        self._typed_at = self._suffix_until = -float("inf")

    @property
    def digits(self) -> str:
        """To show. A scanner's are never shown."""
        by_hand = self._burst.isdigit() and len(self._burst) == 1
        return self._field + self._burst if by_hand else self._field

    @property
    def in_use(self) -> bool:
        return bool(self._field or self._burst)

    def type(self, character: str, now: float) -> Iterator[Input]:
        yield from self.wait(now)
        self._burst, self._typed_at = (self._burst + character)[: 4 * LENGTH], now

    def paste(self, text: str, now: float) -> None:
        self._add(re.sub("[^0-9]", "", text))
        self._typed_at = now

    def press(self, key: Control, now: float) -> Iterator[Input]:
        yield from self._end_burst()
        if key in _SUFFIX_KEYS and now < self._suffix_until:
            if self._field:
                yield self._enter()
        else:
            yield from self._by_hand(key)

    def wait(self, now: float) -> Iterator[Input]:
        if now - self._typed_at >= GAP:
            yield from self._end_burst()
        if now - self._typed_at > FORGOTTEN:
            self._field = ""

    def clear(self) -> None:
        self._field = self._burst = ""

    def _end_burst(self) -> Iterator[Input]:
        burst, self._burst = self._burst, ""
        if len(burst) < SHORTEST_BURST or not burst.strip("".join(_NUMBER_PAD) + "*"):
            for character in burst:  # a held key repeats as fast as a scanner types
                yield from self._character(character)
            return
        self._suffix_until = self._typed_at + SUFFIX
        code = _CODE.fullmatch(burst) or _CODE.fullmatch(burst.translate(_FRENCH))
        if not code and re.fullmatch("[0-9 -]+", burst):
            self._add(re.sub("[ -]", "", burst))  # quick fingers, or a shop's barcode
        else:
            self._field = ""
            yield Entered(code[1] if code else burst)

    def _character(self, character: str) -> Iterator[Input]:
        if character in "0123456789":
            self._add(character)
        elif character == "*":
            yield MoreKeys()
        elif character in _NUMBER_PAD and not (character == "-" and self._field):
            yield from self._by_hand(_NUMBER_PAD[character])

    def _by_hand(self, key: Control) -> Iterator[Input]:
        if self._field and key == Control.UNDO:
            self._field = self._field[:-1]
        elif self._field and key == Control.BACK:
            self._field = ""
        else:
            yield self._enter() if self._field and key == Control.CONFIRM else key

    def _add(self, digits: str) -> None:
        self._field = (self._field + digits)[: 2 * LENGTH]

    def _enter(self) -> Entered:
        text, self._field = self._field, ""
        return Entered(text)
