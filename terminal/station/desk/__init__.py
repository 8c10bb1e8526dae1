"""The master's desk, behind the master's card and the PIN."""

from terminal.station.desk.pin import open_desk

__all__ = ["open_desk"]
