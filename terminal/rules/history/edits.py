"""Rule 51: which of the tables that terminals took up came into force, and when."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from terminal.rules.body.impacts import SetSheet
from terminal.rules.body.sheets import Sheet, Tables
from terminal.rules.events import Edit, Place
from terminal.rules.names import fold
from terminal.rules.time.boots import Boots


@dataclass(frozen=True)
class Version:
    """Tables in force. The first version counts from the beginning, whatever its place."""

    tables: Tables
    place: Place
    event: str

    @cached_property
    def sheets(self) -> dict[str, Sheet]:
        return {fold(who): sheet for who, sheet in self.tables.sheets.items()}


def versions(edits: Iterable[tuple[Place, Edit]], boots: Boots) -> list[Version]:
    ordered = sorted(_in_the_order_made(edits, boots), key=lambda it: (it[0], it[1].id))
    if first := next((it for it in ordered if it[1].first), None):
        ordered.insert(0, ordered.pop(ordered.index(first)))
    taken: list[Version] = []
    held: defaultdict[str, set[str]] = defaultdict(set)  # by terminal
    for place, edit in ordered:
        digests, digest = [it.tables.digest for it in taken], edit.tables.digest
        # Tables that were replaced come back only from a terminal that held a replacement.
        since = digests[::-1][: digests[::-1].index(digest)] if digest in digests else None
        if since is None or not held[edit.home].isdisjoint(since):
            taken.append(Version(edit.tables, place, edit.id))
        held[edit.home].add(digest)
    return taken


def sheets_of(
    character: str, versions: Sequence[Version], otherwise: Sheet
) -> Iterator[tuple[Version, SetSheet]]:
    """The first version, and each that changes this character. A row that has gone stays."""
    sheets = [version.sheets.get(fold(character)) for version in versions]
    sheet, last = next(filter(None, sheets), otherwise), None
    for version, own in zip(versions, sheets, strict=True):
        sheet = own or sheet
        if (setting := SetSheet(sheet, version.tables.reactions)) != last:
            yield version, (last := setting)


def _in_the_order_made(
    edits: Iterable[tuple[Place, Edit]], boots: Boots
) -> list[tuple[Place, Edit]]:
    """An edit that was dated ahead must not take back one that was made after it, knowing it."""
    placed: list[tuple[Place, Edit]] = []
    for place, edit in sorted(edits, key=lambda it: it[1].serial, reverse=True):
        for other, later in placed:
            if (
                other < place
                and later.tables.digest != edit.tables.digest
                and (later.home == edit.home or (not later.silent and boots.knew(later, edit)))
            ):
                place = other._replace(serial=edit.serial)
        placed.append((place, edit))
    return placed
