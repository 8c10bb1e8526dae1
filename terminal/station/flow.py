"""A flow is one state of the kiosk. Each input answers with the flow that comes next."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

from terminal.rules.cards import Card, Control
from terminal.rules.refusal import Refusal
from terminal.station.services import Fight, Services
from terminal.station.views import Line, PromptView, TextView, View
from terminal.wording import Words


@dataclass(frozen=True)
class Option:
    label: Words
    then: Callable[[], Flow]
    key: Control | None = None  # reaches it from anywhere in the list


class Scan(NamedTuple):
    printed: Card
    card: Card  # what it stands for: an assigned blank differs


class Flow(ABC):
    seconds: float = 30
    shows_camera = True  # on a small screen, where the viewfinder takes room
    for_masters = False
    hides_digits = False
    busy = False  # takes no input at all

    def __init__(self, services: Services) -> None:
        self.services = services
        self.selected = 0

    @property
    def patience(self) -> float:
        """Seconds without input until `walk_away`."""
        return self.seconds

    @abstractmethod
    def view(self) -> View: ...

    def options(self) -> Sequence[Option]:
        return ()

    def keys(self) -> Sequence[Control]:
        """Those that do something here, besides the options' own."""
        return (Control.BACK,)

    def rules(self) -> Sequence[int]:
        """What F1 explains."""
        return ()

    def details(self) -> Sequence[Line]:
        """What F1 shows above the rules, for what a small screen may cut short."""
        return ()

    def scan(self, scan: Scan) -> Flow:
        """By default the card is the next person's."""
        return self.home().scan(scan)

    def scan_failed(self, refusal: Refusal) -> Flow:
        raise refusal

    def type_in(self, digits: str) -> Flow | None:
        """Digits that are not a whole code. None: this flow has no use for them."""
        return None

    def press(self, key: Control) -> Flow:
        options = self.options()
        if keyed := next((option for option in options if option.key == key), None):
            return keyed.then()
        if key == Control.BACK:
            return self.back()
        if key == Control.CONFIRM and options:
            return options[min(self.selected, len(options) - 1)].then()
        if key in (Control.NEXT, Control.PREVIOUS) and options:
            self.selected = (self.selected + (1 if key == Control.NEXT else -1)) % len(options)
        return self

    def back(self) -> Flow:
        return self.home()

    def walk_away(self) -> Flow:
        """Done again and again, this must lead home."""
        return self.home()

    def tick(self) -> Flow:
        return self

    def turn_to(self, scans: Sequence[Scan], fight: Fight) -> Flow:
        """These cards are about something else, and the fight goes on unseen."""
        self.services.park(fight)
        return reduce(lambda flow, scan: flow.scan(scan), scans, self.home())

    def home(self) -> Flow:
        return self.services.home(self.services)


class Menu(Flow):
    """A question with fixed answers."""

    shows_camera = False

    def __init__(
        self,
        parent: Flow,
        title: Words,
        options: Sequence[Option],
        lines: Sequence[Line] = (),
        on_scan: Callable[[Scan], Flow] | None = None,
        rules: Sequence[int] = (),
    ) -> None:
        super().__init__(parent.services)
        self.parent = parent
        self.for_masters = parent.for_masters
        self.shows_camera = on_scan is not None
        self._view = PromptView(title, tuple(lines))
        self._options = options
        self._on_scan = on_scan or parent.scan
        self._rules = rules

    def view(self) -> View:
        return self._view

    def options(self) -> Sequence[Option]:
        return self._options

    def rules(self) -> Sequence[int]:
        return self._rules or self.parent.rules()

    def details(self) -> Sequence[Line]:
        return self._view.lines

    def scan(self, scan: Scan) -> Flow:
        return self._on_scan(scan)

    def back(self) -> Flow:
        return self.parent

    def walk_away(self) -> Flow:
        return self.parent.walk_away()


class ShowText(Flow):
    """Text to page through, over a flow that waits."""

    seconds = 60
    shows_camera = False

    def __init__(self, parent: Flow, title: Words, lines: Sequence[Line]) -> None:
        super().__init__(parent.services)
        self.parent = parent
        self.for_masters = parent.for_masters
        self._title, self._lines, self._page = title, tuple(lines), 0

    def view(self) -> View:
        return TextView(self._title, self._lines, self._page)

    def keys(self) -> Sequence[Control]:
        return (Control.BACK,)

    def scan(self, scan: Scan) -> Flow:
        return self.parent.scan(scan)

    def press(self, key: Control) -> Flow:
        if key in (Control.NEXT, Control.PREVIOUS):
            self._page += 1 if key == Control.NEXT else -1
        return self.back() if key in (Control.BACK, Control.CONFIRM) else self

    def back(self) -> Flow:
        return self.parent

    def walk_away(self) -> Flow:
        return self.parent.walk_away()
