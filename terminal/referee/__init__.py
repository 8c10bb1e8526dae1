"""The one path from a request to a ruling and its event, for the kiosk and the commands."""

from terminal.referee.referee import Referee

__all__ = ["Referee"]
