"""The whole live path without its threads: frames in, and cards out."""

from terminal.scanner.arrays import Frame
from terminal.scanner.sighting import Sighting
from terminal.scanner.tracking.frames import FrameReader
from terminal.scanner.tracking.places import Places
from terminal.scanner.tracking.presence import Presence
from terminal.setup_codes import SIZES


class Watch:
    def __init__(self, presence: Presence | None = None) -> None:
        self.presence = presence or Presence()
        self.sightings: list[Sighting] = []
        """Every code in the last frame, read or not."""
        self._reader, self._places = FrameReader(), Places()

    def see(self, frame: Frame, at: float) -> tuple[str, ...]:
        """The cards to report now. The test card's codes are never among them."""
        reader, presence = self._reader, self.presence
        self.sightings = reader.read(frame)
        cards = [it for it in self.sightings if it.text not in SIZES]
        emptied = self._places.emptied(presence.cards, cards, reader.view, reader.bare)
        return presence.see(cards, at, emptied)
