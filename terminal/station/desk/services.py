"""What the desk needs beyond the game, and what outlives one visit to it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from terminal.scanner import Scanner
from terminal.wording import Finding


@dataclass(frozen=True)
class Maintenance:
    """Work on the terminal itself. Each call may take seconds, and may raise UserError."""

    fingerprint: str  # of the game's files
    sync: Callable[[], Sequence[Finding]]
    load_game: Callable[[], tuple[bool, Sequence[Finding]]]
    doctor: Callable[[], Sequence[Finding]]
    power_off: Callable[[], None]
    scanner: Callable[[], Scanner]
    clips: Path  # the folder for the camera's clips


@dataclass
class DeskServices:
    maintenance: Maintenance
    leaving: Literal["exit", "reload"] | None = None
    wrong_pins: int | None = None  # in a row; None until read from the journal
    pin_wait_until: float = 0
