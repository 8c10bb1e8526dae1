"""Takes scans, keys and the passing of time, and hands each to the current flow."""

import math
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from terminal.codes import LENGTH, grouped
from terminal.referee import Referee
from terminal.rules.cards import Control, asks_for_proof, only_names, proves
from terminal.rules.game import Language
from terminal.rules.refusal import Refusal
from terminal.rules.secrets.presence import SILENCE
from terminal.station.desk import open_desk
from terminal.station.desk.pin import after_pin
from terminal.station.desk.services import DeskServices, Maintenance
from terminal.station.engine.calls import LeftCards, Roll, point_to_news
from terminal.station.engine.key_pages import ExplainRules, KeyMenu
from terminal.station.engine.keypad import Entered, Input, Keypad, MoreKeys
from terminal.station.engine.pace import Pace
from terminal.station.engine.reading import one_fighter, read_frame
from terminal.station.flow import Flow, Scan, Services
from terminal.station.flows.home import Home
from terminal.station.flows.lineup import summary_of
from terminal.station.pauses import CoveredDesk, SameOrNew
from terminal.station.views import Notice, View
from terminal.wording import UserError, Words, phrase
from terminal.wording.cards import CONTROLS, KINDS
from terminal.wording.languages import next_language

NOTICE_SECONDS = {True: 2.5, False: 7}  # a refusal takes longer to read
FLASH_SECONDS = 0.8
RETRY_SECONDS = 30
TAKE_YOUR_CARD = Notice(phrase("Take your card"), accepted=False)


@dataclass(frozen=True)
class Frame:
    """Everything on the screen that the station decides."""

    view: View
    options: tuple[tuple[Words, Control | None], ...]
    selected: int | None
    keys: Mapping[Control, Words]
    shows_camera: bool
    for_masters: bool
    time: datetime
    time_confirmed: bool
    is_rehearsal: bool = False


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
        self.services = Services(referee, uptime, Home, summary_of)
        self.desk = DeskServices(maintenance)
        self.flow: Flow = Home(self.services)
        self.language = self._usual_language = language
        self.keypad = Keypad()
        self._uptime, self._edition = uptime, edition
        self._pace = Pace(uptime())
        self.is_rehearsal = False
        self.left_cards, self._roll = LeftCards(), Roll()
        self._reminder: Notice | None = None
        self._only_a_badge = False  # the input being taken
        self._time = (datetime.min, False)
        self._noticed_at = self._settle_at = uptime()

    @property
    def is_demo(self) -> bool:
        return self._edition is not None

    @property
    def notice(self) -> Notice | None:
        notice = self.services.notice
        fresh = notice and self._uptime() - self._noticed_at < NOTICE_SECONDS[notice.accepted]
        return notice if fresh else self._reminder

    @property
    def flashing(self) -> bool:
        return self._uptime() - self._noticed_at < FLASH_SECONDS

    @property
    def typed(self) -> str:
        digits = self.keypad.digits
        if self.flow.hides_digits:
            return "•" * len(digits)
        if asks_for_proof(self.services.game) and not self.flow.for_masters:
            # The queue could otherwise copy down a private card.
            digits = "•" * (len(digits) - 1) + digits[-1:]
        return grouped(digits)

    @property
    def time_left(self) -> float | None:
        """The share of its time that the screen has left. None if it does not time out."""
        flow = self.flow
        if flow.is_home or math.isinf(flow.patience):
            return None
        whole = SILENCE if self._at_desk and flow.shows_secrets else flow.patience
        return max(0, 1 - self._pace.idle(self._uptime()) / whole)

    def frame(self) -> Frame:
        flow = self.flow
        if not flow.busy:
            clock = self.services.referee.clock
            self._time = clock.now(), clock.confirmed
        return Frame(
            flow.view(),
            tuple((option.label, option.key) for option in flow.options()),
            flow.selected,
            {key: flow.key_name(key) for key in self._keys()},
            flow.shows_camera,
            flow.for_masters,
            *self._time,
            self.is_rehearsal,
        )

    def scan(self, texts: Sequence[str]) -> None:
        """The codes that appeared together in one frame."""
        self._take(lambda: self._scan(texts))

    def type(self, character: str, waited: float = 0) -> None:
        """`waited` is how long ago it arrived: a slow redraw must not split a scanner's burst."""
        self._take_keys(self.keypad.type(character, self._uptime() - waited))

    def paste(self, text: str) -> None:
        self.keypad.paste(text, self._uptime())

    def press(self, key: Control, waited: float = 0) -> None:
        self._take_keys(self.keypad.press(key, self._uptime() - waited))

    def choose(self, index: int) -> None:
        """A touch or a click on an option."""

        def touch() -> None:
            options = self.flow.options()
            if index < len(options):
                self.flow = (options[index].on_touch or options[index].then)()

        if self._pace.lets_enter_pass(self._uptime()):
            self._take(touch)

    def leap(self, options: int) -> None:
        """Page Up and Page Down in a long list."""

        def leap() -> None:
            if count := len(self.flow.options()):
                self.flow.selected = max(0, min(count - 1, (self.flow.selected or 0) + options))
            else:
                self._press(Control.NEXT if options > 0 else Control.PREVIOUS)

        self._take(leap)

    def tick(self) -> None:
        now = self._uptime()
        self._take_keys(self.keypad.wait(now))
        with self._step():
            self._catch_up()
            self._watch_the_tray(now)
            before, self.flow = self.flow, self.flow.tick()
            if self.flow is not before or self.keypad.digits:
                self._pace.keep_up(now)
                if before.for_masters:
                    self._pace.attend(now)
            elif self.flow.shows_secrets and self._desk_was_left:
                self._cover_desk()
            elif self._pace.idle(now) >= self.flow.patience:
                self._pace.keep_up(now)
                if self.flow.is_home and not self.is_demo:
                    self.language = self._usual_language
                self.left_cards.end_turn(now, timed_out=True)
                self._walk_away()
            if self.flow.is_home:
                self.services.called = self._roll.names(self.services.referee, now)
            if self.flow.is_home and now >= self._settle_at:
                self._settle_at = now + RETRY_SECONDS
                self.services.referee.fights.settle_abandoned_round()

    def go_home(self) -> None:
        """As if everyone had walked away: a round in progress is finished, never dropped."""
        with self._step():
            self._catch_up()
            while not self.flow.is_home and not self.flow.busy:
                self._walk_away()

    def recover(self) -> None:
        """After a fault in the program. The flow cannot be trusted, but the journal can."""
        with self._step():
            self.flow = Home(self.services)
            self.keypad.clear()
            self.services.tell(
                phrase("Something went wrong. It is logged; please start again."), accepted=False
            )

    def refuse_to_quit(self) -> None:
        how = phrase(
            "Only a master can leave: show the master's card, then pick “This terminal” and "
            "“Exit the kiosk”."
        )
        with self._step():
            self.services.tell(how, accepted=False)

    def start_afresh(self) -> None:
        if self.is_demo and not self.flow.busy:
            self.go_home()
            with self._step():
                self.services.referee.start_afresh()
                self.services.tell(phrase("The demo starts afresh"))

    def _take(self, act: Callable[[], None]) -> None:
        """Every input goes through here."""
        if self.flow.busy:
            return
        self.services.notice = None
        with self._step():
            self._catch_up()
            if self._desk_was_left:
                self._cover_desk()
            if self._pace.is_paused(self._uptime()):
                self.services.presence.forget()
            self._only_a_badge = False
            act()
            self._withdraw_what_is_undone()
            # Skipped after a refusal, or the next person's scans would keep an abandoned screen up.
            (self._pace.keep_up if self._only_a_badge else self._pace.attend)(self._uptime())

    def _take_keys(self, inputs: Iterable[Input]) -> None:
        for each in list(inputs):
            match each:
                case Entered(text):
                    self._take(partial(self._enter, text))
                case MoreKeys():
                    self._take(self._show_keys)
                case Control():
                    self._take(partial(self._press, each))

    def _enter(self, text: str) -> None:
        if not text.isdigit() or len(text) == LENGTH:
            self._scan([text])
        elif flow := self.flow.type_in(text):
            self.flow = flow
        else:
            raise Refusal("wrong_length", typed=len(text))

    def _press(self, key: Control) -> None:
        if key in (Control.NEXT, Control.PREVIOUS):
            self._pace.lift_guard(self._uptime())  # whoever moves the mark has seen the screen
        if key != Control.CONFIRM or self._pace.lets_enter_pass(self._uptime()):
            self.flow = self._after_key(self.flow, key)

    def _after_key(self, flow: Flow, key: Control) -> Flow:
        if key == Control.LANGUAGE:
            self.language = next_language(self.language)
            return flow
        if key == Control.EXPLAIN and isinstance(flow, ExplainRules):
            return flow.back()
        if key == Control.EXPLAIN and (flow.rules() or flow.details()):
            return ExplainRules(flow)
        return flow.press(key)

    def _keys(self) -> tuple[Control, ...]:
        explain = [Control.EXPLAIN] if self.flow.rules() or self.flow.details() else []
        return (*self.flow.keys(), *explain, Control.LANGUAGE)

    def _show_keys(self) -> None:
        if isinstance(self.flow, KeyMenu):
            self.flow = self.flow.back()
        else:
            keys = [key for key in self._keys() if key != Control.BACK]
            self.flow = KeyMenu(self.flow, keys, self._after_key)

    def _scan(self, texts: Sequence[str]) -> None:
        try:
            scans = read_frame(self.services.referee, texts, at_desk=self._at_desk)
        except Refusal as refusal:
            self.flow = self.flow.scan_failed(refusal)
            return
        for scan in one_fighter(scans):
            if scan.card.kind == "control":
                self.services.tell(CONTROLS[Control(scan.card.subject)])
                self._press(Control(scan.card.subject))
            elif scan.card.kind == "master" and self.flow.takes_masters_card:
                self.flow = after_pin(self.services, self.desk, partial(self.flow.scan, scan))
            elif scan.card.kind == "master":
                self._turn_the_desks_key()
            else:
                self._present(scan)

    def _present(self, scan: Scan) -> None:
        flow = self.flow
        flow.require_proof_if_needed(scan)
        if only_names(self.services.game, scan.card) and not flow.for_masters:
            self._only_a_badge = not flow.is_home
        if is_proof := proves(self.services.game, scan.card):
            self.left_cards.admit(scan.card, self._uptime())
            self.services.presence.note(self.services.game, scan.card)
        self.services.tell(KINDS[scan.card.kind])  # unless the flow has more to say
        turn = flow.turn(scan) if self._pace.is_paused(self._uptime()) else None
        self.flow = SameOrNew(flow, turn, [scan]) if turn else flow.scan(scan)
        if is_proof and not self.flow.for_masters:
            point_to_news(self.services, scan.card)

    def _watch_the_tray(self, now: float) -> None:
        if self._pace.is_paused(now):
            self.services.presence.forget()
        lingers = not self.flow.busy and self.left_cards.look(self.services.referee, now)
        self._reminder = TAKE_YOUR_CARD if lingers and not self.flow.for_masters else None

    def _turn_the_desks_key(self) -> None:
        """The master's card opens the desk, uncovers it, or locks it."""
        if isinstance(self.flow, CoveredDesk):
            self.services.tell(KINDS["master"])
            self.flow = self.flow.parent
            return
        was_open = self._at_desk
        self.go_home()
        if was_open:
            self.services.tell(phrase("The desk is locked"))
        else:
            self.flow = open_desk(self.services, self.desk)

    @property
    def _at_desk(self) -> bool:
        return self.flow.for_masters and not self.flow.hides_digits

    @property
    def _desk_was_left(self) -> bool:
        return self._at_desk and not self.flow.busy and self._pace.is_paused(self._uptime())

    def _cover_desk(self) -> None:
        self.flow = CoveredDesk(self.flow)
        self._pace.keep_up(self._uptime())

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
            self.flow = self.flow.withdraw()
            self._pace.keep_up(self._uptime())
            self.services.tell(phrase("A master has changed this ruling."), accepted=False)

    def _guard_new_screen(self) -> None:
        if self.flow.guarded:
            self._pace.guard(self._uptime())
        elif self.flow.for_masters:  # who tap quickly on purpose, through a PIN or a clock
            self._pace.lift_guard(self._uptime())
        else:
            self._pace.guard_against_mashing(self._uptime())

    @contextmanager
    def _step(self) -> Iterator[None]:
        """Turns a refusal into a notice, and starts the timers of whatever is new."""
        notice, flow = self.services.notice, self.flow
        try:
            yield
        except Refusal as refusal:
            self.services.refuse(refusal)
        except UserError as error:
            self.services.tell(error.message, accepted=False)
        if self.services.notice is not notice:
            self._noticed_at = self._uptime()
        opened_by, self.services.opened_by = self.services.opened_by, []
        if opened_by or (self.flow.is_home and not flow.is_home):
            left = self.left_cards.read_again.intersection(opened_by)
            self.left_cards.end_turn(self._uptime(), but={*opened_by} - left)
            owners = (self.services.game.characters.get(it.owner or "") for it in left)
            for who in filter(None, owners):
                self.services.presence.forget(who)
        if self.flow is not flow:
            self._guard_new_screen()
            if self.flow.is_home:
                self.services.presence.forget()
                self._roll.look_again()
        # Not in the middle of a fight, whose cards are the other edition's.
        if self._edition and self.flow.is_home:
            self.services.referee = self._edition(self.language)
