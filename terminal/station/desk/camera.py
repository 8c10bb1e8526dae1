"""Setting up the camera: a large viewfinder, advice on the test card, and clips."""

import math
from collections import deque
from collections.abc import Callable, Sequence

from terminal.scanner import CLIP_SECONDS, GAUGES, Checkup
from terminal.setup_codes import SIZES
from terminal.station.desk.services import DeskServices, Maintenance
from terminal.station.flow import Flow, Option, Scan, Services
from terminal.station.pages import Menu, Page, ShowText, Working
from terminal.station.views import CameraView, Line, Mood, View
from terminal.wording import Words, joined, phrase

TITLE = phrase("Set up the camera")
_STEADY = 5  # ticks over which the commonest finding is shown, so that it does not flicker
_MARKS: dict[bool | None, tuple[str, Mood]] = {
    True: ("√", "good"),
    False: ("×", "bad"),
    None: ("·", "quiet"),
}
_WARNING = phrase(
    "A clip holds working codes: whoever has it can copy every card in it. "
    "Keep the master's card out of view."
)


class SetUpCamera(Flow):
    """Not a page of the desk: it stays up for minutes with no input, so it must grant nothing."""

    seconds = 600

    def __init__(
        self, services: Services, maintenance: Maintenance, leave: Callable[[], Flow]
    ) -> None:
        super().__init__(services)
        self.scanner, self.clips, self._leave = maintenance.scanner(), maintenance.clips, leave
        self._recent: deque[Checkup | None] = deque([None], _STEADY)

    def view(self) -> CameraView:
        found = max(reversed(self._recent), key=self._recent.count)
        passed, read = (found.passed, found.read) if found else ({}, frozenset())
        gauges = tuple(_marked(name, passed.get(gauge)) for gauge, name in GAUGES.items())
        codes = tuple(
            _marked(phrase("Code {size} mm", size=size), size in read if read else None)
            for size in SIZES.values()
        )
        if found is None:
            return CameraView(
                phrase("No picture"), "bad", self.scanner.status.message, gauges, codes
            )
        if found.advice:
            return CameraView(phrase("Not ready"), "warning", found.advice, gauges, codes)
        fix = phrase("Fasten the camera, and mark the card's place.")
        return CameraView(phrase("Ready"), "good", fix, gauges, codes)

    def options(self) -> Sequence[Option]:
        return [Option(phrase("Finish"), self.back), Option(phrase("Save a clip…"), self._ask)]

    def scan(self, scan: Scan) -> Flow:
        """A real card can be tried: the status line names its kind, and nothing else happens."""
        return self

    def tick(self) -> Flow:
        self._recent.append(self.scanner.check_up())
        return self

    def back(self) -> Flow:
        return self._leave()

    def walk_away(self) -> Flow:
        return self._leave()

    def _ask(self) -> Flow:
        question = phrase("Record {n} seconds of what the camera sees?", n=CLIP_SECONDS)
        answers = [
            Option(phrase("Yes"), lambda: Recording(self)),
            Option(phrase("No"), lambda: self),
        ]
        return Menu(self, question, answers, [Line(_WARNING, "warning")]).with_no_default()


def set_up_alone(services: Services, desk: DeskServices) -> Flow:
    """For `doctor --setup`: leaving the screen closes the kiosk."""

    def leave() -> Flow:
        desk.leaving = "exit"
        return services.home(services)

    return SetUpCamera(services, desk.maintenance, leave)


class Recording(Page):
    shows_camera = True

    def __init__(self, set_up: SetUpCamera) -> None:
        super().__init__(set_up)
        self._set_up, self._clip = set_up, set_up.scanner.record()
        self._ends = self.services.uptime() + CLIP_SECONDS

    def view(self) -> View:
        left = max(0, math.ceil(self._ends - self.services.uptime()))
        words = phrase("Show what goes wrong. Seconds left: {n}", n=left)
        return CameraView(phrase("Recording"), "bad", words)

    def scan(self, scan: Scan) -> Flow:
        return self

    def tick(self) -> Flow:
        return self if self.services.uptime() < self._ends else Working(self._set_up, self._save)

    def back(self) -> Flow:
        self._clip.discard()
        return super().back()

    def walk_away(self) -> Flow:
        self._clip.discard()
        return super().walk_away()

    def _save(self) -> Flow:
        path = self._clip.save(self._set_up.clips)
        replay = phrase("To replay it: larp-terminal doctor --setup --camera FOLDER")
        lines = [Line(str(path)), Line(replay), Line(_WARNING, "warning")]
        return ShowText(self.parent, phrase("The clip is saved in this folder"), lines)


def _marked(name: Words, passed: bool | None) -> Line:
    mark, mood = _MARKS[passed]
    return Line(joined((mark, name), " "), mood)
