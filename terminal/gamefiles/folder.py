"""Opening and checking a game folder."""

import hmac
import os.path
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from terminal.codes import Deck
from terminal.gamefiles.assembly import read_game, within_limit
from terminal.gamefiles.check.joinrpg import numbers_of
from terminal.gamefiles.key import KEY_FILE, read_key
from terminal.gamefiles.parse.tables import Row, Table
from terminal.gamefiles.printed import (
    NOTHING_PRINTED,
    PRINTED_FILE,
    Record,
    notices_about,
    read_printed,
    write_printed,
)
from terminal.gamefiles.problems import Place, Problem, Problems
from terminal.gamefiles.read.sources import is_table_file, table_files
from terminal.gamefiles.settings import SETTINGS_FILE, settings_file
from terminal.rules.cards import Card
from terminal.rules.game import Game, Language
from terminal.wording import LANGUAGES, UserError, Words, counted, joined, phrase

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the demo inside the package; a checkout keeps it beside it.
_DEMO = _PACKAGE / "cards" if (_PACKAGE / "cards").is_dir() else _PACKAGE.parent / "cards"
DEMO_EDITIONS: dict[Language, Path] = {
    code: _DEMO / code if (_DEMO / code).is_dir() else _DEMO for code in LANGUAGES
}
DEMO_RETIRED = "morphine#4"
"""A label that the demo treats as printed and then removed, so that it can show a revoked one."""

_ERRORS_NAMED = 5


@dataclass(frozen=True)
class GameFolder:
    path: Path
    game: Game
    key: bytes = field(repr=False)
    deck: Deck
    fingerprint: str  # the same for the same game, however its files are saved
    is_demo: bool
    public_key: bool
    rows: Mapping[str, Row] = field(default_factory=dict, repr=False, compare=False)
    notices: tuple[Words, ...] = ()  # what the master must hear before play starts
    tables: Mapping[str, Table] = field(default_factory=dict, repr=False, compare=False)

    def cell(self, id: str, column: str | None) -> Place:
        """Where a row's cell is in the game's files.

        An empty `id` means a setting in game.toml. No `column` means the row's longest text besides
        its id and name.
        """
        if not id:
            return Place(SETTINGS_FILE, column=column)
        row = self.rows[id]
        texts = {key: str(cell) for key, cell in row.cells.items() if key not in ("id", "name")}
        return row.at(column or max(texts, key=lambda key: len(texts[key]), default="name"))

    def texts(self) -> Iterator[tuple[Place, str]]:
        """The master's own words, each with its cell. A reference to a row is not among them."""
        yield self.cell("", "title"), self.game.title
        yield from ((self.cell("", "rules_text"), it) for it in self.game.rules_text)
        rows = [row for table in self.tables.values() for row in table.rows]
        ids = {row.id for row in rows}
        for row in rows:
            for column, cell in row.cells.items():
                value = row.values.get(column)
                texts = value if isinstance(value, tuple) else (value,)
                if not all(isinstance(it, str) for it in texts):  # such as a condition
                    texts = tuple(re.split(r"[\s,;|]+", str(cell)))
                own = (it for it in texts if column in ("id", "name") or it not in ids)
                yield from ((row.at(column), it) for it in own)


def load_game(path: Path, printed_elsewhere: Record = NOTHING_PRINTED) -> GameFolder:
    problems = Problems()
    folder = _open(path, printed_elsewhere, problems, thorough=False)
    if folder:
        return folder
    errors = problems.errors
    sentences = [
        counted(
            "The game in {path} has {n} error; check the game to see every problem.",
            "The game in {path} has {n} errors; check the game to see every problem.",
            len(errors),
            path=path,
        ),
        *(error.words() for error in errors[:_ERRORS_NAMED]),
    ]
    raise UserError("bad_game", joined(sentences, " "))


def load_demo(language: Language) -> GameFolder:
    return load_game(DEMO_EDITIONS[language])


def check_game(
    path: Path, also: Callable[[GameFolder, Problems], None] | None = None
) -> list[Problem]:
    """Every problem in the game, in file order. `also` is an extra check, run if the game opens."""
    problems = Problems()
    folder = _open(path, NOTHING_PRINTED, problems, thorough=True)
    if folder and also:
        also(folder, problems)
    return sorted(problems.found, key=lambda it: (it.file, it.sheet or "", it.row or 0))


def game_files(path: Path) -> list[Path]:
    fixed = (settings_file(path), path / KEY_FILE, path / PRINTED_FILE)
    return [*filter(Path.exists, fixed), *table_files(path)]


def would_read(path: Path, file: Path) -> bool:
    """Whether `file` is part of the game at `path`, or would be once it was written."""
    if file.exists() and any(map(file.samefile, game_files(path))):
        return True
    return is_table_file(file) and Path(os.path.realpath(file.parent)) == path.resolve()


def record_printed(
    folder: GameFolder,
    cards: Iterable[Card],
    language: Language,
    sheets: Iterable[str] = (),
    settled: Record = NOTHING_PRINTED,
    places: Mapping[Card, str] | None = None,
) -> None:
    """`settled` holds the entries that change with nothing printed: see `changes.settled`."""
    from terminal.gamefiles.changes import add_printed

    if not folder.is_demo:
        ids = Record(joinrpg=numbers_of(folder.rows.values()))
        placed = {card: places[card] if places else "" for card in cards}
        add_printed(folder.path, folder.deck, placed, sheets, language, settled | ids)


def record_ids(folder: GameFolder) -> None:
    """From now on each id stays with its JoinRPG number, though nothing has been printed."""
    if numbers := numbers_of(folder.rows.values()):
        record = read_printed(folder.path)
        if not numbers.items() <= record.joinrpg.items():
            write_printed(folder.path, record | Record(joinrpg=numbers))


def _open(path: Path, printed: Record, problems: Problems, *, thorough: bool) -> GameFolder | None:
    """The opened game, or None if it has an error. `thorough` adds the slower warnings."""
    if not _holds_a_game(path, problems):
        return None
    with problems.at(Place(PRINTED_FILE)):
        printed |= read_printed(path)
    game, tables = read_game(path, printed, problems)
    key = read_key(path, problems)
    if thorough:
        from terminal.gamefiles.check.advice import advise

        advise(game, tables, problems)
    public_key = key is not None and key == read_key(_DEMO, Problems())
    if public_key:
        message = phrase(
            "This is the demo's key, which is public: anyone can forge these cards. "
            "For a real game, choose “New game” on the home screen."
        )
        problems.warn(Place(KEY_FILE), message)
    if not within_limit(game, tables, problems) or key is None or problems.errors:
        return None
    is_demo = path.resolve() in DEMO_EDITIONS.values()
    game = replace(game, is_built_in=is_demo, salt=hmac.digest(key, b"draws", "sha256").hex()[:16])
    deck = Deck(game, key, [DEMO_RETIRED] if is_demo else printed.cards)
    for refs in deck.collisions():
        message = phrase(
            "By a rare chance these cards share a code: {refs}. Change the id of one.",
            refs=joined(refs),
        )
        problems.error(Place(KEY_FILE), message)
    notices = notices_about(game, printed)
    for notice in notices:
        problems.warn(Place(PRINTED_FILE), notice)
    if thorough and not is_demo:
        from terminal.gamefiles.check.paper import compare_with_paper

        compare_with_paper(deck, printed, problems)
    if problems.errors:
        return None
    rows = {row.id: row for name in tables if name != "effects" for row in tables[name].rows}
    fingerprint = _fingerprint(game, key)
    return GameFolder(
        path, game, key, deck, fingerprint, is_demo, public_key, rows, notices, tables
    )


def _holds_a_game(path: Path, problems: Problems) -> bool:
    place = Place(str(path))
    with problems.at(place):
        if game_files(path):
            return True
        message = phrase("There is no game in this folder: no game.toml, secret.key or tables.")
        problems.error(
            place, message, phrase("Make one with “New game” on the home screen, or `new`.")
        )
    return False


def _fingerprint(game: Game, key: bytes) -> str:
    """A short hash of the game's content. It is keyed, so showing it cannot give away the PIN."""
    tables = (game.skills, game.weapons, game.characters, game.drugs, game.effects)
    rows = sorted(repr(row) for table in tables for row in table.values())
    general = (game.title, game.language, game.blanks, game.master_pin, game.rules_text)
    digest = hmac.new(key, f"fingerprint:{general!r}{game.settings!r}".encode(), "sha256")
    for part in (*rows, game.timezone or ""):
        digest.update(part.encode())
    return digest.hexdigest()[:8]
