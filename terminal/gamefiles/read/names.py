"""Which table a file's or a sheet's name stands for."""

import re
from typing import NamedTuple

from terminal.gamefiles.keywords import TABLES, loosely
from terminal.gamefiles.parse.header import nearly

# What a program calls a sheet or a table that nobody has named. Some Cyrillic names have Latin T.
_UNNAMED = r"(?:[tт][aа][bб]\w+|sheet|лист|аркуш|blatt|feuille|hoja) ?[0-9]+(?: [0-9]+)?"
# Numbers exports "skills - Table 1" or "Sheet 1 - skills"; Google Sheets, "skills - Sheet1".
_EXPORTED = re.compile(rf"(.+) (?:{_UNNAMED}|\1)|{_UNNAMED} (.+)")


class Named(NamedTuple):
    table: str
    exact: bool  # False if an exporting program has added to the name


def table_named(name: str) -> Named | None:
    if table := TABLES.meaning(name):
        return Named(table, exact=True)
    match = _EXPORTED.fullmatch(loosely(name)) if "-" in name else None
    table = match and TABLES.meaning(match[1] or match[2])
    return Named(table, exact=False) if table else None


def nearly_named(name: str) -> str | None:
    """The table that a name such as "Drug" or "Night shift - drugs" seems meant for."""
    return TABLES.meaning(nearly(loosely(name.rpartition(" - ")[2]), TABLES.known) or "")
