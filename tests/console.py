"""A program on a pseudo-terminal, as a real screen would see it."""

import os
import pty
import select
import subprocess
import termios
import time
from contextlib import contextmanager
from pathlib import Path


class Console:
    def __init__(self, process, screen):
        self.process, self._screen = process, screen
        self.shown = bytearray()

    def send(self, keys):
        os.write(self._screen, keys.encode())

    def wait_for(self, text, seconds=60, since=None):
        """The moment at which the text is next written to the screen."""
        start = len(self.shown) if since is None else since
        deadline = time.monotonic() + seconds
        while self.shown.find(text.encode(), start) < 0:
            if not self._read(max(0, deadline - time.monotonic())) or time.monotonic() > deadline:
                raise TimeoutError(text)
        return time.monotonic()

    def watch(self, seconds):
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0 and self._read(left):
            pass

    def _read(self, seconds):
        """False if nothing came in that time, or the program has ended."""
        try:
            ready = select.select([self._screen], [], [], seconds)[0]
            self.shown += os.read(self._screen, 65536) if ready else b""
        except OSError:
            return False
        return bool(ready)

    def close(self):
        """As when the window is closed. No signal is sent: this is not the controlling terminal."""
        with open(os.devnull) as nothing:  # noqa: PTH123
            os.dup2(nothing.fileno(), self._screen)

    def local_modes(self):
        return termios.tcgetattr(self._screen)[3]

    def cpu_seconds(self):
        return time.clock_gettime(~self.process.pid << 3 | 2)  # Linux's clock_getcpuclockid

    def megabytes(self, measure="VmRSS"):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition(f"{measure}:")[2].split()[0]) * 1024 / 1e6


@contextmanager
def console(words, size=(120, 34)):
    screen, side = pty.openpty()
    termios.tcsetwinsize(side, size[::-1])
    environment = os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
    with subprocess.Popen(words, stdin=side, stdout=side, stderr=side, env=environment) as process:
        os.close(side)
        try:
            yield Console(process, screen)
        finally:
            process.kill()
            os.close(screen)


def seconds_until(words, text):
    start = time.monotonic()
    with console(words) as screen:
        return screen.wait_for(text) - start
