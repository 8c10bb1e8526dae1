"""Finding USB sticks, mounting them and letting them go."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from terminal.upkeep.sticks import usb
from terminal.upkeep.sticks.usb import Stick
from terminal.wording import Finding, UserError, cause_of, phrase

NO_STICK = phrase("No USB stick is found. Plug one in and try again.")


def find_sticks() -> list[Stick]:
    """The usable USB sticks. Raises UserError if there are none."""
    try:
        volumes = usb.ports.sticks()
    except UserError as error:
        message = phrase("Cannot look for USB sticks: {cause}.", cause=error.message)
        raise UserError("no_stick", message) from None
    if sticks := [it for it in volumes if it.format != "unreadable"]:
        return sticks
    if volumes:
        raise UserError("no_stick", phrase("This stick cannot be read. Use a FAT32 or exFAT one."))
    raise UserError("no_stick", NO_STICK)


def is_stick(folder: Path) -> bool:
    """Whether this is the top folder of a USB stick."""
    try:
        return any(it.folder and it.folder.resolve() == folder for it in usb.ports.sticks())
    except UserError:
        return False


@contextmanager
def mounted(
    stick: Stick, findings: list[Finding], in_use: Path | None = None, *, read_only: bool = False
) -> Iterator[Path]:
    """Mount the stick for the block. Then unmount it, even on error, and note that in `findings`.

    A stick that holds `in_use` stays mounted: a terminal may be running from it.
    """
    folder = _mount(stick, read_only)
    try:
        yield folder
    finally:
        if not (in_use and in_use.resolve().is_relative_to(folder)):
            findings.append(_release(stick))


def failure(error: UserError | OSError) -> Finding:
    if isinstance(error, UserError):
        return Finding("error", error.message)
    return Finding("error", phrase("Cannot read the stick: {cause}.", cause=cause_of(error)))


def _mount(stick: Stick, read_only: bool) -> Path:
    try:
        now = _as_it_is_now(stick)
        if now and not now.folder:
            usb.ports.mount(stick, read_only=read_only)
            now = _as_it_is_now(stick)
        if now and now.folder:
            return now.folder
        raise UserError("stick", phrase("it was pulled out"))
    except UserError as error:
        message = phrase(
            "Cannot open the stick “{name}”: {cause}.", name=stick.name, cause=error.message
        )
        raise UserError("stick", message) from None


def _release(stick: Stick) -> Finding:
    try:
        usb.ports.unmount(stick)
    except UserError as error:
        message = phrase(
            "The stick “{name}” is not released: {cause}.", name=stick.name, cause=error.message
        )
        return Finding("warning", message, phrase("Try again, or power off before pulling it out."))
    return Finding("ok", phrase("The stick “{name}” can be pulled out.", name=stick.name))


def _as_it_is_now(stick: Stick) -> Stick | None:
    return next((it for it in usb.ports.sticks() if it == stick), None)
