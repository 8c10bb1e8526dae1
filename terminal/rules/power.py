"""Rules 7 and 8: a whole number with an optional "+" that only breaks ties."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache

_WRITTEN = re.compile(r"([+-]?[0-9]{1,9})?(\+)?")


@dataclass(frozen=True, order=True, slots=True)
class Power:
    value: int = 0
    plus: bool = False

    @classmethod
    @lru_cache(maxsize=256)
    def parse(cls, text: str) -> Power:
        """Read `3`, `3+`, `+1`, `-1` or `+`."""
        match = _WRITTEN.fullmatch(text)
        if not text or not match:
            raise ValueError(f"not a power: {text!r}")
        return cls(int(match[1] or 0), bool(match[2]))

    def __add__(self, other: Power) -> Power:
        return Power(self.value + other.value, self.plus or other.plus)

    def __bool__(self) -> bool:
        return self.value != 0 or self.plus

    def __str__(self) -> str:
        return f"{self.value}{'+' * self.plus}"

    def signed(self) -> str:
        """As a modifier is written: `+1`, `-1+` or `+`."""
        return "+" if self == Power(0, True) else f"{self.value:+d}{'+' * self.plus}"


NO_POWER = Power()
