"""An event with what a master needs to read it."""

from dataclasses import dataclass
from datetime import datetime

from terminal.rules.body.sheets import Tables
from terminal.rules.events import Event, Round


@dataclass(frozen=True)
class Entry:
    event: Event
    date: datetime  # on the timeline, which may differ from the date that it was written with
    in_force: bool
    round: Round | None  # the one that it is, or is part of
    undoes: Event | None = None  # for an undo: the event at the end of its chain
    replaced_by: Event | None = None  # the overrule that holds in its place
    restores: bool = False  # the undo takes back an earlier undo of that event
    tables_before: Tables | None = None  # for an edit that came into force
    undone_round: Round | None = None  # the one that `undoes` is, or is part of
