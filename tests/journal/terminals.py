"""Terminals for the journal's tests, and the accidents that befall them."""

import contextlib
import errno
import os
import resource
import signal
import time
import traceback
from datetime import UTC, datetime

from terminal.journal import Journal
from terminal.rules.events import Revocation

KEY = b"this game's key"
EVENING = datetime(2027, 3, 6, 19, 0, tzinfo=UTC)


def open_journal(folder, key=KEY, **settings):
    return Journal(folder, key, folder.name, **settings)


def write(journal, count=1):
    return [journal.append(Revocation(f"card#{n}")) for n in range(count)]


def in_order(journal):
    return sorted(journal.events, key=lambda event: (event.serial, event.id))


def ids(journal):
    return {event.id for event in journal.events}


def event_files(folder):
    return sorted(folder.glob("journal/events-*.json"))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def edit(content):
    """Change one letter of an encrypted file."""
    return content[:-100] + (b"B" if content[-100:-99] == b"A" else b"A") + content[-99:]


def fork(work):
    """Run `work` in a child process, and return its id."""
    if child := os.fork():
        return child
    try:
        work()
        os._exit(0)
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(1)


def killed_during(work, seconds):
    """Kill `work(say)` so long after its first word. Returns all the words that it got out."""
    reading, writing = os.pipe()
    child = fork(lambda: work(lambda word: os.write(writing, f"{word}\n".encode())))
    os.close(writing)
    with os.fdopen(reading) as pipe:
        said = pipe.readline()
        time.sleep(seconds)
        os.kill(child, signal.SIGKILL)
        said += pipe.read()
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) in (0, -signal.SIGKILL)
    return said.split()


@contextlib.contextmanager
def room_for(size):
    """The kernel cuts every write short at `size` bytes, as it does on a full disk."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


class FailingDisk:
    """Fails the `step`th call that opens, syncs or renames, and all later ones if `for_good`."""

    def __init__(self, monkeypatch, step, for_good=False):
        self.step, self.for_good = step, for_good
        self.calls, self.failed = [], False
        for name in ("open", "mkdir", "fsync", "replace", "rename"):
            monkeypatch.setattr(os, name, self._failing(name, getattr(os, name)))

    def _failing(self, name, real):
        def call(*args, **settings):
            self.calls.append(name)
            if len(self.calls) == self.step or (self.failed and self.for_good):
                self.failed = True
                raise OSError(errno.EIO, "injected")
            return real(*args, **settings)

        return call
