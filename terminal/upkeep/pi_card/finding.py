"""Finding a Pi's card in a laptop, and reading what its boot partition tells."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from terminal.upkeep.pi_card.on_pi import CLOSED_ORDER, FOLDER, GAME, ORDER, REPORT
from terminal.upkeep.pi_card.words import reported
from terminal.upkeep.sticks import usb
from terminal.wording import Finding, UserError, Words, joined, phrase

VENDOR_DATA = "vendor-data"
BOOT_LABEL = "bootfs"


@dataclass(frozen=True)
class PiCard:
    """The boot partition of Raspberry Pi OS, as it was when it was opened."""

    folder: Path
    name: str | None  # the terminal's, as it was last prepared
    turn: int | None
    report: Finding | None  # what has become of the last preparation
    obstacle: Words | None  # why it cannot be prepared, and what to do
    is_new: bool  # no Pi has started from it
    settings: frozenset[str]  # what Imager has set, by cloud-init's names


def find_cards() -> list[PiCard]:
    """Every Pi's card in this laptop. Raises UserError if there is none."""
    try:
        for volume in _boot_volumes():
            if not volume.folder:
                usb.ports.mount(volume, read_only=False)
        folders = [it.folder for it in _boot_volumes() if it.folder]
    except UserError as error:
        message = phrase("Cannot look for a Pi's card: {cause}.", cause=error.message)
        raise UserError("no_card", message) from None
    if cards := [open_card(it) for it in folders if _is_boot_partition(it)]:
        return cards
    message = phrase(
        "No Pi's card is found. Write Raspberry Pi OS Lite (64-bit) to it with Raspberry Pi "
        "Imager. Imager then ejects it, so take it out and put it in again. If Windows shows no "
        "drive “bootfs”, give that partition a letter in Disk Management. "
        "If you are asked to format the card, always refuse."
    )
    raise UserError("no_card", message)


def open_card(folder: Path) -> PiCard:
    """Raises UserError unless `folder` is the top of a Pi's boot partition."""
    if not _is_boot_partition(folder):
        message = phrase(
            "{path} is not the boot partition of a Pi's card, which is called “bootfs”.",
            path=folder,
        )
        raise UserError("not_a_card", message)
    ours, name, turn = folder / FOLDER, None, None
    with suppress(ValueError, KeyError, TypeError):
        order = json.loads(_text(ours / ORDER) or _text(ours / CLOSED_ORDER))
        name, turn = order["name"], order["turn"]
    # The first boot takes this word out, as it grows the system's partition.
    is_new = "resize" in _text(folder / "cmdline.txt").split()
    settings = frozenset(re.findall(r"^(\w+):", _text(folder / "user-data"), re.MULTILINE))
    return PiCard(folder, name, turn, _report(ours), _obstacle(folder, is_new), is_new, settings)


def _boot_volumes() -> list[usb.Stick]:
    return [it for it in usb.ports.volumes() if it.name.lower() == BOOT_LABEL]


def _is_boot_partition(folder: Path) -> bool:
    return _text(folder / "issue.txt").startswith("Raspberry Pi reference") and all(
        (folder / name).is_file() for name in ("cmdline.txt", "config.txt")
    )


def _report(ours: Path) -> Finding | None:
    if (ours / REPORT).exists():
        return reported(_text(ours / REPORT), str(ours / REPORT))
    if not (ours / ORDER).exists():
        return None
    if (ours / GAME).exists():
        return Finding("ok", phrase("The card is prepared, and no Pi has read it yet."))
    message = phrase("The card was pulled out while it was being prepared.")
    return Finding("error", message, phrase("Prepare the card again."))


def _obstacle(folder: Path, is_new: bool) -> Words | None:
    rewrite = phrase(
        "Write the newest Raspberry Pi OS Lite (64-bit) to it with Imager, and do not start the "
        "Pi before the card is prepared. Writing erases the card: if it has been played on, "
        "sync its journal to a stick first."
    )
    if any((folder / name).exists() for name in ("kernel.img", "kernel7.img", "kernel7l.img")):
        fault = phrase("This card holds the 32-bit system.")
    elif re.search(r", stage[3-9]\b", _text(folder / "issue.txt")):  # Lite is pi-gen's stage2
        fault = phrase("This card holds the system with a desktop.")
    elif not all((folder / name).exists() for name in ("meta-data", "user-data")):
        fault = phrase("This card holds Bookworm or another system that cannot set itself up.")
    elif not is_new and not (folder / FOLDER).is_dir():
        fault = phrase("A Pi has already started from this card, and looks for nothing new on it.")
    elif is_new and (theirs := _text(folder / VENDOR_DATA).strip()) and FOLDER not in theirs:
        fault = phrase("Another program has put its own vendor-data file on this card.")
    else:
        return None
    return joined((fault, rewrite), " ")


def _text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8", errors="replace")
    except OSError:
        return ""
