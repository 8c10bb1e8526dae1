"""Pages that any flow can put over itself: a menu, and text to read."""

from collections.abc import Callable, Sequence

from terminal.rules.cards import Control
from terminal.rules.events import Event
from terminal.station.flow import Flow, Option, Scan
from terminal.station.views import Line, PromptView, TextView, View
from terminal.wording import Words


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

    def reports(self) -> Sequence[Event]:
        return self.parent.reports()

    def withdraw(self) -> Flow:
        return self.parent.withdraw()
