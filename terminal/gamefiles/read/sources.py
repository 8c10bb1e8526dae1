"""Which file or sheet holds which table."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from terminal.gamefiles.keywords import PRIVATE, TABLES, loosely
from terminal.gamefiles.parse.grid import HEADER_WITHIN, GridRow
from terminal.gamefiles.parse.pasted import read_pasted
from terminal.gamefiles.parse.punctuation import unpunctuate
from terminal.gamefiles.parse.tables import Table
from terminal.gamefiles.problems import Place, Problems
from terminal.gamefiles.read.delimited import split_delimited
from terminal.gamefiles.read.letters import check_letters, refuse_lost_header
from terminal.gamefiles.read.names import Named, nearly_named, table_named
from terminal.gamefiles.read.text import read_text
from terminal.rules.game import Language
from terminal.rules.lookalikes import mended
from terminal.wording import Words, joined, phrase

DELIMITED = (".csv", ".tsv")
WORKBOOKS = (".xlsx", ".ods")
_OTHER_SPREADSHEETS = (".xls", ".xlsm", ".xlsb", ".fods", ".numbers", ".gsheet")
_WHOLE_GAME = ("game", "игра")

Cells = tuple[list[GridRow], bool]  # and whether their code page was guessed


def table_files(folder: Path) -> list[Path]:
    return [path for path in _visible_files(folder) if is_table_file(path)]


def is_table_file(path: Path) -> bool:
    suffix = _suffix(path)
    if table_named(path.stem):
        return suffix in DELIMITED + WORKBOOKS
    return loosely(path.stem) in _WHOLE_GAME and suffix in WORKBOOKS


def read_tables(folder: Path, language: Language, problems: Problems) -> dict[str, Table]:
    """Every table. A missing table is empty, and an unreadable one is not `complete`."""
    files = {path: table_named(path.stem) for path in table_files(folder)}
    reading = _Reading({it.table for it in files.values() if it and it.exact}, problems)
    # Exports come last, as they give way to the others.
    for path, named in sorted(files.items(), key=lambda it: bool(it[1] and not it[1].exact)):
        opened = False
        with problems.at(Place(path.name)):
            if named and _suffix(path) in DELIMITED:
                cells = partial(_delimited, path, named.table, language)
                reading.add(named, Place(path.name), cells)
            else:
                _add_workbook(path, named, reading, problems)
            opened = True
        if not opened:
            reading.incomplete |= {named.table} if named else set(TABLES.spellings)
    for path in _visible_files(folder):
        if not is_table_file(path):
            _add_stray(path, reading, problems)
    reading.report_strays()
    unpunctuate(reading.tables)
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
        self._strays: list[tuple[Place, str, Words]] = []

    def add_stray(self, place: Place, name: str, *sentences: Words | None) -> None:
        """A file or a sheet that is not read, though it may be meant as a table."""
        self._strays.append((place, name, joined(filter(None, sentences), " ")))

    def report_strays(self) -> None:
        """One that is all but named as a table, which the game lacks, is an error."""
        for place, name, message in self._strays:
            table = nearly_named(name)
            if table and table not in self._places and table not in self.incomplete:
                own = phrase("If it is only for you, start its name with #.")
                self._problems.error(place, message, own)
                self.incomplete.add(table)
            else:
                self._problems.warn(place, message)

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
    from terminal.gamefiles.read.choice import is_private, sheet_of, tables_in
    from terminal.gamefiles.read.sheet import Sheet
    from terminal.gamefiles.read.workbook import read_workbook

    def cells(sheet: Sheet) -> Cells:
        if sheet.hidden:
            message = phrase(
                "This sheet is hidden, and is read. If it is old, start its name with #."
            )
            problems.warn(Place(path.name, sheet.name), message)
        return sheet.lines(), False

    if not (sheets := read_workbook(path)):
        problems.warn(Place(path.name), phrase("This table is empty. Save it again, or remove it."))
    sheets = [sheet for sheet in sheets if not is_private(sheet)]
    if only:
        held = {sheet_of(only.table, sheets).name: only} if sheets else {}
    else:
        held = tables_in(sheets)
        reading.exactly_named |= {it.table for it in held.values() if it.exact}
    for sheet in sheets:
        place = Place(path.name, sheet.name)
        if sheet.name in held:
            reading.add(held[sheet.name], place, partial(cells, sheet))
        elif sheet.hidden:
            problems.warn(place, phrase("This sheet is hidden, and is not read."))
        elif only:
            unread = phrase("This sheet is not read: the file holds one table.")
            reading.add_stray(place, sheet.name, unread, _whole_game(path))
        else:
            unread = phrase("This sheet is not read.")
            reading.add_stray(place, sheet.name, unread, _naming(sheet.name, problems))


def _suffix(path: Path) -> str:
    return mended(path.suffix).lower()


def _visible_files(folder: Path) -> list[Path]:
    """The folder's files, except hidden ones, private ones and spreadsheets' lock files."""
    return sorted(
        path for path in folder.iterdir() if not path.name.startswith((".", "~", PRIVATE))
    )


def _add_stray(path: Path, reading: _Reading, problems: Problems) -> None:
    suffix = _suffix(path)
    named_as_table = TABLES.meaning(path.name.partition(".")[0])
    unread = phrase("This file is not read.")
    if suffix in _OTHER_SPREADSHEETS or (named_as_table and suffix == ".txt"):
        mend = phrase("Save it as .xlsx, .ods, .csv or .tsv.")
        reading.add_stray(Place(path.name), path.name.partition(".")[0], unread, mend)
    elif suffix in DELIMITED + WORKBOOKS:
        whole = _whole_game(path) if suffix in WORKBOOKS else None
        reading.add_stray(Place(path.name), path.stem, unread, _naming(path.stem, problems), whole)


def _whole_game(path: Path) -> Words:
    suffix = _suffix(path)
    return phrase("A workbook of several tables is called game{suffix}.", suffix=suffix)


def _naming(name: str, problems: Problems) -> Words:
    pairs = zip(TABLES.choices("en"), TABLES.choices("ru"), strict=True)
    rule = phrase("Tables are called {names}.", names=joined(f"{en} ({ru})" for en, ru in pairs))
    # Google Sheets downloads a sheet as "Night shift - skills".
    guess = problems.guess(loosely(name.rpartition(" - ")[2]), TABLES.known)
    return joined((rule, guess), " ") if guess else rule
