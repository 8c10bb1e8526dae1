"""Which ids and tags a row may have."""

from collections.abc import Mapping

from terminal.codes import digits_of
from terminal.gamefiles.check.joinrpg import give_ids
from terminal.gamefiles.keywords import CONDITIONS
from terminal.gamefiles.parse.tables import Row, Table
from terminal.gamefiles.printed import Record
from terminal.gamefiles.problems import Problems
from terminal.rules.cards import RESERVED_IDS
from terminal.rules.names import fold
from terminal.wording import Words, phrase


def check_ids(tables: Mapping[str, Table], printed: Record, problems: Problems) -> None:
    # Of two rows with one id, the one to change is the one that has not been printed with it.
    taken = {fold(row.id): row for row in give_ids(tables, printed, _fault, problems)}
    for name, table in tables.items():
        if name == "effects":  # the last table. An effect may share a skill's id.
            for skill in tables["skills"].rows:
                taken.pop(fold(skill.id), None)
        for row in (row for row in table.rows if row.id):
            _check_id(row, taken.setdefault(fold(row.id), row), problems)
    for name in ("skills", "weapons", "effects"):  # people and disguised drugs do share names
        _check_namesakes(tables[name], problems)
    for row in tables["weapons"].rows:
        for tag in filter(CONDITIONS.meaning, row.values.get("tags", ())):
            problems.error(row.at("tags"), _reserved(tag), phrase("Choose another tag."))


def _check_id(row: Row, first: Row, problems: Problems) -> None:
    fault = _fault(row.id)
    if first is not row:
        fault = phrase(
            "The id “{id}” is a duplicate: it is taken in {place}.",
            id=row.id,
            place=first.place.words(),
        )
    if fault and "id" in row.values:
        problems.error(row.at("id"), fault, phrase("Choose another id."))
    elif fault:
        fix = phrase("With no id, the name stands for it: add an id in an “id” column.")
        problems.error(row.at("name"), fault, fix)


def _check_namesakes(table: Table, problems: Problems) -> None:
    """Ids are matched before names, so a row with no id takes its name from any other."""
    named = ((fold(row.values.get("name", row.id)), row) for row in table.rows)
    others = {name: row for name, row in named if name != fold(row.id)}
    for row in table.rows:
        if "id" not in row.values and (other := others.get(fold(row.id))):
            message = phrase(
                "“{name}” is also the name in {place}, but a cell that says it means row {row}. "
                "Keep one row, or rename one.",
                name=row.id,
                place=other.place.words(),
                row=row.place.row,
            )
            problems.warn(row.at("name"), message)


def _fault(id: str) -> Words | None:
    if fold(id) in RESERVED_IDS or CONDITIONS.has_exactly(id):
        return _reserved(id)
    if "/" in id or "#" in id:
        return phrase("The id “{id}” holds / or #, which references to cards use.", id=id)
    if digits_of(id):
        return phrase("The id “{id}” would be taken for a card's 16-digit code.", id=id)
    return None


def _reserved(word: str) -> Words:
    return phrase("“{word}” is a reserved word.", word=word)
