"""Pages that any flow can put over itself."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from math import inf

from terminal.rules.cards import Control, proves
from terminal.rules.events import Event
from terminal.rules.game import Character
from terminal.rules.refusal import Refusal
from terminal.station.flow import Flow, Option, Scan, Turn
from terminal.station.views import Line, PromptView, TextView, View
from terminal.wording import UserError, Words, phrase


class Page(Flow):
    """Whatever it does not deal with itself goes to the flow that waits under it."""

    shows_camera = False

    def __init__(self, parent: Flow) -> None:
        super().__init__(parent.services)
        self.parent = parent
        self.for_masters, self.takes_badges = parent.for_masters, parent.takes_badges

    def scan(self, scan: Scan) -> Flow:
        return self.parent.scan(scan)

    def turn(self, scan: Scan) -> Turn | None:
        return self.parent.turn(scan)

    def back(self) -> Flow:
        return self.parent

    def walk_away(self) -> Flow:
        return self.parent.walk_away()

    def give_way(self, scans: Sequence[Scan]) -> Flow:
        return self.parent.give_way(scans)

    def reports(self) -> Sequence[Event]:
        return self.parent.reports()

    def withdraw(self) -> Flow:
        return self.parent.withdraw()


class Menu(Page):
    """Things to pick from."""

    def __init__(
        self,
        parent: Flow,
        title: Words,
        options: Sequence[Option],
        lines: Sequence[Line] = (),
        on_scan: Callable[[Scan], Flow] | None = None,
        rules: Sequence[int] = (),
    ) -> None:
        super().__init__(parent)
        self.shows_camera = on_scan is not None
        self.takes_badges |= on_scan is not None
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

    def with_no_default(self) -> Flow:
        """For a question whose answer changes a ruling."""
        self.selected, self.guarded = None, True
        return self


class AskOwnCard(Page):
    """Rule 37: `then` happens only on this character's proof."""

    shows_camera = True

    def __init__(
        self, parent: Flow, who: Character, what: Words, then: Callable[[Scan], Flow]
    ) -> None:
        super().__init__(parent)
        self.seconds, self.takes_badges = parent.patience, False
        self._who, self._what, self._then = who, what, then

    def view(self) -> View:
        title = phrase("{name}: show your own card to confirm", name=self._who.name)
        how = Line(phrase("Your private card or one of your skill cards will do."), "quiet")
        return PromptView(title, (Line(self._what), how))

    def rules(self) -> Sequence[int]:
        return (37,)

    def scan(self, scan: Scan) -> Flow:
        if scan.card.owner != self._who.id or not proves(self.services.game, scan.card):
            raise Refusal("needs_own_card", name=self._who.name)
        return self._then(scan)

    def turn(self, scan: Scan) -> Turn | None:
        return super().turn(scan) or Turn(phrase("Go on with this, or start anew?"), self._what)


class ShowText(Page):
    """Text to page through."""

    seconds = 60

    def __init__(
        self, parent: Flow, title: Words, lines: Sequence[Line], *, secret: bool = True
    ) -> None:
        super().__init__(parent)
        self.shows_secrets = secret
        self._title, self._lines, self._page = title, tuple(lines), 0

    def view(self) -> View:
        return TextView(self._title, self._lines, self._page)

    def press(self, key: Control) -> Flow:
        if key in (Control.NEXT, Control.PREVIOUS):
            self._page += 1 if key == Control.NEXT else -1
        return self.back() if key in (Control.BACK, Control.CONFIRM) else self


class Working(Page):
    """Runs a job on another thread, so that the screen and the watchdog stay alive.

    While it is `busy`, only that thread may use the referee.
    """

    seconds = inf
    busy = True

    def __init__(self, parent: Flow, job: Callable[[], Flow]) -> None:
        super().__init__(parent)
        pool = ThreadPoolExecutor(1, "job")
        self._outcome = pool.submit(job)
        pool.shutdown(wait=False)

    def view(self) -> View:
        return PromptView(
            phrase("Working…"), (Line(phrase("Do not pull out the stick or the plug.")),)
        )

    def keys(self) -> Sequence[Control]:
        return ()

    def tick(self) -> Flow:
        if not self._outcome.done():
            return self
        try:
            return self._outcome.result()
        except UserError as error:
            return ShowText(self.parent, phrase("That did not work"), [Line(error.message, "bad")])
