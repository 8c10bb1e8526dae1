"""What the home screen is given: its chores, and whoever does them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from terminal.rules.game import Language
from terminal.ui.laptop.dialogue import Dialogue
from terminal.wording import Words


@dataclass(frozen=True)
class Chore:
    id: str
    label: Words
    hint: Words
    needs_a_game: bool = True


class Host(Protocol):
    language: Language
    menu: Sequence[Sequence[Chore]]  # in groups

    @property
    def game_name(self) -> str | None: ...

    def greet(self, dialogue: Dialogue) -> bool:
        """Say what the screen opens with."""

    def do(self, chore: Chore, dialogue: Dialogue) -> bool:
        """True if the home screen must now close, to make way for the kiosk."""

    def switch_language(self) -> None: ...
