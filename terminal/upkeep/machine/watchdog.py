"""The kiosk's sign of life. The appliance restarts it when the beats stop."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path


class Watchdog:
    """A beat touches a file that `deploy/kiosk/session` watches.

    systemd's own WatchdogSec cannot be relied on here: PAM moves the kiosk out of its unit's
    control group, and systemd then no longer knows whose beat it hears.
    """

    def __init__(self, environment: Mapping[str, str] = os.environ) -> None:
        self._file = environment.get("LARP_HEARTBEAT")

    def beat(self) -> None:
        if self._file:
            with suppress(OSError):
                Path(self._file).touch()
