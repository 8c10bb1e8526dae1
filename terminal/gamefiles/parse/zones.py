"""The `timezone` setting."""

from pathlib import Path

import tzdata

from terminal.gamefiles.parse import cells
from terminal.gamefiles.problems import Unreadable
from terminal.wording import joined, phrase
from terminal.wording.excerpt import excerpt


def zone_name(cell: cells.Cell) -> str | None:
    """The zone as IANA spells it. tzdata's list is the same on every system, and quick to read."""
    written = cells.name(cell)
    names = Path(tzdata.__file__).with_name("zones").read_text(encoding="ascii").split()
    zones = {name.lower(): name for name in names}
    wanted = written.lower().replace(" ", "_")
    if not wanted or wanted in zones:
        return zones.get(wanted)
    from terminal.gamefiles.spelling import nearest_spelling

    # Only cities are suggested: "Etc/GMT+3" looks like UTC+3, but means UTC-3.
    cities = {
        key.rpartition("/")[2]: it for key, it in zones.items() if "/" in key and "etc/" not in key
    }
    city = nearest_spelling(wanted.rpartition("/")[2], cities)
    cure = (
        phrase("Did you mean “{nearest}”?", nearest=cities[city])
        if city
        else phrase('Write a region and a city in English, such as "Europe/London".')
    )
    unknown = phrase("There is no time zone “{name}”.", name=excerpt(written))
    raise Unreadable(joined((unknown, cure), " "))
