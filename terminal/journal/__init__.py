"""Events on disk, the clock, and merging with other terminals."""

from terminal.journal.clock import Clock, Disagreement
from terminal.journal.journal import Journal
from terminal.journal.machine import Computer
from terminal.journal.merging import SyncResult, UnfinishedSync, sync
from terminal.journal.peers import Peer

__all__ = [
    "Clock",
    "Computer",
    "Disagreement",
    "Journal",
    "Peer",
    "SyncResult",
    "UnfinishedSync",
    "sync",
]
