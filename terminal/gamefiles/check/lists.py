"""Cells whose free words would be taken as written, though their author meant something else.

Any text is a trait, a tag or an action, so "undead and noble" or a ditto mark would become one.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import filterfalse

from terminal.gamefiles.check.conditions import ASKING
from terminal.gamefiles.check.near_misses import NearMisses, one_word
from terminal.gamefiles.keywords import CONDITIONS, NOT, SITUATIONS, STATUSES, TERMS
from terminal.gamefiles.language.conditions import alternatives
from terminal.gamefiles.language.joiners import AND, OR, divided, has_joiner
from terminal.gamefiles.language.vocabulary import Names, opening
from terminal.gamefiles.parse.cells import QUOTED, shown
from terminal.gamefiles.parse.tables import Row, Table, if_own
from terminal.gamefiles.problems import Problems
from terminal.rules.fight.choices import DISARM_WORDS, MERCY_WORDS
from terminal.rules.lookalikes import mended
from terminal.rules.names import fold, folded
from terminal.wording import phrase

_DITTO = re.compile(
    r"""[- ]*(?:["'〃]+|/ ?/|\\\\|<<|>>|[↑⬆^]+)[- ]*"""
    r"|(?:ditto|(?:the )?same(?: as above)?|(?:as|see) above"
    r"|то ?же(?: самое)?|те же|так ?же|как выше|см\.? выше|аналогично)\.?"
)
_LONGEST_DITTO = 20
_ABOUT_WEAPONS = ("weapon", "opponent_weapon", "bonus_when", "firearms", "when", "until", "changes")
_AROUND_A_TERM = re.compile(
    r"^(?:wounds from|раны от) |(?: [xх]| ?[×*]|:? ?[-+−–—]) ?[0-9]+$", re.IGNORECASE
)


def check_lists(tables: Mapping[str, Table], problems: Problems) -> None:
    """Put joined items apart, in place, where that is plainly meant. Report the rest."""
    rows = [row for table in tables.values() for row in table.rows]
    names = [*_names(row for it in tables if it != "characters" for row in tables[it].rows)]
    _refuse_dittos(rows, names, problems)
    acts = (*_names(tables["effects"].rows), *DISARM_WORDS, *MERCY_WORDS)
    traits, tags = _asked(rows, (*ASKING, "bonus_when")), _asked(rows, _ABOUT_WEAPONS)
    # One has all of one's traits and tags, but a winner chooses one action.
    for columns, asked in ((("traits", "gives"), traits), (("tags",), tags)):
        cells, rules = _cells(rows, columns), Names((it, it) for it in asked)
        _divide(cells, rules, names, OR, problems)
        _check_unasked(cells, rules, names, problems)
    _divide(_cells(rows, ("actions",)), Names((it, it) for it in acts), names, AND, problems)


def _cells(rows: list[Row], columns: tuple[str, ...]) -> list[tuple[Row, str]]:
    return [(row, column) for row in rows for column in columns if column in row.values]


def _names(rows: Iterable[Row]) -> Iterator[str]:
    return (it for row in rows for it in (row.id, row.values.get("name", row.id)))


def _quoted(row: Row, column: str) -> list[str]:
    return [it.strip() for it in re.findall(QUOTED, shown(row.cells[column]))]


def _all_quoted(cells: list[tuple[Row, str]]) -> Iterator[str]:
    return (it for row, column in cells for it in _quoted(row, column))


def _refuse_dittos(rows: list[Row], names: list[str], problems: Problems) -> None:
    own = folded(names)
    for row in rows:
        for column, value in [*row.values.items()]:
            if column in ("id", "name") or not isinstance(value, str | tuple):
                continue
            for word in (value,) if isinstance(value, str) else value:
                is_ditto = len(word) <= _LONGEST_DITTO and _DITTO.fullmatch(fold(mended(word)))
                if is_ditto and fold(word) not in own and word not in _quoted(row, column):
                    message = phrase(
                        "“{word}” seems to mean “as above”, but each row is read by itself. "
                        "Write it out in full, or merge the cells downwards.",
                        word=word,
                    )
                    problems.error(row.at(column), message, if_own(column))
                    del row.values[column]
                    break


def _asked(rows: list[Row], columns: tuple[str, ...]) -> Iterator[str]:
    """The game's own words that these cells ask for, without "not", "hit by" or a count."""
    items = {it for row in rows for column in columns for it in row.values.get(column, ())}
    for item in sorted(items):
        for term in (item, *alternatives(item)[0]):
            keyword, rest = opening(term := opening(term, NOT)[1], TERMS)
            word = _AROUND_A_TERM.sub("", rest if keyword == "hit by" else term)
            if not any(it.meaning(word) for it in (STATUSES, TERMS, CONDITIONS, SITUATIONS)):
                yield word


def _divide(
    cells: list[tuple[Row, str]],
    rules: Names[str],
    names: list[str],
    but_not: str,
    problems: Problems,
) -> None:
    """`rules` has the words that some rule depends on, so that hiding one changes the game."""
    given = dict.fromkeys(it for row, column in cells for it in row.values[column])
    if not any(map(has_joiner, given)):
        return
    # A row's name keeps an item whole, but a weapon "Rock" does not make "rock" a trait.
    known = (*filterfalse(has_joiner, given), *filter(has_joiner, names), *_all_quoted(cells))
    words = Names((it, it) for it in (*known, *rules.known.values()))

    def is_known(word: str) -> bool:
        return _unquoted(word) in words

    for row, column in cells:
        items: list[str] = []
        for item in row.values[column]:
            cut = divided(item, is_known)
            parts = [_unquoted(it) for it in cut.parts if it != item]
            is_list = bool(parts) and cut.is_list(is_known, but_not)
            hidden = [it for it in parts if it in rules]
            items += parts if is_list or hidden else [item]
            if hidden and not is_list:
                problems.error(row.at(column), one_word(item, hidden[0], cut.parts))
        row.values[column] = tuple(items)


def _check_unasked(
    cells: list[tuple[Row, str]], rules: Names[str], names: list[str], problems: Problems
) -> None:
    given = defaultdict(list)
    for row, column in cells:
        for item in row.values[column]:
            given[item].append((row, column))
    # A rule that asks for a word which nobody has gets a warning of its own.
    near = NearMisses((it for it in given if it in rules), problems)
    # A row's name or a quotation is meant as it stands.
    meant = folded((*names, *_all_quoted(cells)))
    for item, holders in given.items():
        if item not in rules and fold(item) not in meant:
            near.check(item, holders)


def _unquoted(word: str) -> str:
    return quoted[1] if (quoted := re.fullmatch(QUOTED, word)) else word
