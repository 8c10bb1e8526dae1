"""One chore in hand: the master to talk to, and the game to work on."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from terminal.cli.home.memory import Memory
from terminal.cli.session import Session
from terminal.ui.laptop.dialogue import Dialogue
from terminal.upkeep.machine.desktop import show
from terminal.wording import Finding, Words, phrase


class Play(NamedTuple):
    """A kiosk to run once the home screen has closed."""

    run: Callable[[], int]  # gives its exit status
    is_unattended: bool = False


@dataclass(kw_only=True)
class HomeSession(Session):
    """Says to the home screen what a command would print."""

    dialogue: Dialogue

    def answer(self, facts: Mapping[str, object], *lines: Words) -> None:
        level = facts.get("level")
        for line in lines:
            self.dialogue.tell(
                Finding(level if level in ("error", "warning") else "ok", self._short(line))
            )

    def warn(self, words: Words) -> None:
        self.dialogue.tell(Finding("warning", words))

    def _short(self, words: Words) -> Words:
        """A file of the game is named without the long way to its folder."""
        if isinstance(words, str) or not self.game:
            return words
        path = words.values.get("path")
        if isinstance(path, Path) and self.game in path.parents:
            return replace(words, values={**words.values, "path": path.relative_to(self.game)})
        return words

    @contextmanager
    def progress(self, label: Words = "") -> Iterator[Callable[[int, int], None]]:
        yield self.dialogue.progress

    def warn_of_edits(self) -> None:
        """Rule 51. It is no refusal: only a kiosk can begin the new run that may be the cure."""
        if self.data_folder.exists():
            self.warn_of_tables()


@dataclass
class Errand:
    dialogue: Dialogue
    memory: Memory
    options: Session  # as they were given to `home`, with the home screen's language as the locale

    @property
    def game(self) -> Path:
        return Path(self.memory.games[0])

    def session(self, name: str | None = None) -> HomeSession:
        """It reads the tables afresh. It has no --lang, so cards and kiosk speak the game's."""
        given = self.options
        return HomeSession(
            self.game,
            given.data,
            name or given.name or self.memory.terminal,
            locale=given.locale,
            dialogue=self.dialogue,
        )

    def open(self, path: Path, *, as_text: bool = False) -> None:
        if show(path, as_text=as_text):
            self.dialogue.tell(phrase("Opened in another window: {path}", path=path))
        else:
            message = phrase("No program here would open {path}. Open it yourself.", path=path)
            self.dialogue.tell(Finding("warning", message))
