"""A stick, and what a system must be able to do with one."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Protocol

Format = Literal["fat", "other", "unreadable"]
"""`fat` is FAT or exFAT."""


@dataclass(frozen=True)
class Stick:
    """One volume. It equals itself whether or not it is mounted."""

    device: str
    name: str
    serial: str  # the next stick in the same port gets the same device
    format: Format
    folder: Path | None = field(compare=False)  # where it was mounted when it was listed


class Ports(Protocol):
    """Each call raises UserError if it fails, worded to follow a colon."""

    def sticks(self) -> list[Stick]: ...

    def volumes(self) -> list[Stick]:
        """The sticks, and also what may be a card in a built-in reader."""

    def mount(self, stick: Stick, *, read_only: bool) -> None: ...

    def unmount(self, stick: Stick) -> None: ...
