"""A table's header row -> where each column stands."""

from terminal.gamefiles.keywords import PRIVATE, loosely
from terminal.gamefiles.parse.columns import HEADINGS
from terminal.gamefiles.problems import Place, Problems
from terminal.wording import joined, phrase
from terminal.wording.excerpt import excerpt

# JoinRPG heads two columns "Персонаж": the name, then a link.
LINK = "link"
_JOINRPG_NAME = "персонаж"
_JOINRPG_OWN = (
    *("занят", "группы", "входит в группы", "ответственный мастер"),
    *("игрок", "вк", "телеграм"),
)


def find_columns(table: str, place: Place, titles: list[str], problems: Problems) -> dict[str, int]:
    headings = HEADINGS[table]
    left = {
        index: loosely(title)
        for index, title in enumerate(titles)
        if title and not title.startswith(PRIVATE)
    }
    joinrpg = table == "characters" and _JOINRPG_NAME in left.values()
    columns = _take_joinrpg_columns(left, titles, place, problems) if joinrpg else {}
    keep = phrase("If it is only for you, start its heading with #.")
    for index, loose in left.items():
        title, column = excerpt(titles[index]), headings.meaning(titles[index])
        here = place._replace(column=title)
        unread = phrase("The column “{title}” is not understood, and is not read.", title=title)
        if column is None:
            problems.warn(here, unread, problems.guess(excerpt(loose), headings.known) or keep)
        elif joinrpg and column == "name":  # in an export, "Имя" may be the player's name
            problems.warn(here, unread, keep)
        elif columns.setdefault(column, index) != index:
            message = phrase(
                "This column means the same as “{other}” before it. Remove or rename one.",
                other=titles[columns[column]],
            )
            problems.error(here, message)
    return columns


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
