"""One run of a command: opens the game, the journal and the clock when they are first needed."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

import click

from terminal.rules.game import Language
from terminal.rules.refusal import Refusal
from terminal.wording import UserError, Words, cause_of, joined, phrase, say

if TYPE_CHECKING:
    from terminal.gamefiles import GameFolder
    from terminal.journal import Journal
    from terminal.referee import Referee


class OutputError(UserError):
    def __init__(self, cause: OSError) -> None:
        super().__init__(
            "output", phrase("Cannot print the answer: {cause}.", cause=cause_of(cause))
        )
        self.reader_left = isinstance(cause, BrokenPipeError)


@dataclass
class Session:
    """The fields are the common options, as they were given."""

    game: Path | None = None
    data: Path | None = None
    name: str | None = None
    lang: Language | None = None
    json: bool = False
    at: str | None = None
    locale: Language = "en"
    rehearsal: bool = False  # the journal must never reach a stick
    expects_a_journal: bool = True  # so an empty one may be a mistyped --data
    tells_of_tables: bool = field(default=True, init=False)
    output_failed: bool = field(default=False, init=False)

    @cached_property
    def language(self) -> Language:
        if self.lang or self.game is None:
            return self.lang or self.locale
        from terminal.gamefiles import declared_language

        return declared_language(self.game) or self.locale

    @cached_property
    def folder(self) -> GameFolder:
        from terminal.gamefiles import load_demo, load_game

        return load_game(self.game) if self.game else load_demo(self.language)

    @property
    def terminal(self) -> str:
        """Cloned cards share a host name, so the default also tells the board and the folder."""
        from terminal.journal.machine import own_name

        return self.name or own_name(self.data_folder)

    @cached_property
    def data_folder(self) -> Path:
        return self.data or users_folder() / self.folder.deck.game_id

    @cached_property
    def journal(self) -> Journal:
        from terminal.journal import Journal

        journal = Journal(self.data_folder, self.folder.key, self.terminal, self.folder.game.zone)
        if not self.rehearsal:
            self.keep_ids()
        for warning in journal.warnings:
            self.warn(warning)
        if self.data and self.expects_a_journal and not journal.events:
            self.warn(new_journal(self.data))
        return journal

    @cached_property
    def referee(self) -> Referee:
        from terminal.referee import Referee

        stated = self._stated_time()
        return Referee(self.folder.deck, self.journal, stated)

    def keep_ids(self) -> None:
        """Call before ids go into use. A game in a folder that cannot be written still plays."""
        from terminal.gamefiles import record_ids

        try:
            record_ids(self.folder)
        except OSError as error:
            message = phrase(
                "Cannot note the characters' ids in printed.json: {cause}. Until they are noted, "
                "do not delete or rename a character.",
                cause=cause_of(error),
            )
            self.warn(message)

    def vet(self, new: GameFolder) -> None:
        """Rule 51: raise UserError if `new` is this game without a row that the run needs."""
        from terminal.wording.refusals import user_error

        if new.key == self.folder.key:
            try:
                self.referee.with_deck(new.deck).require_rows()
            except Refusal as refusal:
                raise user_error(refusal) from None

    def warn_of_tables(self) -> None:
        for trouble in self.referee.table_troubles():
            self.warn(trouble)
        self.tells_of_tables = False

    def warn_of_silence(self) -> None:
        from terminal.wording.runs import silence_is_open

        if silence := self.referee.runs.silence():
            self.warn(silence_is_open(self.referee.game, silence))

    def say(self, words: Words) -> str:
        return say(words, self.language)

    def answer(self, facts: Mapping[str, object], *lines: Words) -> None:
        """Print `facts` for a program, or `lines` for a person."""
        try:
            for line in self._text(facts, lines):
                click.echo(line)
        except OSError as error:
            raise self.lose_output(error) from None

    def lose_output(self, cause: OSError) -> OutputError:
        self.output_failed = True
        _discard(sys.stdout)
        return OutputError(cause)

    def report(self, facts: Mapping[str, object], *lines: Words) -> None:
        """Answer for work that is done. If the answer fails, the work must not look failed."""
        if self.tells_of_tables and "referee" in vars(self):
            self.warn_of_tables()
        if not self.output_failed:
            try:
                self.answer(facts, *lines)
                return
            except OutputError as error:
                self.warn(joined((error.message, phrase("The work is done all the same:")), " "))
        for line in self._text(facts, lines):
            self.warn(line)

    def warn(self, words: Words) -> None:
        try:
            click.echo(self.say(words), err=True)
        except OSError:
            _discard(sys.stderr)

    @contextmanager
    def progress(self, label: Words = "") -> Iterator[Callable[[int, int], None]]:
        """Gives a function to tell how much is done, and of how much."""
        hidden = not (sys.stderr and sys.stderr.isatty())
        with click.progressbar(
            length=100, label=self.say(label), file=sys.stderr, hidden=hidden
        ) as bar:
            yield lambda done, total: bar.update(100 * done // total - bar.pos)

    def refuse(self, error: UserError) -> None:
        if self.json and not self.output_failed:
            with suppress(OutputError):
                self.answer({"refused": error.code, "message": self.say(error.message)})
                return
        self.warn(error.message)

    def wrong_usage(self, words: Words) -> click.UsageError:
        return click.UsageError(self.say(words), click.get_current_context())

    def _text(self, facts: Mapping[str, object], lines: Iterable[Words]) -> list[str]:
        if not self.json:
            return [self.say(line) for line in lines]
        text = json.dumps(facts, ensure_ascii=False)
        # JSON escapes only the lowest control characters by itself.
        return ["".join(c if c.isprintable() else json.dumps(c)[1:-1] for c in text)]

    def _stated_time(self) -> datetime | None:
        if self.at is None:
            return None
        from terminal.gamefiles import parse_time

        try:
            typed = parse_time(self.at)
        except UserError as error:
            raise self.wrong_usage(joined(("--at", error.message), ": ")) from None
        return self.folder.game.zone.instant(typed)


def users_folder() -> Path:
    """Where the program keeps what it is given no folder for."""
    from platformdirs import user_data_path

    return user_data_path("larp-terminal")


def new_journal(folder: Path) -> Words:
    return phrase(
        "The journal in {path} is new. If this game has been played, check --data.", path=folder
    )


def _discard(stream: TextIO) -> None:
    """Python flushes a stream again as it exits, and a second failure would change the status."""
    with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())
