"""How many events each boot is known to have left, so that a lost one is missed for good."""

from collections import Counter
from collections.abc import Iterable, Mapping

from terminal.journal.records import Record
from terminal.rules.time.marks import Mark


class Tally:
    def __init__(self, saved: Mapping[str, int]) -> None:
        self._saved = Counter(saved)  # by this terminal, since its last mark
        self._marked: Counter[str] = Counter()
        self._held: Counter[str] = Counter()

    def add(self, records: Iterable[Record]) -> None:
        for record in records:
            if not isinstance(record, Mark):
                self._held[record.boot] += 1
            elif record.counts:
                self._marked |= Counter(record.counts)

    def unmarked(self) -> dict[str, int]:
        """The counts that no mark carries yet."""
        known = self._held | self._saved
        return {boot: count for boot, count in known.items() if count > self._marked[boot]}

    @property
    def lost(self) -> int:
        return ((self._saved | self._marked) - self._held).total()
