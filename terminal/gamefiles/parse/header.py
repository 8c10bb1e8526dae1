"""A table's header row -> where each column stands."""

import re
from collections.abc import Iterable, Mapping, Sequence

from terminal.gamefiles.keywords import PRIVATE, loosely
from terminal.gamefiles.parse.cells import Broken, shown
from terminal.gamefiles.parse.columns import COLUMNS, HEADINGS, heading_of, with_unit
from terminal.gamefiles.parse.grid import GridRow, column_letters
from terminal.gamefiles.parse.units import MINUTE, TIME
from terminal.gamefiles.problems import Place, Problems
from terminal.wording import Words, joined, phrase
from terminal.wording.excerpt import excerpt

# JoinRPG heads two columns "Персонаж": the name, then a link.
LINK = "link"
_JOINRPG_NAME = "персонаж"
_JOINRPG_OWN = (
    *("занят", "группы", "входит в группы", "ответственный мастер"),
    *("игрок", "вк", "телеграм"),
)
_REMARK = re.compile(r" ?[(\[,/:]")


def find_columns(table: str, place: Place, titles: list[str], problems: Problems) -> dict[str, int]:
    left = {
        index: loosely(title)
        for index, title in enumerate(titles)
        if title and not title.startswith(PRIVATE)
    }
    joinrpg = table == "characters" and _JOINRPG_NAME in left.values()
    columns = _take_joinrpg_columns(left, titles, place, problems) if joinrpg else {}
    headed = {heading_of(table, titles[index]).column for index in left} | set(columns)
    lacking = {
        word: it
        for word, it in HEADINGS[table].known.items()
        if heading_of(table, it).column not in headed
    }
    keep = phrase("If it is only for you, start its heading with #.")
    for index, loose in left.items():
        title, column = excerpt(titles[index]), heading_of(table, titles[index]).column
        here = place._replace(column=title)
        unread = phrase("The column “{title}” is not understood, and is not read.", title=title)
        if column is None and (mend := _mend_for(table, title, lacking)):
            problems.error(here, unread, mend, keep)
        elif column is None:
            guess = problems.guess(excerpt(loose), HEADINGS[table].known)
            problems.warn(here, unread, guess or keep)
        elif joinrpg and column == "name":  # in an export, "Имя" may be the player's name
            problems.warn(here, unread, keep)
        elif columns.setdefault(column, index) != index:
            message = phrase(
                "This column means the same as “{other}” before it. Remove or rename one.",
                other=titles[columns[column]],
            )
            problems.error(here, message)
    return columns


def check_header(
    table: str, place: Place, top: Sequence[GridRow], columns: Mapping[str, int], problems: Problems
) -> None:
    """`top` ends with the header. Refuse a heading with no text, and a unit above a heading."""
    *above, header = top
    for at, cell in enumerate(header.cells):
        if isinstance(cell, Broken):
            problems.error(place._replace(row=header.number, column=column_letters(at)), cell.cause)
    if not above or above[-1].number != header.number - 1:
        return
    for column, at in columns.items():
        title = shown(header.cells[at])
        first = next((span.start for span in above[-1].merges() if at in span), at)
        group = "".join(map(shown, above[-1].cells[first : first + 1]))
        subject, word = with_unit(group)
        unit = None if subject[-1:].isdigit() else TIME.meaning(word or group)
        is_time = column in COLUMNS[table] and COLUMNS[table][column].units is TIME
        if is_time and unit not in (None, MINUTE) and not heading_of(table, title).unit:
            message = phrase(
                "“{text}” stands above this heading, where a unit is not read. "
                "Put the unit in the heading: “{title} (sec)”, (min) or (h).",
                text=excerpt(group),
                title=title,
            )
            problems.error(place._replace(row=header.number, column=title), message)


def _mend_for(table: str, title: str, lacking: Mapping[str, str]) -> Words | None:
    """The mend, if the title seems meant for a column that the table lacks."""
    loose = loosely(title)
    for word, heading in lacking.items():
        is_time = COLUMNS[table][str(heading_of(table, heading).column)].units is TIME
        if is_time and re.match(rf"{word}\b", loose):
            return phrase(
                "Head it “{heading}”, with no unit for minutes, or with one of: sec, min, h.",
                heading=heading,
            )
    nearest = nearly(_REMARK.split(loose)[0], lacking)
    return phrase("Did you mean “{nearest}”?", nearest=lacking[nearest]) if nearest else None


def nearly(word: str, known: Iterable[str]) -> str | None:
    """The known word that this one can hardly fail to mean. Stricter than a "did you mean"."""
    from difflib import get_close_matches

    alike = (it for it in known if it[:1] == word[:1])
    return next(iter(get_close_matches(word, alike, n=1, cutoff=0.8)), None)


def _take_joinrpg_columns(
    left: dict[int, str], titles: list[str], place: Place, problems: Problems
) -> dict[str, int]:
    """Remove JoinRPG's own columns from `left`. Returns the indexes of the name and the link."""
    names = [index for index, loose in left.items() if loose == _JOINRPG_NAME]
    own = [index for index, loose in left.items() if loose.partition(".")[0] in _JOINRPG_OWN]
    if own:
        message = phrase(
            "JoinRPG's own columns are not read: {titles}. "
            "Delete the players' contacts before you share this file.",
            titles=joined(excerpt(titles[index]) for index in own),
        )
        problems.warn(place._replace(column=titles[own[0]]), message)
    for index in (*names, *own):
        del left[index]
    return dict(zip(("name", LINK), names, strict=False))
