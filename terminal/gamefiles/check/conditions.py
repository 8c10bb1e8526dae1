"""Every cell that holds a condition or `changes`, read in place once all names are known."""

from collections.abc import Callable, Mapping
from functools import partial

from terminal.gamefiles.language.alterations import read_changes
from terminal.gamefiles.language.conditions import read_condition
from terminal.gamefiles.language.vocabulary import Named, Vocabulary
from terminal.gamefiles.parse.tables import Row, Table, if_own
from terminal.gamefiles.problems import Problems, Unreadable
from terminal.rules.names import fold

ASKING = ("trait", "opponent_trait", "giver_trait", "target", "when", "until")
_HAVING = (("characters", "traits"), ("drugs", "gives"), ("effects", "gives"))


def vocabulary_of(tables: Mapping[str, Table]) -> Vocabulary:
    """Also gives each trait one spelling, in place."""

    def named(row: Row) -> Named:
        return Named(row.id, row.values.get("name", row.id), "looks_like" in row.values)

    having = [
        (row.values, column)
        for table, column in _HAVING
        for row in tables[table].rows
        if column in row.values
    ]
    weapons = tables["weapons"].rows
    words = Vocabulary(
        (trait for values, column in having for trait in values[column]),
        map(named, (*tables["drugs"].rows, *tables["effects"].rows)),
        map(named, weapons),
        (tag for row in weapons for tag in row.values.get("tags", ())),
    )
    for values, column in having:
        values[column] = tuple(dict.fromkeys(words.traits[fold(it)] for it in values[column]))
    return words


def read_conditions(tables: Mapping[str, Table], words: Vocabulary, problems: Problems) -> None:
    for row in (row for name in ("skills", "drugs", "effects") for row in tables[name].rows):
        for column in ASKING:
            cell = column
            if column == "target" and "otherwise" in row.values:
                cell = "automatic branch" if row.values.get("when") else "branch"
            read_cell(row, column, partial(read_condition, cell=cell, words=words), problems)
        read_cell(row, "changes", partial(read_changes, words=words), problems)


def read_cell(row: Row, column: str, read: Callable[..., object], problems: Problems) -> None:
    if column in row.values:
        try:
            row.values[column] = read(row.values.pop(column))
        except Unreadable as fault:
            problems.error(row.at(column), fault.message, if_own(column))
