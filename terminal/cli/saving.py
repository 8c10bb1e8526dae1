"""Saving a master's page or table, which shows every secret."""

from pathlib import Path

from terminal.cli.session import Session
from terminal.disk import OWNER_ONLY, write_whole
from terminal.gamefiles import would_read
from terminal.wording import UserError, cause_of, phrase


def save_for_master(session: Session, out: Path, content: bytes) -> None:
    if would_read(session.folder.path, out):
        message = phrase("The game would read {path} as a table. Choose another name.", path=out)
        raise UserError("in_the_way", message)
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        write_whole(out, content, mode=OWNER_ONLY)
    except OSError as error:
        message = phrase("Cannot save {path}: {cause}.", path=out, cause=cause_of(error))
        raise UserError("disk", message) from error
