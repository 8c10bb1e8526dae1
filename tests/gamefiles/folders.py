"""A game folder that a test fills in, and what `check` says about it."""

import io

import openpyxl

from terminal.gamefiles import check_game, load_game
from terminal.wording import say

SKILL = "name,power\nBrawl,2\n"


class Folder:
    def __init__(self, path):
        self.path = path
        path.mkdir()
        self.write("secret.key", "5a" * 32)
        self.write("game.toml", 'title = "Test"\n')

    def write(self, name, content):
        (self.path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return self

    def tables(self, **tables):
        for table, content in tables.items():
            self.write(f"{table}.csv", content)
        return self

    @property
    def game(self):
        return load_game(self.path).game

    @property
    def problems(self):
        return check_game(self.path)

    @property
    def places(self):
        return [(it.level, it.file, it.row, it.column) for it in self.problems]

    def said(self, language="en"):
        return "\n".join(say(problem.words(), language) for problem in self.problems)


def xlsx(**sheets):
    """A sheet is a list of rows, or a dict of cells by address."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        if isinstance(rows, dict):
            for address, value in rows.items():
                sheet[address] = value
        else:
            for row in rows:
                sheet.append(row)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()
