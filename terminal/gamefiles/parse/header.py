"""A table's header row -> where each column stands."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from terminal.gamefiles.keywords import PRIVATE, TABLES, loosely
from terminal.gamefiles.parse.cells import Broken, is_blank, shown
from terminal.gamefiles.parse.columns import COLUMNS, HEADINGS, heading_of, with_unit
from terminal.gamefiles.parse.grid import GridRow, column_headed, column_letters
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
_OPPONENT = re.compile(
    r"\b(enem|foe|rival|adversar|target|victim|against|versus|vs\b|their|other side"
    r"|против|соперни|оппонент|враг|враж|цел[ьи]\b|жертв|чуж)"
)
_IN_UNITS = re.compile(r"(?i)(\b(in|в) |[(,] ?)\w+\W*$")  # "Times in hours", not "Darkest Hour"
_STEM = 5  # letters: "выстрел" and "выстрела" are one word


def find_columns(table: str, place: Place, titles: list[str], problems: Problems) -> dict[str, int]:
    left = {
        index: loosely(title)
        for index, title in enumerate(titles)
        if title and not title.startswith(PRIVATE)
    }
    joinrpg = table == "characters" and _JOINRPG_NAME in left.values()
    columns = _take_joinrpg_columns(left, titles, place, problems) if joinrpg else {}
    headed = {heading_of(table, titles[index]).column for index in left} | set(columns)
    lacking = _lacking(table, headed)
    keep = phrase("If it is only for you, start its heading with #.")
    for index, loose in left.items():
        title, column = excerpt(titles[index]), heading_of(table, titles[index]).column
        here = place._replace(column=title)
        unread = phrase("The column “{title}” is not understood, and is not read.", title=title)
        if column is None and (mend := _mend_for(table, title, lacking)):
            problems.error(here, unread, mend, keep)
        elif column is None:
            alike = {it: lacking[it] for it in _alike(excerpt(loose), lacking)}
            problems.warn(here, unread, problems.guess(excerpt(loose), alike), keep)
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
        span = next((it for it in above[-1].merges() if at in it), range(at, at + 1))
        group = "".join(map(shown, above[-1].cells[span.start : span.start + 1]))
        is_title = columns["name"] in span and not _IN_UNITS.search(group)
        if is_title or group.startswith(PRIVATE):
            continue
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


def check_tiers(
    table: str,
    place: Place,
    lines: Sequence[GridRow],
    start: int,
    columns: Mapping[str, int],
    problems: Problems,
) -> None:
    """Only the row at `start` is read as the header. Refuse a row by it that changes its sense."""
    header, names = lines[start], columns["name"]
    titles = {at: it for at, it in enumerate(map(shown, header.cells)) if it[:1] != PRIVATE}
    lacking = _lacking(table, columns)
    for line in lines[max(0, start - 2) : start]:
        for at, group in _groups(line, header, names):
            if at in titles and (meant := _qualified(table, titles[at], group, lacking)):
                message = phrase(
                    "“{text}” stands above this heading, where it is not read. If it applies to "
                    "this column, head the column “{heading}”. If not, delete or reword it.",
                    text=excerpt(group),
                    heading=meant,
                )
                problems.error(place._replace(row=header.number, column=titles[at]), message)
    for line in lines[max(0, start - 1) : start + 2]:
        name = line.cells[names : names + 1]
        if abs(line.number - header.number) != 1 or name not in ([""], [header.cells[names]]):
            continue
        for at, cell in enumerate(line.cells):
            is_lost = column_headed(table, cell) not in (None, *columns)
            is_unread = at in titles and at not in columns.values()
            if is_lost and is_unread and not TABLES.meaning(shown(cell)):
                message = phrase(
                    "The heading “{text}” is not read, because the header is row {row}. "
                    "Put each column's whole heading in that row, and delete this one.",
                    text=shown(cell),
                    row=header.number,
                )
                problems.error(place._replace(row=line.number, column=column_letters(at)), message)


def _groups(line: GridRow, header: GridRow, names: int) -> Iterator[tuple[int, str]]:
    """Each column with the text over it. One that is not merged reaches as far as the next."""
    starts = [at for at, cell in enumerate(line.cells[: len(header.cells)]) if not is_blank(cell)]
    merges = {span.start: span for span in line.merges()}
    for start, stop in pairwise((*starts, len(header.cells))):
        span, text = merges.get(start, range(start, stop)), shown(line.cells[start])
        if names not in span and text != shown(header.cells[start]) and text[0] != PRIVATE:
            yield from ((at, text) for at in span)


def _qualified(table: str, title: str, group: str, lacking: Mapping[str, str]) -> str | None:
    """The heading that the two make together, as "Opponent" and "weapon" do."""
    group = _OPPONENT.sub("opponent противник ", loosely(excerpt(group)))
    synonyms = HEADINGS[table].spellings.get(heading_of(table, title).column or "", ())
    own, added = _stems(loosely(" ".join((excerpt(title), *synonyms)))), _stems(group)
    for word, heading in lacking.items():
        if own & _stems(word) and set() < _stems(word) - own <= added:
            column = str(heading_of(table, heading).column)
            return HEADINGS[table].spelt(column, "en" if title.isascii() else "ru")
    return None


def _stems(words: str) -> set[str]:
    return {it[:_STEM] for it in re.findall(r"\w{3,}", words)}


def _lacking(table: str, columns: Collection[str | None]) -> dict[str, str]:
    """The headings of all other columns, by their loose spellings."""
    known = HEADINGS[table].known
    return {word: it for word, it in known.items() if heading_of(table, it).column not in columns}


def _mend_for(table: str, title: str, lacking: Mapping[str, str]) -> Words | None:
    """The mend, if the title seems meant for a column that the table lacks."""
    loose = loosely(title)
    if "overdose" in COLUMNS[table] and heading_of("weapons", title).column == "damage":
        return phrase("Write damage under “health”, with a minus: -2.")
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
    return next(iter(_alike(word, (it for it in known if it[:1] == word[:1]))), None)


def _alike(word: str, known: Iterable[str]) -> list[str]:
    """The nearest first. A looser match would offer "броня" for "урон"."""
    from difflib import get_close_matches

    return get_close_matches(word, known, cutoff=0.8)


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
