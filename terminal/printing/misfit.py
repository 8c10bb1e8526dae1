"""A row's text that does not fit its card."""

from typing import NamedTuple

from terminal.wording import Words


class Misfit(NamedTuple):
    row: str  # the id of the row to edit; empty for the game's title
    column: str | None  # None means the row's longest text
    message: Words
