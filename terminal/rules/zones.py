"""Instants are kept in UTC. Local time exists only where it is typed or shown."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, timezone
from zoneinfo import ZoneInfo

EARLIEST, LATEST = datetime(2, 1, 1, tzinfo=UTC), datetime(9998, 1, 1, tzinfo=UTC)
"""Before and after every instant, with room for any zone's offset."""


@dataclass(frozen=True)
class Zone:
    name: str | None = None  # None: the system's

    def instant(self, typed: datetime) -> datetime:
        """A time in the hour that daylight saving repeats is the first, unless its `fold` is 1."""
        return typed.replace(tzinfo=typed.tzinfo or self._info).astimezone(UTC)

    def local(self, instant: datetime) -> datetime:
        """With a fixed offset, so that two times in a repeated hour still compare rightly."""
        shown = instant.astimezone(self._info)
        return shown.replace(tzinfo=timezone(shown.utcoffset() or timedelta()), fold=0)

    def written(self, instant: datetime) -> str:
        """As JSON gives it, and as --at takes it."""
        return self.local(instant).replace(tzinfo=None).isoformat(timespec="seconds")

    @property
    def _info(self) -> ZoneInfo | None:
        return ZoneInfo(self.name) if self.name else None


def after(instant: datetime, span: timedelta) -> datetime:
    return instant + min(span, LATEST - instant)
