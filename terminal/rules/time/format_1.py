"""The date of a format-1 event, allowing for the clock settings that came after it.

Format 1 has no boots, so a setting applies to the earlier events that bear its terminal's name.
"""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from terminal.rules.events import FORMAT_1_BOOT, ClockSetting, Event


class _Step(NamedTuple):
    serial: int
    was: datetime
    became: datetime
    booted: datetime | None


class Format1Dates:
    def __init__(self, settings: Iterable[ClockSetting]) -> None:
        self._steps: defaultdict[str, list[_Step]] = defaultdict(list)
        for it in sorted(settings, key=lambda setting: (setting.serial, setting.id)):
            if it.was and it.boot.startswith(FORMAT_1_BOOT):
                self._steps[it.terminal].append(_Step(it.serial, it.was, it.at, it.booted))

    def date_of(self, event: Event) -> datetime:
        steps = self._steps.get(event.terminal)
        if not steps or steps[-1].serial <= event.serial:
            return event.at
        later = [step for step in steps if step.serial > event.serial]
        earlier = steps[: -len(later)]
        if not (earlier[-1].became if earlier else datetime.min) <= event.at <= later[0].was:
            return event.at  # dated with --at, or by another terminal of the same name
        date, moves = event.at, [step.became - step.was for step in later]
        if later[0].booted and event.at >= later[0].booted:
            date += moves.pop(0)  # the clock had been wrong since the boot
        # In format 1, setting a confirmed clock forward meant that the time had passed.
        return date + min(sum(moves, timedelta()), timedelta())
