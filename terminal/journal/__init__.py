"""Events on disk, the clock, and merging with other terminals."""

from terminal.journal.clock import Clock
from terminal.journal.journal import Journal
from terminal.journal.merging import SyncResult, UnfinishedSync, sync
from terminal.journal.peers import Peer

__all__ = ["Clock", "Journal", "Peer", "SyncResult", "UnfinishedSync", "sync"]
