"""The desk's work on the terminal itself: sticks, the doctor, other terminals, the power."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Literal

from terminal.station.desk import camera, runs
from terminal.station.desk.desk import Desk, note
from terminal.station.flow import Flow, Option
from terminal.station.pages import Menu, ShowText, Working
from terminal.station.pauses import CoveredDesk
from terminal.station.views import Line, Mood, PromptView, View
from terminal.wording import Finding, joined, phrase
from terminal.wording.clocks import clock_time, disagreement
from terminal.wording.events import describe_conflict, describe_doubt

_MARKS: dict[str, tuple[str, Mood]] = {
    "ok": ("√", "good"),
    "warning": ("!", "warning"),
    "error": ("×", "bad"),
}


def sync(desk: Desk) -> Option:
    title = phrase("Sync with a USB stick")

    def run() -> Flow:
        findings = desk.own.maintenance.sync()
        return ShowText(desk.afresh(), title, [*_lines(findings), *_venue(desk)])

    return Option(title, partial(Working, desk, run))


def menu(desk: Desk) -> Option:
    title = phrase("This terminal")
    return Option(joined((title, "…"), ""), lambda: Menu(desk, title, [*options(desk)]))


def options(desk: Desk) -> Iterator[Option]:
    referee, maintenance = desk.referee, desk.own.maintenance

    def load() -> Flow:
        loaded, findings = maintenance.load_game()
        if loaded:
            note(referee, "load_game")
        after = Leaving(desk, "reload") if loaded else desk
        title = phrase("Load a game from a USB stick")
        return ShowText(after, title, [*_lines(findings)], secret=False)

    def doctor() -> Flow:
        title = phrase("Doctor: check this terminal")
        return ShowText(desk, title, [*_lines(maintenance.doctor())], secret=False)

    def power_off() -> Flow:
        note(referee, "power_off")
        maintenance.power_off()
        return ShowText(desk, phrase("Switching off…"), [])

    def leave() -> Flow:
        note(referee, "exit")
        return Leaving(desk, "exit").tick()

    venue = phrase("Terminals and conflicts")
    yield Option(venue, lambda: ShowText(desk, venue, [*_venue(desk)]))
    yield desk.surely(phrase("Load a game from a USB stick"), partial(Working, desk, load))
    yield Option(phrase("Doctor: check this terminal"), partial(Working, desk, doctor))
    yield Option(
        camera.TITLE,
        lambda: camera.SetUpCamera(desk.services, maintenance, lambda: CoveredDesk(desk)),
    )
    yield desk.surely(phrase("Exit the kiosk"), leave)
    yield desk.surely(
        phrase("Power off"), partial(runs.offer_pause, desk, partial(Working, desk, power_off))
    )


class Leaving(Flow):
    """Closes the kiosk at the next input or tick."""

    for_masters = True

    def __init__(self, desk: Desk, why: Literal["exit", "reload"]) -> None:
        super().__init__(desk.services)
        self._desk, self._why = desk, why

    def view(self) -> View:
        return PromptView(phrase("Working…"))

    def tick(self) -> Flow:
        return self.home()

    def home(self) -> Flow:
        self._desk.own.leaving = self._why
        return super().home()


def _lines(findings: Sequence[Finding]) -> Iterator[Line]:
    for finding in findings:
        mark, mood = _MARKS[finding.level]
        yield Line(joined((mark, finding.message), " "), mood)
        if finding.fix:
            yield Line(joined(("→", finding.fix), " "))


def _venue(desk: Desk) -> Iterator[Line]:
    referee = desk.referee
    yield from (Line(warning, "bad") for warning in referee.warnings)
    yield from (Line(concern, "warning") for concern in referee.concerns())
    yield from (Line(disagreement(*it), "warning") for it in referee.clock.disagreements())
    for doubt in reversed(referee.log.doubts()):
        when = clock_time(referee.game, referee.log.entry(doubt.event).date)
        yield Line(joined((when, describe_doubt(referee.game, doubt)), " "), "warning")
    for conflict in referee.log.conflicts():
        yield Line(describe_conflict(referee.game, conflict), "bad")
    yield Line(phrase("This terminal is called {name}.", name=referee.terminal), "quiet")
    others = referee.other_terminals()
    for peer in others:
        minutes = max(0, int((referee.clock.now() - peer.last_heard).total_seconds() // 60))
        heard = phrase(
            "{name}: last heard from {h} h {m} min ago",
            name=peer.name,
            h=minutes // 60,
            m=minutes % 60,
        )
        if peer.fingerprint == desk.own.maintenance.fingerprint:
            yield Line(joined((heard, phrase("the same game files")), "; "))
        else:
            yield Line(joined((heard, phrase("its game files differ")), "; "), "warning")
    if not others:
        yield Line(phrase("No other terminal has been heard from."), "quiet")
