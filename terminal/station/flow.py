"""A flow is one state of the kiosk. Each input answers with the flow that comes next."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from terminal.referee import Referee
from terminal.rules.cards import Card, Control, only_names
from terminal.rules.events import Event
from terminal.rules.fight.fights import Fight
from terminal.rules.game import Game
from terminal.rules.refusal import Refusal
from terminal.rules.secrets.presence import Presence
from terminal.station.views import Line, Notice, View
from terminal.wording import Words
from terminal.wording.cards import CONTROLS
from terminal.wording.refusals import user_error


@dataclass(frozen=True)
class Option:
    label: Words
    then: Callable[[], Flow]
    key: Control | None = None  # reaches it from anywhere in the list
    on_touch: Callable[[], Flow] | None = None  # in place of `then`


class Scan(NamedTuple):
    printed: Card
    card: Card  # what it stands for: an assigned blank differs


class Turn(NamedTuple):
    """What to ask of someone whose card, after a pause, would join what is on screen."""

    question: Words
    about: Words


class PublicResult(NamedTuple):
    words: Words
    events: Sequence[Event]
    uptime: float


@dataclass
class Services:
    """What every flow is given."""

    referee: Referee
    uptime: Callable[[], float]
    # Passed in, because these two lead to every other flow and every flow leads back to them.
    home: Callable[[Services], Flow]
    summary: Callable[[Services, Fight, Flow | None], Flow]
    notice: Notice | None = None
    last_results: dict[str, PublicResult] = field(default_factory=dict)  # by round or shot
    presence: Presence = field(default_factory=Presence)
    opened_by: list[Card] = field(default_factory=list)  # those that have just begun a new turn
    called: list[Words] = field(default_factory=list)  # who should come and look at their screen
    opening: Sequence[Words] = ()  # for the master, on the home screen until the first card

    @property
    def game(self) -> Game:
        return self.referee.game

    def tell(self, words: Words, *, accepted: bool = True) -> None:
        self.notice = Notice(words, accepted)

    def refuse(self, refusal: Refusal) -> None:
        self.tell(self.explained(refusal), accepted=False)

    def explained(self, refusal: Refusal) -> Words:
        """For anyone to read. Rule 54: a death in a silence may yet be taken back."""
        if refusal.code == "dead" and self.referee.runs.died_in_silence(refusal.facts["who"]):
            refusal = Refusal("dead", **refusal.facts, in_silence=True)
        return user_error(refusal.in_public()).message

    def publish(self, words: Words, events: Sequence[Event]) -> None:
        """For the home screen. A later result that starts with the same event replaces this."""
        self.last_results[events[0].id] = PublicResult(words, events, self.uptime())


class Flow(ABC):
    seconds: float = 30
    shows_camera = True  # on a small screen, where the viewfinder takes room
    is_home = False
    for_masters = False
    shows_secrets = True  # at the desk: it is covered after a pause
    hides_digits = False
    guarded = False  # must be read first, so an Enter that comes at once does nothing
    takes_badges = True  # of the kind that only name someone, and may be a passer-by's
    takes_masters_card = False  # as an answer, in place of opening the desk
    busy = False  # takes no input at all

    def __init__(self, services: Services) -> None:
        self.services = services
        self.selected: int | None = 0  # None where a default would be a guess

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

    def key_name(self, key: Control) -> Words:
        return CONTROLS[key]

    def rules(self) -> Sequence[int]:
        """What F1 explains."""
        return ()

    def details(self) -> Sequence[Line]:
        """What F1 shows above the rules, for what a small screen may cut short."""
        return ()

    def scan(self, scan: Scan) -> Flow:
        """By default, a card means that the next person has come."""
        return self.home().scan(scan)

    def require_proof_if_needed(self, scan: Scan) -> None:
        if only_names(self.services.game, scan.card) and not (
            self.takes_badges or self.for_masters
        ):
            raise Refusal("needs_proof")

    def refuse_in_a_pause(self) -> None:
        """Rule 52. The referee would refuse too, but only after every card had been shown."""
        if self.referee.runs.paused:
            raise Refusal("paused")

    def turn(self, scan: Scan) -> Turn | None:
        """None if this card can do no harm to, or get no secret of, those who were here before."""
        return None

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
            if self.selected is None:
                raise Refusal("answer_first")
            return options[min(self.selected, len(options) - 1)].then()
        if key in (Control.NEXT, Control.PREVIOUS) and options:
            step = 1 if key == Control.NEXT else -1
            marked = min(step, 0) if self.selected is None else self.selected + step
            self.selected = marked % len(options)
        return self

    def back(self) -> Flow:
        return self.home()

    def walk_away(self) -> Flow:
        """What happens when nobody answers. Repeating it must always reach the home screen."""
        return self.home()

    def give_way(self, scans: Sequence[Scan]) -> Flow:
        """End this turn, and take these cards as the next one's."""
        flow = self
        while not flow.is_home:
            flow = flow.walk_away()
        return flow.scan_all(scans)

    def scan_all(self, scans: Sequence[Scan]) -> Flow:
        """As if they were shown one by one: a card that is refused does not stop the rest."""
        flow, refused = self, None
        self.services.opened_by += [it.card for it in scans if self.is_home]
        for scan in scans:
            try:
                flow.require_proof_if_needed(scan)
                flow = flow.scan(scan)
            except Refusal as refusal:
                refused = refusal
        if refused:
            self.services.refuse(refused)
        return flow

    def reports(self) -> Sequence[Event]:
        """The events that this screen shows as done. If one stops counting, `withdraw` follows."""
        return ()

    def withdraw(self) -> Flow:
        return self.home()

    def tick(self) -> Flow:
        return self

    def home(self) -> Flow:
        return self.services.home(self.services)
