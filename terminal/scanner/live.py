"""The kiosk's scanner: one thread captures, one decodes, and they share only the newest frame."""

from __future__ import annotations

import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, Literal

from terminal.scanner import native
from terminal.scanner.setup.checkup import Checkup
from terminal.scanner.setup.clips import Clip
from terminal.scanner.sighting import Sighting
from terminal.scanner.sources.source import SILENCE, Source
from terminal.scanner.tracking.presence import Presence
from terminal.wording import UserError, Words, phrase

if TYPE_CHECKING:
    from terminal.scanner.arrays import Frame
    from terminal.scanner.tracking.watch import Watch

State = Literal["starting", "live", "lost", "off", "ended"]

PREVIEW = (28, 20)
"""The viewfinder's real resolution: fewer rows than the smallest code, so none is readable."""
_IDLE = 1.0  # seconds without a frame after which the viewfinder and the hint go blank


@dataclass(frozen=True)
class CameraStatus:
    state: State
    message: Words
    fps: float = 0.0


class Scanner:
    """Calls `on_cards`, from its own thread, with the texts that were newly presented together."""

    def __init__(
        self,
        source: str | Source,
        on_cards: Callable[[tuple[str, ...]], None],
        *,
        retry: float = 1.0,
        silence: float = SILENCE,
    ) -> None:
        self.failure: Exception | None = None
        """The last unexpected error in decoding or in `on_cards`. Scanning goes on."""
        self._source, self._on_cards = source, on_cards
        self._retry, self._silence = retry, silence
        self._status = CameraStatus("starting", phrase("Starting the camera…"))
        if source in ("demo", "none"):
            self._status = CameraStatus("off", phrase("The camera is off."))
        self._presence = Presence()
        self._stop = threading.Event()
        self._changed = threading.Condition()
        self._newest: Callable[[], None] | None = None  # decodes the newest frame
        self._errands: deque[Callable[[], None]] = deque()  # other jobs: tray cards, a source's end
        self._picture: Frame | None = None
        self._searched: tuple[Frame, Sequence[Sighting]] | None = None  # the last frame decoded
        self._clip: Clip | None = None
        self._picture_at = self._heard_at = time.monotonic()
        self._decoded_at: deque[float] = deque(maxlen=20)
        self._threads: list[threading.Thread] = []

    def start(self) -> None:
        self._heard_at = time.monotonic()
        jobs = [self._decode] if self._status.state == "off" else [self._decode, self._capture]
        self._threads = [threading.Thread(target=job, name="scanner", daemon=True) for job in jobs]
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        self._stop.set()
        with self._changed:
            self._changed.notify_all()
        for thread in self._threads:
            if thread is not threading.current_thread():
                thread.join(2)  # a stuck driver must not keep the kiosk from closing

    @property
    def status(self) -> CameraStatus:
        status, quiet = self._status, time.monotonic() - self._heard_at
        patience = {"starting": 5 * self._silence, "live": self._silence}.get(status.state)
        if patience and quiet > patience:
            return CameraStatus("lost", phrase("The camera has gone silent. Check its cable."))
        times = self._decoded_at.copy()
        if status.state == "live" and len(times) > 1 and times[-1] > times[0]:
            return CameraStatus("live", status.message, (len(times) - 1) / (times[-1] - times[0]))
        return status

    @property
    def hint(self) -> Words | None:
        """What would help a code that is seen but will not read."""
        return self._presence.hint if time.monotonic() - self._heard_at < _IDLE else None

    def in_view(self) -> frozenset[str]:
        """The texts that were reported and are still seen. A silent camera sees none."""
        return self._presence.in_view if time.monotonic() - self._heard_at < _IDLE else frozenset()

    def preview(self, width: int, height: int, *, fine: bool = False) -> bytes | None:
        """The picture's greys. A `fine` one may show a card well enough to copy it."""
        picture = self._picture
        if picture is None or min(width, height) < 1 or time.monotonic() - self._picture_at > _IDLE:
            return None
        import cv2  # cheap here: making the picture has already loaded it

        if not fine:
            step = max(1, min(picture.shape) // 80)
            picture = cv2.resize(picture[::step, ::step], PREVIEW, interpolation=cv2.INTER_AREA)
        picture = cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA)
        # A picture exposed for the paper is too dull to aim by.
        return cv2.convertScaleAbs(picture, alpha=255 / max(100, int(picture.max()))).tobytes()

    def check_up(self) -> Checkup | None:
        """How well the camera sees the test card. None if it gives no picture."""
        if self._searched is None or self.status.state != "live":
            return None
        from terminal.scanner.setup.gauges import check_up

        return check_up(*self._searched)

    def record(self) -> Clip:
        """Start a clip of the frames that follow."""
        self._clip = Clip()
        return self._clip

    def show(self, text: str) -> None:
        """Decode this text's code as if the camera saw it. The demo's tray uses this."""
        self._ask(partial(self._read_shown, text))

    def _ask(self, errand: Callable[[], None]) -> None:
        with self._changed:
            self._errands.append(errand)
            self._changed.notify_all()

    def _capture(self) -> None:
        while not self._stop.is_set():
            try:
                if self._play(self._open()):
                    self._ask(self._end)
                    return
                message: Words = phrase("The camera has gone silent. Check its cable.")
            except UserError as trouble:
                message = trouble.message
            except Exception as error:
                message = phrase("The camera failed: {error}", error=str(error).strip()[:200])
            self._status = CameraStatus("lost", message)
            self._decoded_at.clear()
            self._ask(self._flush)
            self._stop.wait(self._retry)

    def _open(self) -> Source:
        self._load()  # a recording must not start before it can be decoded
        from terminal.scanner.sources.cameras import source_named

        source = self._source
        return source_named(source, self._seen) if isinstance(source, str) else source

    def _seen(self) -> Sequence[Sighting]:
        return self._searched[1] if self._searched else ()

    def _play(self, source: Source) -> bool:
        """True once a recording has been played to its end."""
        with closing(source.frames(self._stop)) as frames:
            for frame, at in frames:
                if self._clip:
                    self._clip.add(frame)
                self._picture = frame
                self._picture_at = self._heard_at = time.monotonic()
                self._status = CameraStatus("live", source.name)
                with self._changed:
                    self._newest = partial(self._read, frame, at)
                    self._changed.notify_all()
                    while source.recorded and self._newest and not self._stop.is_set():
                        self._changed.wait()
                if self._stop.is_set():
                    break
        return source.recorded

    def _decode(self) -> None:
        if self._source == "demo":
            self._errands.appendleft(self._load)  # so that the first card chosen is as quick as any
        while job := self._next_job():
            try:
                job()
            except Exception as error:
                self.failure = error

    def _next_job(self) -> Callable[[], None] | None:
        with self._changed:
            busy = self._changed.wait_for(
                lambda: self._newest or self._errands or self._stop.is_set(), _IDLE
            )
            if self._stop.is_set():
                return None
            if self._errands:
                return self._errands.popleft()
            job, self._newest = self._newest, None
            self._changed.notify_all()
            return job if busy else self._flush

    def _load(self) -> None:
        native.prepare()
        import terminal.scanner.tracking.watch  # noqa: F401

    @cached_property
    def _watch(self) -> Watch:
        from terminal.scanner.tracking.watch import Watch

        return Watch(self._presence)

    def _read(self, frame: Frame, at: float) -> None:
        self._decoded_at.append(time.monotonic())
        cards = self._watch.see(frame, at)
        self._searched = frame, self._watch.sightings
        self._report(cards)

    def _read_shown(self, text: str) -> None:
        self._load()
        from terminal.scanner.decode.pipeline import Pipeline, texts_of
        from terminal.scanner.sources.pictures import frame_of

        frame = frame_of(text)
        self._picture, self._picture_at = frame, time.monotonic()
        self._report(tuple(texts_of(Pipeline().read(frame))))

    def _flush(self) -> None:
        self._report(self._presence.flush())

    def _end(self) -> None:
        try:
            self._flush()
        finally:  # set last, so that every card is reported before the status says "ended"
            self._status = CameraStatus("ended", phrase("The recording is over."))

    def _report(self, cards: tuple[str, ...]) -> None:
        if cards:
            self._on_cards(cards)
