"""Takes scans, keys and the passing of time, and hands each to the current flow."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from terminal.codes import LENGTH, grouped
from terminal.referee import Referee
from terminal.rules.cards import Control
from terminal.rules.game import Language
from terminal.rules.refusal import Refusal
from terminal.station.desk import open_desk
from terminal.station.desk.services import DeskServices, Maintenance
from terminal.station.engine.keypad import Keypad
from terminal.station.flow import Flow, Scan, Services
from terminal.station.flows.home import Home
from terminal.station.flows.lineup import LineUpStep
from terminal.station.pages import ShowText
from terminal.station.views import Line, Notice, View
from terminal.wording import UserError, Words, phrase
from terminal.wording.cards import CONTROLS, KINDS
from terminal.wording.languages import next_language
from terminal.wording.refusals import user_error
from terminal.wording.rulebook import rule

NOTICE_SECONDS = {True: 2.5, False: 7}  # a refusal takes longer to read
FLASH_SECONDS = 0.8
RETRY_SECONDS = 30
_FIGHTER_ORDER = ("badge", "skill", "weapon")


@dataclass(frozen=True)
class Frame:
    """Everything on the screen that the station decides."""

    view: View
    options: tuple[tuple[Words, Control | None], ...]
    selected: int
    keys: tuple[Control, ...]
    shows_camera: bool
    for_masters: bool
    time: datetime
    time_confirmed: bool


class ExplainRules(ShowText):
    def __init__(self, parent: Flow) -> None:
        settings = parent.services.game.settings
        rules = (Line(rule(number, settings), "quiet") for number in parent.rules())
        super().__init__(parent, phrase("What applies here"), [*parent.details(), *rules])


class Station:
    """`edition` gives the demo's referee in a language; a master's own game has only one."""

    def __init__(
        self,
        referee: Referee,
        maintenance: Maintenance,
        language: Language,
        *,
        edition: Callable[[Language], Referee] | None = None,
        uptime: Callable[[], float] = time.monotonic,
    ) -> None:
        self.services = Services(referee, uptime, Home, LineUpStep)
        self.desk = DeskServices(maintenance)
        self.flow: Flow = Home(self.services)
        self.language = self._usual_language = language
        self.keypad = Keypad(uptime)
        self._edition = edition
        self._time = (datetime.min, False)
        self._active_at = self._noticed_at = self._settle_at = uptime()

    @property
    def is_demo(self) -> bool:
        return self._edition is not None

    @property
    def notice(self) -> Notice | None:
        notice = self.services.notice
        fresh = (
            notice and self.services.uptime() - self._noticed_at < NOTICE_SECONDS[notice.accepted]
        )
        return notice if fresh else None

    @property
    def flashing(self) -> bool:
        return self.services.uptime() - self._noticed_at < FLASH_SECONDS

    @property
    def typed(self) -> str:
        digits = self.keypad.digits
        return "•" * len(digits) if self.flow.hides_digits else grouped(digits)

    def frame(self) -> Frame:
        flow = self.flow
        options = tuple((option.label, option.key) for option in flow.options())
        keys = (*flow.keys(), Control.EXPLAIN) if self._explicable() else tuple(flow.keys())
        if not flow.busy:
            clock = self.services.referee.clock
            self._time = clock.now(), clock.confirmed
        return Frame(
            flow.view(),
            options,
            flow.selected,
            keys,
            flow.shows_camera,
            flow.for_masters,
            *self._time,
        )

    def scan(self, texts: Sequence[str]) -> None:
        """The codes that appeared together in one frame."""
        if not self.flow.busy:
            with self._input():
                self._scan(texts)

    def type(self, character: str) -> None:
        self.keypad.type(character)

    def press(self, key: Control) -> None:
        """A key: it goes to the code field first, if something is in it."""
        if self.flow.busy:
            self.keypad.take()
            return
        with self._input():
            digits = self.keypad.digits
            if key == Control.UNDO and digits:
                self.keypad.erase()
            elif key == Control.BACK and digits:
                self.keypad.take()
            # Some USB scanners end a code with Tab.
            elif key == Control.CONFIRM or (key == Control.SIDE and len(digits) == LENGTH):
                self._submit(self.keypad.take())
            else:
                self._press(key)

    def choose(self, index: int) -> None:
        """A touch or a click on an option."""
        if not self.flow.busy and index < len(self.flow.options()):
            with self._input():
                self.flow.selected = index
                self._press(Control.CONFIRM)

    def leap(self, options: int) -> None:
        """Page Up and Page Down in a long list."""
        if count := len(self.flow.options()):
            with self._input():
                self.flow.selected = max(0, min(count - 1, self.flow.selected + options))
        else:
            self.press(Control.NEXT if options > 0 else Control.PREVIOUS)

    def tick(self) -> None:
        now = self.services.uptime()
        with self._guard():
            self._catch_up()
            before, self.flow = self.flow, self.flow.tick()
            if self.flow is not before:
                self._active_at = now
            elif now - self._active_at >= self.flow.patience and not self.keypad.digits:
                self._active_at = now
                if isinstance(self.flow, Home) and not self.is_demo:
                    self.language = self._usual_language
                self._walk_away()
            if isinstance(self.flow, Home) and now >= self._settle_at:
                self._settle_at = now + RETRY_SECONDS
                self.services.referee.fights.settle_abandoned_round()

    def go_home(self) -> None:
        """As if everyone had walked away: a round in progress is finished, never dropped."""
        with self._guard():
            self._catch_up()
            while not isinstance(self.flow, Home) and not self.flow.busy:
                self._walk_away()

    def recover(self) -> None:
        """After a fault in the program. The flow cannot be trusted, but the journal can."""
        with self._guard():
            self.flow = Home(self.services)
            self.keypad.take()
            self.services.tell(
                phrase("Something went wrong. It is logged; please start again."), accepted=False
            )

    def start_afresh(self) -> None:
        if self.is_demo and not self.flow.busy:
            self.go_home()
            with self._input():
                self.services.referee.start_afresh()
                self.services.tell(phrase("The demo starts afresh"))

    def _submit(self, typed: str | None) -> None:
        if typed is None:
            self._press(Control.CONFIRM)
        elif typed and len(typed) != LENGTH:
            if not (flow := self.flow.type_in(typed)):
                raise Refusal("wrong_length", typed=len(typed))
            self.flow = flow
        else:
            self._scan([typed])

    def _press(self, key: Control) -> None:
        if key == Control.LANGUAGE:
            self.language = next_language(self.language)
        elif key == Control.EXPLAIN and isinstance(self.flow, ExplainRules):
            self.flow = self.flow.back()
        elif key == Control.EXPLAIN and self._explicable():
            self.flow = ExplainRules(self.flow)
        else:
            self.flow = self.flow.press(key)

    def _scan(self, texts: Sequence[str]) -> None:
        scans, refusals = [], []
        for text in texts:
            try:
                scans.append(self._read(text))
            except Refusal as refusal:
                refusals.append(refusal)
        # A poster's QR code behind a card is no reason to refuse the card.
        if not scans or any(refusal.code != "unknown" for refusal in refusals):
            self.flow = self.flow.scan_failed(max(refusals, key=lambda r: r.code != "unknown"))
            return
        for scan in _one_fighter(scans) if len(scans) > 1 else scans:
            self._present(scan)

    def _read(self, text: str) -> Scan:
        referee = self.services.referee
        printed = referee.deck.read(text)
        # At the desk a revoked card may be looked at, unless it is a master's or a control card.
        card = referee.cards.stands_for(printed)
        if (
            self.flow.for_masters
            and not self.flow.hides_digits
            and card.kind not in ("master", "control")
        ):
            return Scan(printed, card)
        return Scan(printed, referee.cards.accept(printed))

    def _present(self, scan: Scan) -> None:
        if scan.card.kind == "control":
            self.services.tell(CONTROLS[Control(scan.card.subject)])
            self._press(Control(scan.card.subject))
        elif scan.card.kind != "master":
            self.services.tell(KINDS[scan.card.kind])  # unless the flow has more to say
            self.flow = self.flow.scan(scan)
        else:
            # Shown again at the open desk, it locks it.
            was_open = self.flow.for_masters and not self.flow.hides_digits
            self.go_home()
            if was_open:
                self.services.tell(phrase("The desk is locked"))
            else:
                self.flow = open_desk(self.services, self.desk)

    def _walk_away(self) -> None:
        flow, self.flow = self.flow, Home(self.services)  # home even if the disk fails
        self.flow = flow.walk_away()

    def _catch_up(self) -> None:
        if not self.flow.busy:
            self.services.referee.refresh()
            self._withdraw_what_is_undone()

    def _withdraw_what_is_undone(self) -> None:
        """A master may undo or overrule by command while the kiosk still shows the result."""
        while (events := self.flow.reports()) and not self.services.referee.log.still_count(events):
            self.flow, self._active_at = self.flow.withdraw(), self.services.uptime()
            self.services.tell(phrase("A master has changed this ruling."), accepted=False)

    def _explicable(self) -> bool:
        return bool(self.flow.rules() or self.flow.details())

    @contextmanager
    def _input(self) -> Iterator[None]:
        self.services.notice = None
        with self._guard():
            self._catch_up()
            yield
            self._withdraw_what_is_undone()
            # Skipped after a refusal, or the next person's scans would keep an abandoned screen up.
            self._active_at = self.services.uptime()

    @contextmanager
    def _guard(self) -> Iterator[None]:
        notice = self.services.notice
        try:
            yield
        except (Refusal, UserError) as error:
            self.services.tell(user_error(error).message, accepted=False)
        if self.services.notice is not notice:
            self._noticed_at = self.services.uptime()
        # Not in the middle of a fight, whose cards are the other edition's.
        if self._edition and isinstance(self.flow, Home):
            self.services.referee = self._edition(self.language)


def _one_fighter(scans: Sequence[Scan]) -> list[Scan]:
    """Several cards at once say nothing about sides, so they must all be one fighter's."""
    kinds = [scan.card.kind for scan in scans]
    owners = {scan.card.owner for scan in scans} - {None}
    if len(owners) > 1 or len(set(kinds)) < len(kinds) or not set(kinds) <= set(_FIGHTER_ORDER):
        raise Refusal("several_fighters")
    return sorted(scans, key=lambda scan: _FIGHTER_ORDER.index(scan.card.kind))
