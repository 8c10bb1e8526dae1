"""Which file or sheet holds which table."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from terminal.gamefiles.keywords import PRIVATE, TABLES, loosely
from terminal.gamefiles.parse.grid import HEADER_WITHIN, GridRow
from terminal.gamefiles.parse.pasted import read_pasted
from terminal.gamefiles.parse.tables import Table
from terminal.gamefiles.problems import Place, Problems
from terminal.gamefiles.read.delimited import split_delimited
from terminal.gamefiles.read.letters import check_letters, refuse_lost_header
from terminal.gamefiles.read.names import Named, table_named
from terminal.gamefiles.read.text import read_text
from terminal.rules.game import Language
from terminal.wording import Words, joined, phrase

DELIMITED = (".csv", ".tsv")
WORKBOOKS = (".xlsx", ".ods")
_OTHER_SPREADSHEETS = (".xls", ".xlsm", ".xlsb", ".fods", ".numbers", ".gsheet")
_WHOLE_GAME = ("game", "игра")

Cells = tuple[list[GridRow], bool]  # and whether their code page was guessed


def table_files(folder: Path) -> list[Path]:
    return [path for path in _visible_files(folder) if is_table_file(path)]


def is_table_file(path: Path) -> bool:
    suffix = path.suffix.lower()
    if table_named(path.stem):
        return suffix in DELIMITED + WORKBOOKS
    return loosely(path.stem) in _WHOLE_GAME and suffix in WORKBOOKS


def read_tables(folder: Path, language: Language, problems: Problems) -> dict[str, Table]:
    """Every table. A missing table is empty, and an unreadable one is not `complete`."""
    for path in _visible_files(folder):
        if not is_table_file(path):
            _warn_of_stray(path, problems)
    files = {path: table_named(path.stem) for path in table_files(folder)}
    reading = _Reading({it.table for it in files.values() if it and it.exact}, problems)
    # Exports come last, as they give way to the others.
    for path, named in sorted(files.items(), key=lambda it: bool(it[1] and not it[1].exact)):
        opened = False
        with problems.at(Place(path.name)):
            if named and path.suffix.lower() in DELIMITED:
                cells = partial(_delimited, path, named.table, language)
                reading.add(named, Place(path.name), cells)
            else:
                _add_workbook(path, named, reading, problems)
            opened = True
        if not opened:
            reading.incomplete |= {named.table} if named else set(TABLES.spellings)
    for table in reading.incomplete:
        reading.tables[table].complete = False
    return reading.tables


class _Reading:
    """The tables read so far, and where each came from."""

    def __init__(self, exactly_named: set[str], problems: Problems) -> None:
        self.tables = {table: Table() for table in TABLES.spellings}
        self.incomplete: set[str] = set()
        self.exactly_named = exactly_named
        self._places: dict[str, Place] = {}
        self._problems = problems

    def add(self, named: Named, place: Place, read: Callable[[], Cells]) -> None:
        table, problems = named.table, self._problems
        if not named.exact and table in self.exactly_named:
            message = phrase(
                "This is not read: another file or sheet has exactly this table's name. "
                "Keep one of the two, and move the other out of the game."
            )
            problems.warn(place, message)
        elif table in self._places:
            message = phrase(
                "This table is also in {other}. Keep one of the two, "
                "and move the other out of the game.",
                other=self._places[table].words(),
            )
            problems.error(place, message)
            self.incomplete.add(table)
        else:
            self._places[table] = place
            self.tables[table].complete = False
            with problems.at(place):
                lines, guessed = read()
                refuse_lost_header(table, lines[:HEADER_WITHIN])
                self.tables[table] = read_pasted(table, place, lines, problems)
                check_letters(place, self.tables[table].rows, guessed, problems)


def _delimited(path: Path, table: str, language: Language) -> Cells:
    text = read_text(path, language)
    return split_delimited(text.content, table), not text.is_unicode


def _add_workbook(path: Path, only: Named | None, reading: _Reading, problems: Problems) -> None:
    from terminal.gamefiles.read.sheets import own_sheets, sheet_of, tables_in
    from terminal.gamefiles.read.workbook import Workbook

    def cells(sheet: str) -> Cells:
        if sheet in book.hidden_sheets:
            message = phrase(
                "This sheet is hidden, and is read. If it is old, start its name with #."
            )
            problems.warn(Place(path.name, sheet), message)
        return book.lines(sheet), False

    book = Workbook(path)
    if not book.filled_sheets:
        problems.warn(Place(path.name), phrase("This table is empty. Save it again, or remove it."))
    if only:
        chosen = sheet_of(only.table, book)
        held = {chosen: only} if chosen else {}
    else:
        held = tables_in(book)
        reading.exactly_named |= {it.table for it in held.values() if it.exact}
    for sheet in own_sheets(book):
        place = Place(path.name, sheet)
        if sheet in held:
            reading.add(held[sheet], place, partial(cells, sheet))
        elif sheet in book.hidden_sheets:
            problems.warn(place, phrase("This sheet is hidden, and is not read."))
        elif only:
            problems.warn(place, phrase("This sheet is not read: the file holds one table."))
        else:
            problems.warn(place, phrase("This sheet is not read."), _naming(sheet, problems))


def _visible_files(folder: Path) -> list[Path]:
    """The folder's files, except hidden ones, private ones and spreadsheets' lock files."""
    return sorted(
        path for path in folder.iterdir() if not path.name.startswith((".", "~", PRIVATE))
    )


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
    pairs = zip(TABLES.choices("en"), TABLES.choices("ru"), strict=True)
    rule = phrase("Tables are called {names}.", names=joined(f"{en} ({ru})" for en, ru in pairs))
    # Google Sheets downloads a sheet as "Night shift - skills".
    guess = problems.guess(loosely(name.rpartition(" - ")[2]), TABLES.known)
    return joined((rule, guess), " ") if guess else rule
