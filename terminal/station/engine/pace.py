"""The kiosk's own timers. Times are seconds of uptime."""

from terminal.rules.secrets.presence import SILENCE

GUARD = 0.7
MASHING = 0.35  # an Enter this soon after another was not meant for a new screen


class Pace:
    def __init__(self, now: float) -> None:
        self._input_at = self._attended_at = now
        self._guard_until = now
        self._entered_at = now - MASHING

    def attend(self, now: float) -> None:
        self._input_at = self._attended_at = now

    def keep_up(self, now: float) -> None:
        """A badge keeps the screen up, but may be a passer-by's: the pause goes on."""
        self._input_at = now

    def idle(self, now: float) -> float:
        return now - self._input_at

    def is_paused(self, now: float) -> bool:
        return now - self._attended_at >= SILENCE

    def guard(self, now: float) -> None:
        self._guard_until = now + GUARD

    def guard_against_mashing(self, now: float) -> None:
        self._guard_until = max(now, self._entered_at + MASHING)

    def lift_guard(self, now: float) -> None:
        self._guard_until = now

    def lets_enter_pass(self, now: float) -> bool:
        self._entered_at = now
        if now >= self._guard_until:
            return True
        self._guard_until = max(self._guard_until, now + MASHING)
        return False
