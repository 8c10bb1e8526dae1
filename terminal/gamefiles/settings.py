"""game.toml: the title, the language and the rules' settings."""

import re
import tomllib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from terminal.gamefiles import limits
from terminal.gamefiles.keywords import Keywords, loosely
from terminal.gamefiles.parse import cells
from terminal.gamefiles.parse.cells import Cell, OneOf
from terminal.gamefiles.parse.paragraphs import paragraphs
from terminal.gamefiles.parse.zones import zone_name
from terminal.gamefiles.problems import Place, Problems, Unreadable
from terminal.gamefiles.read.letters import check_settings_letters
from terminal.gamefiles.read.text import read_text
from terminal.rules.game import Game, Language, Settings
from terminal.rules.lookalikes import Spellings, mended, plain
from terminal.wording import phrase
from terminal.wording.excerpt import excerpt
from terminal.wording.languages import LANGUAGES, language_starting

SETTINGS_FILE = "game.toml"
_QUOTED = re.compile(r"""[^=]*=\s*(?P<quote>["'])(?P<text>.*?)(?P=quote)\s*(#.*)?""")
_MOST_MENDED = 30  # lines: more than there are settings

Readers = Mapping[str, Callable[[Cell], object]]


def _pin(cell: Cell) -> str | None:
    pin = cells.shown(cell)
    if not re.fullmatch("[0-9]{0,12}", pin):
        raise Unreadable(phrase('A PIN is up to 12 digits in quotes, such as "4821".'))
    return pin or None


def _one_of(**russian: str) -> OneOf[str]:
    return OneOf(Keywords({english: (english, word) for english, word in russian.items()}))


_LANGUAGE_NAMES = {code: (code, it.own_name, it.english_name) for code, it in LANGUAGES.items()}
GENERAL: Readers = {
    "title": cells.name,
    "language": OneOf(Keywords(_LANGUAGE_NAMES)),
    "blanks": cells.whole(0, limits.CODES),
    "master_pin": _pin,
    "timezone": lambda cell: zone_name(mended(cells.name(cell))),
    "paper": _one_of(a4="а4", letter="леттер"),
    "rules_text": paragraphs,
}
RULES: Readers = {
    "tie": _one_of(draw="ничья", both_hit="оба ранены", attacker="нападающий", defender="защитник"),
    "illegal_card": _one_of(fighter="боец", side="сторона"),
    "unskilled_power": cells.power,
    "melee_damage": cells.whole(0),
    "health": cells.whole(1),
    "max_side": cells.whole(1, 100),
    "shot_damage": cells.whole(0),
    "head_start": cells.seconds(0),
    "reveal": _one_of(arithmetic="расчёт", outcome="исход"),
    "fight_timeout": cells.seconds(1),
    "proof": _one_of(badge="бейдж", private="личная"),
    "bleed_out": cells.minutes,
    "ally_bonus": _one_of(one="один", power="сила"),
}


def settings_file(folder: Path) -> Path:
    """The path of game.toml in any letter case: what works on Windows must work on the Pi too."""
    names = Spellings(sorted((path.name for path in folder.iterdir()), reverse=True))
    return folder / names.only(SETTINGS_FILE)


def read_settings(folder: Path, problems: Problems) -> Game:
    """A Game with the settings from game.toml and empty tables."""
    place = Place(SETTINGS_FILE)
    path = settings_file(folder)
    if not path.exists():
        problems.warn(place, phrase("The file is missing, so every setting has its default."))
        return Game()
    with problems.at(place):
        saved = read_text(path, declared_language(folder) or "en", limits.SETTINGS_BYTES)
        text = saved.content.replace("\xa0", " ")
        general, text = _parsed(text)
        if not general:
            problems.warn(place, phrase("The file is empty, so every setting has its default."))
        check_settings_letters(place, str(general.get("title", "")), not saved.is_unicode, problems)
        sections = [key for key in general if loosely(key) == "rules"]
        rules = general.pop(sections[0]) if sections else {}
        if not isinstance(rules, dict):
            raise Unreadable(phrase("Write [rules] on a line of its own, above those settings."))
        return Game(
            **_section(general, GENERAL, text, problems),
            settings=Settings(**_section(rules, RULES, text, problems)),
        )
    return Game()


def declared_language(path: Path) -> Language | None:
    """The language in game.toml, found even if the file has errors, so as to report them in it."""
    try:
        text = read_text(settings_file(path), most=limits.SETTINGS_BYTES).content
    except (OSError, ValueError, Unreadable):
        return None
    match = re.search(r"(?im)^[^\w\n#]*language[^\w\n]*(\w+)", mended(text))
    return language_starting(match[1]) if match else None


def _parsed(text: str) -> tuple[dict[str, Any], str]:
    """The settings, and the text as it was read. A line that TOML refuses is read by its look."""
    lines = text.split("\n")
    for _ in range(_MOST_MENDED):
        try:
            return tomllib.loads(text), text
        except (ValueError, RecursionError) as error:
            named = re.search(r"line (\d+)", str(error))
        number = int(named[1]) if named else text.rstrip().count("\n") + 1
        if (line := _as_it_looks(lines[number - 1])) == lines[number - 1]:
            break
        lines[number - 1] = line
        text = "\n".join(lines)
    message = phrase(
        "This line cannot be read. Write each setting once, with text in straight quotes: "
        'title = "Night shift".'
    )
    raise Unreadable(message, number)


def _as_it_looks(line: str) -> str:
    """All but what stands between the value's quotes, which is the master's own text."""
    signs = "".join(plain(it)[:1] or " " for it in line)
    if not (quoted := _QUOTED.fullmatch(signs)):
        return mended(line)
    start, end = quoted.span("text")
    return f"{mended(line[: start - 1])}{quoted['quote']}{line[start:end]}{quoted['quote']}"


def _section(
    given: Mapping[str, Any], readers: Readers, text: str, problems: Problems
) -> dict[str, Any]:
    lines = {
        line.partition("=")[0].strip(' \t[]"'): n for n, line in enumerate(text.split("\n"), 1)
    }
    known = {loosely(setting): setting for setting in (*GENERAL, *RULES, "rules")}
    values = {}
    for key, value in given.items():
        place = Place(SETTINGS_FILE, row=lines.get(key), column=excerpt(key))
        setting = known.get(loosely(key))
        if setting is None:
            unknown = phrase("There is no setting “{key}”.", key=excerpt(key))
            guess = problems.guess(excerpt(loosely(key)), known)
            problems.error(place, unknown, guess or phrase("Remove it, or put # before it."))
        elif setting in values or isinstance(value, list | dict):
            problems.error(place, phrase("“{key}” takes one value.", key=key))
        elif setting in readers:
            with problems.at(place):
                values[setting] = readers[setting](value)
        elif setting in RULES:
            problems.error(place, phrase("Move “{key}” below the line [rules].", key=key))
        else:
            problems.error(place, phrase("Move “{key}” above the line [rules].", key=key))
    return values
