"""The master's desk, behind the master's card and the PIN."""

from terminal.station.desk.pin import knock

__all__ = ["knock"]
