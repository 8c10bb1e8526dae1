"""The Textual app: passes scans, keys and time to the station, and shows what comes back."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Literal

from textual import events
from textual.app import App, ComposeResult
from textual.containers import Horizontal, Vertical
from textual.message import Message
from textual.timer import Timer

from terminal.rules.cards import Control
from terminal.scanner import Scanner
from terminal.station.engine.keypad import GAP
from terminal.station.engine.station import Frame, Station
from terminal.station.engine.tray import tray_of
from terminal.station.views import CameraView, HomeView, Line, Notice, SignView
from terminal.ui import screens
from terminal.ui.bars import Heading, Status, StatusBar, TimeLeft, TopBar
from terminal.ui.buttons import KeyBar, Options
from terminal.ui.canvas import Canvas
from terminal.ui.panel import Touched
from terminal.ui.stage import Stage
from terminal.ui.theme import CONSOLE, NIGHT
from terminal.ui.tray import Tray, TrayList, TrayStrip
from terminal.ui.viewfinder import Viewfinder
from terminal.upkeep.sticks.auto_sync import AutoSync
from terminal.wording import phrase, say

TICK = 0.2  # seconds
PAGE = 8  # options
RAIL_ALWAYS = 110  # columns
RAIL_LISTS = 76
RAIL = 26  # columns, on the screens that are short of rows
BARS = 4  # rows
HANG_UP = 1  # SIGHUP, for which Windows has no name

KEYS = {
    "enter": Control.CONFIRM,
    "ctrl+j": Control.CONFIRM,  # a line feed
    "escape": Control.BACK,
    "down": Control.NEXT,
    "up": Control.PREVIOUS,
    "backspace": Control.UNDO,
    "tab": Control.SIDE,
    "f1": Control.EXPLAIN,
    "f2": Control.LANGUAGE,
    "f5": Control.AGAIN,
}
LEAPS = {"pagedown": PAGE, "pageup": -PAGE, "end": 10**6, "home": -(10**6)}


@dataclass(frozen=True)
class Machine:
    """What the kiosk asks of the machine that it runs on."""

    sound: Callable[[bool], None]  # accepted or refused
    beat: Callable[[], None]
    log: Callable[[Exception], None]
    sticks: AutoSync | None = None
    opened: Callable[[], None] = lambda: None  # the first screen is up


class Presented(Message):
    def __init__(self, texts: tuple[str, ...]) -> None:
        super().__init__()
        self.texts = texts


class Kiosk(App[Literal["exit", "reload"]], inherit_bindings=False):
    CSS_PATH = "kiosk.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    AUTO_FOCUS = None
    HORIZONTAL_BREAKPOINTS = [  # noqa: RUF012 (Textual declares it so)
        (0, "-narrow"),
        (RAIL_LISTS, "-medium"),
        (RAIL_ALWAYS, "-wide"),
        (170, "-vast"),
    ]

    def __init__(
        self,
        station: Station,
        scanner: Callable[[Callable[[tuple[str, ...]], None]], Scanner],
        machine: Machine,
        *,
        locked: bool = False,
        tray: bool = False,
    ) -> None:
        """The demo offers its tray whenever it has no camera; `tray` offers it in any game."""
        super().__init__()
        self.station, self.machine = station, machine
        self.scanner = scanner(self._on_cards)
        station.left_cards.in_view = self.scanner.in_view
        self._locked, self._tray_asked = locked, tray
        self._palette = palette = CONSOLE if self.console.color_system == "standard" else NIGHT
        self.register_theme(palette.theme())
        self.theme = "field"
        self._top, self._stage = TopBar(palette), Stage(palette)
        self._status, self._keys = StatusBar(palette), KeyBar()
        self._options, self._time_left = Options(), TimeLeft()
        self._viewfinder = Viewfinder(shades=palette is CONSOLE)
        self._strip, self._list = TrayStrip(palette), TrayList(palette)
        self._rail = Vertical(self._viewfinder, self._list, id="rail")
        self._floor = Horizontal(self._stage, self._rail, id="floor")
        self._silence: Timer | None = None
        self._tray: Tray | None = None
        self._tray_deck: object = None
        self.stop_signal: int | None = None  # set by a signal handler
        self._sounded: Notice | None = None
        self._scanner_failure: Exception | None = None

    def compose(self) -> ComposeResult:
        yield Horizontal(self._top, self._time_left, id="top")
        yield self._floor
        yield self._options
        yield self._status
        yield self._strip
        yield self._keys

    def on_mount(self) -> None:
        self._show()
        self.call_after_refresh(self._begin)

    def on_unmount(self) -> None:
        self.scanner.stop()
        if self.machine.sticks:
            self.machine.sticks.stop()

    def on_resize(self) -> None:
        self.call_after_refresh(self._show)

    def on_presented(self, message: Presented) -> None:
        with self._acting():
            self.station.scan(message.texts)
        self._stage.paint_ahead()

    async def on_event(self, event: events.Event) -> None:
        """Keys are taken here, in order with the ticks, and never reach Textual's own bindings."""
        if isinstance(event, events.Key):
            self._take_key(event)
        else:
            await super().on_event(event)

    def on_paste(self, event: events.Paste) -> None:
        with self._acting():
            self.station.paste(event.text)

    def on_mouse_scroll_down(self) -> None:
        with self._acting():
            self.station.leap(1)

    def on_mouse_scroll_up(self) -> None:
        with self._acting():
            self.station.leap(-1)

    def on_touched(self, touch: Touched) -> None:
        with self._acting():
            if touch.what == "key":
                self.station.press(Control(str(touch.which)))
            elif touch.what == "option":
                self.station.choose(int(touch.which))
            elif touch.what == "leap":
                self.station.leap(int(touch.which))
            else:
                self._use_tray(touch.what, int(touch.which))

    def check_terminal(self) -> None:
        """A closed window sends its signal only to some of the programs in it."""
        if not (self.stop_signal or self.is_headless or os.isatty(0)):
            self.stop_signal = HANG_UP

    def _take_key(self, event: events.Key) -> None:
        station, waited = self.station, Message().time - event.time
        quits = event.key == "ctrl+q" and not station.flow.busy
        if quits and not self._locked:
            self._leave()
            return
        with self._acting():
            if quits:
                station.refuse_to_quit()
            elif event.key in KEYS:
                station.press(KEYS[event.key], waited)
            elif event.key in LEAPS:
                station.leap(LEAPS[event.key])
            elif not self._tray_key(event.key) and event.is_printable and event.character:
                station.type(event.character, waited)
                # What a character means is known only from the silence after it.
                if self._silence:
                    self._silence.stop()
                self._silence = self.set_timer(GAP + 0.01, self._tick)

    def _leave(self) -> None:
        with self._acting():
            self.station.go_home()
        self.exit("exit")

    def _begin(self) -> None:
        self.machine.opened()
        self.scanner.start()
        if self.machine.sticks:
            self.machine.sticks.start()
        self.set_interval(TICK, self._tick)

    def _on_cards(self, texts: tuple[str, ...]) -> None:
        self.post_message(Presented(texts))  # safe from the scanner's thread

    def _tick(self) -> None:
        self.machine.beat()
        self.check_terminal()
        if self.stop_signal and not self.station.flow.busy:
            self._leave()
            return
        with self._acting():
            self.station.tick()
            if self._viewfinder.display and self._rail.display:
                fine = self._floor.has_class("-camera")
                self._viewfinder.show(self.scanner.preview(*self._viewfinder.pixel_size, fine=fine))
        if (failure := self.scanner.failure) and repr(failure) != repr(self._scanner_failure):
            self._scanner_failure = failure
            self.machine.log(failure)

    def _tray_key(self, key: str) -> bool:
        if not self._tray or self.station.keypad.in_use:
            return False
        uses = {
            "space": ("tray", self._tray.at),
            "left": ("tray_move", -1),
            "right": ("tray_move", 1),
            "f3": ("tray_group", 0),
            "f9": ("afresh", 0),
        }
        if key in uses:
            self._use_tray(*uses[key])
        return key in uses

    def _use_tray(self, what: str, which: int) -> None:
        if not self._tray:
            return
        self._list.follows_the_mark = what != "tray_list"
        if what in ("tray", "tray_list"):
            self.scanner.show(self._tray.items[which].text)
            self._tray = replace(self._tray, at=which).moved(1)
        elif what == "tray_move":
            self._tray = self._tray.moved(which)
        elif what == "tray_group":
            self._tray = self._tray.next_group()
        else:
            self.station.start_afresh()
            self._tray = replace(self._tray, at=0)

    @contextmanager
    def _acting(self) -> Iterator[None]:
        """Run the block, then redraw. On an error, log it and play on: a kiosk is unattended."""
        try:
            yield
            self._show()
        except Exception as error:
            self.machine.log(error)
            self.station.recover()
            self._show()
        if self.station.desk.leaving:
            self.exit(self.station.desk.leaving)

    def _handle_exception(self, error: Exception) -> None:
        """Log the error and exit. Textual's own report would print variables, even the key."""
        self.machine.log(error)
        self._exception = self._exception or error
        self.exit("reload", return_code=1)

    def _show(self) -> None:
        station, language = self.station, self.station.language
        frame, referee, camera = station.frame(), station.services.referee, self.scanner.status
        heading = Heading(
            referee.game.title or "larp-terminal",
            referee.terminal,
            camera.state,
            f"{frame.time:%H:%M}",
            frame.time_confirmed,
            frame.for_masters,
            frame.is_rehearsal,
        )
        self._top.show(heading, language)
        self._show_rail(frame, camera.state)
        if isinstance(frame.view, HomeView):
            frame = replace(frame, view=self._welcome(frame.view, camera.state))
        self._stage.show(frame.view, language)
        self._floor.set_class(frame.for_masters, "-desk")
        self._time_left.show(station.time_left)

        trouble = camera.message if camera.state == "lost" and frame.shows_camera else None
        stick = self.machine.sticks.status if self.machine.sticks else None
        # A player needs the hint now, but a lost camera is in the top bar too.
        advice = self.scanner.hint or (None if stick else trouble)
        status = Status(station.typed, station.notice, station.flashing, advice, stick)
        canvas = Canvas(self.size.width or 80, 1, language, self._palette)
        self._status.styles.height = min(3, self._status.rows_needed(status, canvas))
        self._status.show(status, language)
        self._keys.show(frame, canvas)
        room = (self.size.height or 24) - BARS - self._strip.display
        beside = canvas.sized(canvas.width - 2 - RAIL * self._rail.display, room)
        room -= screens.least_rows(frame.view, beside)
        self._options.show(frame, canvas.sized(canvas.width, room))
        if station.notice and station.notice is not self._sounded:
            self._sounded = station.notice
            self.machine.sound(station.notice.accepted)

    def _welcome(self, view: HomeView, camera: str) -> HomeView:
        """Add hints on the camera, the tray and quitting, which the station knows nothing about."""
        call, lines = view.call, list(view.lines)
        if self._tray:
            call = phrase("Space shows a card from the tray")
            if self.station.is_demo and not self._tray.at and not view.paused:
                lines.append(Line(phrase("Try the book's fight: Space four times, ↓, Enter.")))
        elif camera in ("off", "lost", "ended"):
            call = phrase("Type the digits under the code, then Enter")
        if not self._locked:
            lines.append(Line(phrase("Ctrl+Q quits"), "quiet"))
        return replace(view, call=call, lines=tuple(lines))

    def _show_rail(self, frame: Frame, camera: str) -> None:
        station, width = self.station, self.size.width
        deck = station.services.referee.deck
        setting_up = isinstance(frame.view, CameraView)
        self._floor.set_class(setting_up, "-camera")
        if setting_up or not (self._tray_asked or (station.is_demo and camera in ("off", "lost"))):
            self._tray = self._tray_deck = None
        elif deck is not self._tray_deck:
            at = self._tray.at if self._tray else 0
            self._tray, self._tray_deck = Tray(tray_of(deck), at, station.is_demo), deck
        if self._tray:
            self._strip.show(self._tray, station.language)
            self._list.show(self._tray, station.language)
        self._strip.display = bool(self._tray)
        self._list.display = bool(self._tray) and width >= RAIL_LISTS
        self._viewfinder.display = camera != "off" or (self._list.display and width >= RAIL_ALWAYS)
        crowded = isinstance(frame.view, SignView) and width < RAIL_LISTS
        room = (frame.shows_camera and not crowded) or width >= RAIL_ALWAYS
        self._rail.display = room and (self._viewfinder.display or self._list.display)
        for widget, title in (
            (self._viewfinder, phrase("camera")),
            (self._list, phrase("pick a card")),
        ):
            if widget.border_title != (words := say(title, station.language)):
                widget.border_title = words
