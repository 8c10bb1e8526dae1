"""Ids for the characters of a JoinRPG export, whose names may repeat and change.

An id typed in by hand would be lost with the next export. So printed.json notes the JoinRPG
number of each id that was printed or played, and the id stays with that number.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

from terminal.gamefiles.parse.tables import Row, Table
from terminal.gamefiles.printed import Record
from terminal.gamefiles.problems import Problems
from terminal.rules.names import fold, folded
from terminal.wording import UserError, Words, phrase


def give_ids(
    tables: Mapping[str, Table],
    record: Record,
    is_unfit: Callable[[str], object],
    problems: Problems,
) -> list[Row]:
    """Set the id of each exported row that has none typed. Returns those that kept a noted id."""
    untyped = [row for row in tables["characters"].rows if row.id and "id" not in row.values]
    _refuse_lost_links((row for row in untyped if not row.joinrpg_number), record, problems)
    exported = [row for row in untyped if row.joinrpg_number]
    kept = _keep_noted_ids(exported, record)
    if new := [row for row in exported if "id" not in row.values]:
        rows = (row for name in tables if name != "effects" for row in tables[name].rows)
        taken = {fold(row.id) for row in rows if "id" in row.values or not row.joinrpg_number}
        _give_new_ids(new, taken, record, is_unfit, problems)
    return kept


def numbers_of(rows: Iterable[Row]) -> dict[str, int]:
    """JoinRPG's number for each id."""
    return {row.id: row.joinrpg_number for row in rows if row.joinrpg_number}


def refuse_heirs(rows: Iterable[Row], here: Record) -> None:
    """Two copies of a game may each have given one id to another character."""
    numbers = {fold(id): number for id, number in here.joinrpg.items()}
    for row in rows:
        was = numbers.get(fold(row.id))
        if was and row.joinrpg_number not in (None, was) and "id" not in row.cells:
            message = phrase(
                "{place}: on this terminal the id “{id}” belongs to JoinRPG's character {was}, "
                "and character {now} would take over its cards and wounds. Give that row "
                "another id in an “id” column, or write “{id}” there if you mean it to.",
                place=row.place.words(),
                id=row.id,
                was=was,
                now=row.joinrpg_number,
            )
            raise UserError("bad_game", message)


def _keep_noted_ids(rows: Sequence[Row], record: Record) -> list[Row]:
    """A number has several ids if one was once typed for it, or if its row was copied."""
    noted = defaultdict(list)
    for id, number in record.joinrpg.items():
        noted[number].append(id)
    on_paper = folded(record.envelopes())

    def weakness(claim: tuple[Row, str]) -> tuple[bool, bool, str]:
        row, id = claim
        is_named_so = fold(id) in (fold(row.id), fold(_numbered(row.id, row.joinrpg_number)))
        return fold(id) not in on_paper, not is_named_so, id

    claims = ((row, id) for row in rows for id in noted[row.joinrpg_number or 0])
    kept: dict[str, Row] = {}
    for row, id in sorted(claims, key=weakness):
        if id not in kept and "id" not in row.values:
            row.values["id"], kept[id] = id, row
    return list(kept.values())


def _give_new_ids(
    rows: Sequence[Row],
    taken: set[str],
    record: Record,
    is_unfit: Callable[[str], object],
    problems: Problems,
) -> None:
    """The name is the id if nobody has had it. Of new namesakes, the lowest number gets it."""
    taken |= {*folded(record.joinrpg), *_numbered_ids(record)}
    if record.joinrpg:  # until then, a withdrawn badge may be that of a row which is in play again
        taken |= folded(ref for ref, it in record.cards.items() if it.withdrawn)
    # Formats 1 and 2 noted no numbers, but a printed id that ends in one shows whose it is.
    on_paper = folded(record.envelopes()) - folded(row.id for row in rows)
    for row in sorted(rows, key=lambda row: row.joinrpg_number or 0):
        name, id = row.id, _numbered(row.id, row.joinrpg_number)
        is_printed = fold(id) in on_paper and fold(id) not in taken
        if is_printed or is_unfit(name) or fold(name) in taken:
            while fold(id) in taken:
                id = _numbered(id, row.joinrpg_number)
            row.values["id"] = id
            problems.warn(row.at("name"), _told_of(id))
        taken |= {fold(name), fold(row.id)}


def _refuse_lost_links(rows: Iterable[Row], record: Record, problems: Problems) -> None:
    """A row with no link goes by its name, unless that could be either of two characters."""
    noted, namesakes = folded(record.joinrpg), _numbered_ids(record)
    for row in rows:
        if fold(row.id) in noted and fold(row.id) in namesakes:
            message = phrase(
                "This row has no JoinRPG link, so it could be “{id}” or “{other}”. "
                "Put the link back, or write its id in an “id” column.",
                id=row.id,
                other=namesakes[fold(row.id)],
            )
            problems.error(row.at("name"), message)


def _numbered_ids(record: Record) -> dict[str, str]:
    """For each name that had to be given a number, one such id."""
    numbered = (id for id, number in record.joinrpg.items() if id.endswith(f"-{number}"))
    return {fold(id.rpartition("-")[0]): id for id in numbered}


def _numbered(name: str, number: int | None) -> str:
    return f"{re.sub(' ?[/#]+ ?', '-', name)}-{number}"


def _told_of(id: str) -> Words:
    return phrase(
        "This name is taken or cannot serve as an id, so with JoinRPG's number the id is "
        "“{id}”. The cards show the name as it is.",
        id=id,
    )
