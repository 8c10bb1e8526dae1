"""Unexpected errors, kept for whoever mends the terminal. The log is safe to send to anyone."""

import base64
import re
import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from terminal.disk import write_whole
from terminal.wording import plain

NAME = "crash.log"
LIMIT = 256_000  # bytes; beyond this the oldest entries are dropped
_ENTRY_LIMIT = 16_000  # characters
_CODE = re.compile(r"\b\d{4}(?:[ -]?\d{4}){3}\b")


def log_crash(data_folder: Path, error: BaseException, key: bytes) -> None:
    with suppress(Exception):  # if logging fails, there is nowhere to report that
        # Unlike Textual's report, this one holds no local variables.
        text = _without_secrets("".join(traceback.format_exception(error)), key)
        if len(text) > _ENTRY_LIMIT:
            text = f"{text[: _ENTRY_LIMIT // 2]}\n…\n{text[-_ENTRY_LIMIT // 2 :]}"
        lines = [f"=== {datetime.now():%Y-%m-%d %H:%M:%S}", *map(plain, text.split("\n")), ""]
        path = data_folder / NAME
        log = (path.read_bytes() if path.exists() else b"") + "\n".join(lines).encode()
        if len(log) > LIMIT:
            log = log[log.index(b"\n=== ", -LIMIT) + 1 :]
        data_folder.mkdir(parents=True, exist_ok=True)
        write_whole(path, log)


def _without_secrets(text: str, key: bytes) -> str:
    """Mask the key and all card codes, such as the master's: an error's message may quote them."""
    forms = (key.hex(), repr(key)[2:-1], base64.b64encode(key).decode(), key.decode("latin-1"))
    for form in filter(None, forms):
        text = re.sub(re.escape(form), "[key]", text, flags=re.IGNORECASE)
    return _CODE.sub("[code]", text)
