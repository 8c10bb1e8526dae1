"""A flow is one state of the kiosk. Each input answers with the flow that comes next."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

from terminal.referee import Referee
from terminal.rules.cards import Card, Control
from terminal.rules.events import Event
from terminal.rules.fight.fights import Fight
from terminal.rules.game import Game
from terminal.rules.refusal import Refusal
from terminal.station.views import Line, Notice, View
from terminal.wording import Words


@dataclass(frozen=True)
class Option:
    label: Words
    then: Callable[[], Flow]
    key: Control | None = None  # reaches it from anywhere in the list


class Scan(NamedTuple):
    printed: Card
    card: Card  # what it stands for: an assigned blank differs


@dataclass
class Services:
    """What every flow is given."""

    referee: Referee
    uptime: Callable[[], float]
    # Passed in, because these two lead to every other flow and every flow leads back to them.
    home: Callable[[Services], Flow]
    line_up: Callable[[Services, Fight, Flow | None], Flow]
    notice: Notice | None = None

    @property
    def game(self) -> Game:
        return self.referee.game

    def tell(self, words: Words, *, accepted: bool = True) -> None:
        self.notice = Notice(words, accepted)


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
    def referee(self) -> Referee:
        return self.services.referee

    @property
    def patience(self) -> float:
        """Seconds without input until `walk_away`."""
        return self.seconds

    @abstractmethod
    def view(self) -> View: ...

    def options(self) -> Sequence[Option]:
        return ()

    def keys(self) -> Sequence[Control]:
        """The keys that work here, besides those of the options."""
        return (Control.BACK,)

    def rules(self) -> Sequence[int]:
        """What F1 explains."""
        return ()

    def details(self) -> Sequence[Line]:
        """What F1 shows above the rules, for what a small screen may cut short."""
        return ()

    def scan(self, scan: Scan) -> Flow:
        """By default, a card means that the next person has come."""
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
        """What happens when nobody answers. Repeating it must always reach the home screen."""
        return self.home()

    def reports(self) -> Sequence[Event]:
        """The events that this screen shows as done. If one stops counting, `withdraw` follows."""
        return ()

    def withdraw(self) -> Flow:
        return self.home()

    def tick(self) -> Flow:
        return self

    def turn_to(self, scans: Sequence[Scan], fight: Fight) -> Flow:
        """Leave the fight unattended, and take these cards as if at the home screen."""
        self.referee.fights.leave_unattended(fight)
        return reduce(lambda flow, scan: flow.scan(scan), scans, self.home())

    def home(self) -> Flow:
        return self.services.home(self.services)
