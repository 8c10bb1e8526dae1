"""The workbook that `new --xlsx` writes."""

import io
import math
from pathlib import Path
from typing import Any

from xlsxwriter import Workbook

from terminal.gamefiles.keywords import (
    BLOCKS,
    CONDITIONS,
    NOT,
    SITUATIONS,
    STATUSES,
    TABLES,
    TERMS,
)
from terminal.gamefiles.parse.cells import OneOf
from terminal.gamefiles.parse.columns import COLUMNS, HEADINGS
from terminal.gamefiles.read.delimited import read_delimited
from terminal.gamefiles.starter.explanations import EXPLANATIONS
from terminal.rules.body.conditions import WOUNDED
from terminal.rules.game import ARMED, UNARMED, Language
from terminal.wording import say

_ROWS_WITH_LISTS = 2000
_WIDEST = 44  # letters
_LINE_HEIGHT = 15  # points


def workbook_of(demo: Path, language: Language) -> bytes:
    content = io.BytesIO()
    with Workbook(content, {"in_memory": True}) as book:
        for table in COLUMNS:
            header, *lines = read_delimited(demo / f"{table}.csv", table, language)
            columns = {
                HEADINGS[table].meaning(str(title)): [str(line.cells[index]) for line in lines]
                for index, title in enumerate(header.cells)
            }
            _add_sheet(book, table, columns, language)
    return content.getvalue()


def _add_sheet(
    book: Any, table: str, columns: dict[str | None, list[str]], language: Language
) -> None:
    # In a cell formatted as text, what is typed stays as typed: +1 is no formula, 1-2 no date.
    text = book.add_format({"num_format": "@", "text_wrap": True, "valign": "top"})
    heading = book.add_format({"bold": True, "bg_color": "#22303C", "font_color": "#FFFFFF"})
    sheet = book.add_worksheet(TABLES.spelt(table, language))
    sheet.freeze_panes(1, 2)
    sheet.ignore_errors({"number_stored_as_text": "A1:AZ1048576"})
    for row, line in enumerate(zip(*columns.values(), strict=True), 1):
        if (lines := math.ceil(max(map(len, line)) / (_WIDEST - 4))) > 1:
            sheet.set_row(row, _LINE_HEIGHT * lines)  # LibreOffice does not fit row heights itself
    for index, column in enumerate(COLUMNS[table]):
        title = HEADINGS[table].spelt(column, language)
        explanation = say(EXPLANATIONS[table][column], language)
        cells = columns.get(column, [])
        sheet.set_column(index, index, min(_WIDEST, max(map(len, [title, *cells])) + 4), text)
        sheet.write_string(0, index, title, heading)
        sheet.write_comment(0, index, explanation, {"width": 280, "height": 110, "font_size": 10})
        for row, cell in enumerate(cells, 1):
            if cell:
                sheet.write_string(row, index, cell, text)
        prompt = {"validate": "any", "input_title": title, "input_message": explanation}
        rule = prompt | _drop_down(table, column, language)
        sheet.data_validation(1, index, _ROWS_WITH_LISTS, index, rule)


def _drop_down(table: str, column: str, language: Language) -> dict[str, object]:
    read = COLUMNS[table][column].read
    if isinstance(read, OneOf):
        return {"validate": "list", "source": read.keywords.choices(language)}
    arms = [CONDITIONS.spelt(keyword, language) for keyword in (UNARMED, ARMED)]
    wounded = STATUSES.spelt(WOUNDED, language)
    effects = f"={TABLES.spelt('effects', language)}!$B$2:$B${_ROWS_WITH_LISTS}"  # names
    offers = {
        "weapon": arms,
        "opponent_weapon": arms,
        "bonus_when": [
            *CONDITIONS.choices(language),
            *SITUATIONS.choices(language),
            wounded,
            f"{NOT.spelt('not', language)} {wounded}",
        ],
        "blocks": BLOCKS.choices(language),
        "target": STATUSES.choices(language),
        "when": STATUSES.choices(language),
        "actions": effects,
        "effect": effects,
        "then": effects,
        "otherwise": effects,
        "effects": effects,
        "until": [TERMS.spelt(it, language) for it in ("hit", "fought", "fell")],
        "looks_like": f"=$B$2:$B${_ROWS_WITH_LISTS}",
    }
    if column not in offers:
        return {}
    return {"validate": "list", "source": offers[column], "show_error": False}  # any text is taken
