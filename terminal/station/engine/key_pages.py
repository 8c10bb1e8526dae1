"""The pages that a key opens over any flow."""

from collections.abc import Callable, Sequence
from functools import partial

from terminal.rules.cards import Control
from terminal.station.flow import Flow, Option
from terminal.station.flows.own_screen import PrivatePage
from terminal.station.pages import Menu, ShowText
from terminal.station.views import Line
from terminal.wording import phrase
from terminal.wording.rulebook import explained


class ExplainRules(ShowText):
    def __init__(self, parent: Flow) -> None:
        rules = (Line(rule, "quiet") for rule in explained(parent.services.game, parent.rules()))
        super().__init__(parent, phrase("What applies here"), [*parent.details(), *rules])
        if isinstance(parent, PrivatePage):  # whose secrets are among the details
            self.seconds = parent.seconds


class KeyMenu(Menu):
    """The keys that a number pad lacks."""

    def __init__(
        self, parent: Flow, keys: Sequence[Control], press: Callable[[Flow, Control], Flow]
    ) -> None:
        options = [Option(parent.key_name(key), partial(press, parent, key)) for key in keys]
        super().__init__(parent, phrase("More keys"), options)
