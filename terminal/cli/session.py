"""One run of a command: opens the game, the journal and the clock when they are first needed."""

from __future__ import annotations

import json
import platform
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import click

from terminal.rules.game import Language
from terminal.wording import UserError, Words, joined, say

if TYPE_CHECKING:
    from terminal.gamefiles import GameFolder
    from terminal.journal import Clock, Journal
    from terminal.referee.referee import Referee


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
        return self.name or platform.node() or "terminal"

    @cached_property
    def data_folder(self) -> Path:
        if self.data:
            return self.data
        from platformdirs import user_data_path

        return user_data_path("larp-terminal") / self.folder.deck.game_id

    @cached_property
    def journal(self) -> Journal:
        from terminal.journal import Journal

        journal = Journal(self.data_folder, self.folder.key, self.terminal)
        for warning in journal.warnings:
            self.warn(warning)
        return journal

    @cached_property
    def clock(self) -> Clock:
        from terminal.journal import Clock

        return Clock(self.data_folder)

    @cached_property
    def referee(self) -> Referee:
        from terminal.referee.referee import Referee

        stated = self._stated_time()
        return Referee(self.folder.deck, self.journal, self.clock, stated)

    def say(self, words: Words) -> str:
        return say(words, self.language)

    def answer(self, facts: Mapping[str, object], *lines: Words) -> None:
        """Print `facts` for a program, or `lines` for a person."""
        if self.json:
            text = json.dumps(facts, ensure_ascii=False)
            # JSON escapes only the lowest control characters by itself.
            click.echo("".join(c if c.isprintable() else json.dumps(c)[1:-1] for c in text))
        else:
            for line in lines:
                click.echo(self.say(line))

    def warn(self, words: Words) -> None:
        click.echo(self.say(words), err=True)

    def refuse(self, error: UserError) -> None:
        if self.json:
            self.answer({"refused": error.code, "message": self.say(error.message)})
        else:
            self.warn(error.message)

    def wrong_usage(self, words: Words) -> click.UsageError:
        return click.UsageError(self.say(words), click.get_current_context())

    def _stated_time(self) -> datetime | None:
        if self.at is None:
            return None
        from terminal.gamefiles import parse_time

        try:
            return parse_time(self.at)
        except UserError as error:
            raise self.wrong_usage(joined(("--at", error.message), ": ")) from None
