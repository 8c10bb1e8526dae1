"""A bullet or a number before a list's item, quotation marks around it, and a full stop after it.

They are taken off, unless they are part of a word of the game. That is known only once every
table is read: “Jr.” may be a name, and «Wolves» a trait.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from terminal.gamefiles.parse.cells import QUOTED, split
from terminal.gamefiles.parse.tables import Table
from terminal.rules.fight.choices import DISARM_WORDS
from terminal.rules.names import fold

_GIVING = ("traits", "gives", "tags", "actions")  # lists that bring new words into the game
_ONE_NAME = ("effect", "otherwise", "looks_like")
_BULLET = re.compile(r"[•·▪◦‣●○■►] ?|[-–—*] |(?P<number>[0-9]{1,2}(?:\) ?|\. |\.(?=[^\W\d])))")
_ITEM = re.compile(rf"(?i)((?:^|, |\b(?:or|not|или|не) ))({QUOTED})(?=$|[., ])|(, )")
_BETWEEN = re.compile(r"\.?(?:, |$)|\b(?:or|not|или|не)\b")
_PUNCTUATION = re.compile('[."“„«]')
_ABBREVIATION = re.compile(r"[^\W\d]\.\w|\.\.")


def unpunctuate(tables: Mapping[str, Table]) -> None:
    """Change the rows' values in place."""
    cells = [
        (row.values, column)
        for table in tables.values()
        for row in table.rows
        for column, value in row.values.items()
        if column in _ONE_NAME or type(value) is tuple
    ]
    _drop_bullets(tables, [it for it in cells if it[1] not in _ONE_NAME])
    punctuated = [it for it in cells if _PUNCTUATION.search(_written(*it))]
    if not punctuated:
        return
    words = _Words(tables, cells)
    for values, column in punctuated:
        items = tuple(words.items(_written(values, column)))
        values[column] = ", ".join(items) if column in _ONE_NAME else items


def _drop_bullets(tables: Mapping[str, Table], lists: list[tuple[dict[str, Any], str]]) -> None:
    """A number alone in its cell stays, as it may be part of a word: “1. Armee”."""
    marked = [it for it in lists if any(map(_BULLET.match, it[0][it[1]]))]
    names = {piece for name in _names(tables) for piece in split(name)} if marked else set()
    for values, column in marked:
        found = [(it, None if fold(it) in names else _BULLET.match(it)) for it in values[column]]
        is_numbered = sum(bool(mark and mark["number"]) for _, mark in found) > 1
        items = (
            item[mark.end() :] if mark and (is_numbered or not mark["number"]) else item
            for item, mark in found
        )
        values[column] = tuple(filter(None, items))


def _names(tables: Mapping[str, Table]) -> set[str]:
    rows = (row for name in tables if name != "characters" for row in tables[name].rows)
    return {fold(it) for row in rows for it in (row.id, row.values.get("name", ""))}


def _written(values: Mapping[str, Any], column: str) -> str:
    return str(values[column]) if column in _ONE_NAME else ", ".join(values[column])


class _Words:
    def __init__(
        self, tables: Mapping[str, Table], cells: list[tuple[dict[str, Any], str]]
    ) -> None:
        names = _names(tables)
        given = {fold(_written(*it)) for it in cells if it[1] in _GIVING}
        asked = {fold(_written(*it)) for it in cells if it[1] not in _GIVING}
        self._named, self._given, self._asked = map(_words_of, (names, given, asked))
        unquoted = (re.sub(QUOTED, "", text) for text in given | asked)
        self._bare = {piece.strip() for text in unquoted for piece in _BETWEEN.split(text)}
        self._bare |= {*_names({"effects": tables["effects"]}), *DISARM_WORDS}

    def items(self, written: str) -> Iterator[str]:
        def divided(match: re.Match[str]) -> str:
            if match[4]:
                return "\n"
            opening = match[1].replace(", ", "\n")
            return opening + (match[2] if self._keeps_quotes(match[3]) else match[3].strip())

        for item in _ITEM.sub(divided, written).split("\n"):
            if item.endswith(".") and not self._keeps_stop(fold(item).rpartition(" ")[2]):
                item = item.rstrip(". ")
            if item:
                yield item

    def _keeps_quotes(self, inside: str) -> bool:
        word = f'"{fold(inside)}"'
        is_one_item = len(split(inside)) == 1
        return word in self._named or (
            is_one_item and word in self._given and fold(inside) not in self._bare
        )

    def _keeps_stop(self, word: str) -> bool:
        if word in self._named:
            return True
        if word[:-1] in self._given or word[:-1] in self._asked:
            return False
        return word in self._given and (word in self._asked or bool(_ABBREVIATION.search(word)))


def _words_of(texts: set[str]) -> set[str]:
    """Each word with its full stop, if it has one, and each quotation in straight marks."""
    words = {word for text in texts for word in re.split("[, ]+", text)}
    return words | {f'"{inside}"' for text in texts for inside in re.findall(QUOTED, text)}
