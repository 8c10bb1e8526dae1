"""Which file or sheet holds which table."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from terminal.gamefiles.keywords import PRIVATE, TABLES, loosely
from terminal.gamefiles.parse.grid import GridRow
from terminal.gamefiles.parse.tables import Table, read_table
from terminal.gamefiles.problems import Place, Problems
from terminal.gamefiles.read.delimited import read_delimited
from terminal.rules.game import Language
from terminal.wording import Words, joined, phrase

DELIMITED = (".csv", ".tsv")
WORKBOOKS = (".xlsx", ".ods")
_OTHER_SPREADSHEETS = (".xls", ".xlsm", ".xlsb", ".fods", ".numbers", ".gsheet")
_WHOLE_GAME = ("game", "игра")


class Source(NamedTuple):
    table: str
    place: Place
    read: Callable[[], list[GridRow]]


def table_files(folder: Path) -> list[Path]:
    return [path for path in _visible_files(folder) if is_table_file(path)]


def read_tables(folder: Path, language: Language, problems: Problems) -> dict[str, Table]:
    """All four tables. A missing table is empty, and an unreadable one is not `complete`."""
    sources = defaultdict(list)
    tables = {table: Table() for table in TABLES.spellings}
    for path in _visible_files(folder):
        if not is_table_file(path):
            _warn_of_stray(path, problems)
            continue
        found = None
        with problems.at(Place(path.name)):
            found = list(_sources_in(path, language, problems))
        for source in found or ():
            sources[source.table].append(source)
        if found is None:
            for table in filter(lambda it: TABLES.meaning(path.stem) in (it, None), tables):
                tables[table].complete = False
    for table, (first, *others) in sources.items():
        for other in others:
            message = phrase(
                "This table is also in {other}. Keep one of the two, "
                "and move the other out of the game.",
                other=first.place.words(),
            )
            problems.error(other.place, message)
        tables[table].complete = False
        with problems.at(first.place):
            tables[table] = read_table(table, first.place, first.read(), problems)
            tables[table].complete &= not others
    return tables


def _visible_files(folder: Path) -> list[Path]:
    """The folder's files, except hidden ones, private ones and spreadsheets' lock files."""
    return sorted(
        path for path in folder.iterdir() if not path.name.startswith((".", "~", PRIVATE))
    )


def is_table_file(path: Path) -> bool:
    suffix = path.suffix.lower()
    if TABLES.meaning(path.stem):
        return suffix in DELIMITED + WORKBOOKS
    return loosely(path.stem) in _WHOLE_GAME and suffix in WORKBOOKS


def _sources_in(path: Path, language: Language, problems: Problems) -> Iterator[Source]:
    only_table = TABLES.meaning(path.stem)
    if only_table and path.suffix.lower() in DELIMITED:
        read = partial(read_delimited, path, only_table, language)
        yield Source(only_table, Place(path.name), read)
        return
    from terminal.gamefiles.read.workbook import Workbook

    book = Workbook(path)
    held = {
        sheet: TABLES.meaning(sheet)
        for sheet in book.filled_sheets
        if not sheet.startswith(PRIVATE)
    }
    if only_table and held:
        chosen = next((sheet for sheet in held if held[sheet] == only_table), next(iter(held)))
        held = dict.fromkeys(held) | {chosen: only_table}
    for sheet, table in held.items():
        place = Place(path.name, sheet)
        if table:
            yield Source(table, place, partial(book.lines, sheet))
        elif only_table:
            problems.warn(place, phrase("This sheet is not read: the file holds one table."))
        else:
            problems.warn(place, phrase("This sheet is not read."), _naming(sheet, problems))


def _warn_of_stray(path: Path, problems: Problems) -> None:
    suffix = path.suffix.lower()
    named_as_table = TABLES.meaning(path.name.partition(".")[0])
    unread = phrase("This file is not read.")
    if suffix in _OTHER_SPREADSHEETS or (named_as_table and suffix == ".txt"):
        problems.warn(Place(path.name), unread, phrase("Save it as .xlsx, .ods, .csv or .tsv."))
    elif suffix in DELIMITED + WORKBOOKS:
        workbook = phrase("A workbook of several tables is called game{suffix}.", suffix=suffix)
        naming = _naming(path.stem, problems)
        problems.warn(Place(path.name), unread, naming, workbook if suffix in WORKBOOKS else None)


def _naming(name: str, problems: Problems) -> Words:
    rule = phrase("Tables are called skills, weapons, characters and drugs.")
    # Google Sheets downloads a sheet as "Night shift - skills".
    guess = problems.guess(loosely(name.rpartition(" - ")[2]), TABLES.known)
    return joined((rule, guess), " ") if guess else rule
