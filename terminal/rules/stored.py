"""What every type that the journal keeps has in common."""

from datetime import datetime

from msgspec import Struct

from terminal.rules.zones import EARLIEST


class Stored(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """A new field needs a default, so that old journals still open.

    An unknown field is an error: a terminal that ignored it would rule differently from the one
    that wrote it. These objects form no cycles, so the garbage collector need not track them.
    """


class Stamped(Stored, frozen=True, kw_only=True, tag_field="kind"):
    """The journal fills these in when it writes the record."""

    id: str = ""
    at: datetime = EARLIEST  # as the writer's clock showed it, right or wrong
    serial: int = 0  # one more than the highest that the writer knew of
    terminal: str = ""
    boot: str = ""
    uptime: float = 0  # seconds into that boot
