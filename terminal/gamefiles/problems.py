"""What is wrong with a game's files, and where."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal, NamedTuple

from terminal.gamefiles import limits
from terminal.wording import UserError, Words, cause_of, joined, phrase

_GUESSING_EFFORT = 400_000  # letters compared: hundreds of guesses in a game of the usual size

Level = Literal["error", "warning"]


class Place(NamedTuple):
    file: str
    sheet: str | None = None
    row: int | None = None  # as a spreadsheet shows it
    column: str | None = None  # as the master headed it

    def words(self) -> Words:
        if self.file.endswith(".toml"):
            column = phrase("setting “{setting}”", setting=self.column)
        else:
            column = phrase("column “{column}”", column=self.column)
        parts = (
            self.file,
            self.sheet and phrase("sheet “{sheet}”", sheet=self.sheet),
            phrase("row {row}", row=self.row) if self.row else None,
            column if self.column else None,
        )
        return joined(filter(None, parts))


@dataclass(frozen=True)
class Problem:
    level: Level
    message: Words
    file: str
    sheet: str | None = None
    row: int | None = None
    column: str | None = None

    def words(self) -> Words:
        place = Place(self.file, self.sheet, self.row, self.column)
        return joined((place.words(), self.message), ": ")


class Unreadable(UserError):
    """A cell or a file cannot be read. The code that catches this adds the place."""

    def __init__(self, message: Words, row: int | None = None) -> None:
        super().__init__("unreadable", message)
        self.row = row


class Problems:
    """Collects errors and warnings, so that one run can report them all."""

    def __init__(self) -> None:
        self.found: list[Problem] = []
        self._counts: Counter[str] = Counter()
        self._effort_left = _GUESSING_EFFORT

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.found if problem.level == "error"]

    def error(self, place: Place, *sentences: Words | None) -> None:
        self._add("error", place, sentences)

    def warn(self, place: Place, *sentences: Words | None) -> None:
        self._add("warning", place, sentences)

    def _add(self, level: Level, place: Place, sentences: Iterable[Words | None]) -> None:
        self._counts[level] += 1
        if self._counts[level] <= limits.PROBLEMS:
            self.found.append(Problem(level, joined(filter(None, sentences), " "), *place))
        elif self._counts[level] == limits.PROBLEMS + 1:
            message = phrase(
                "The list stops here, at its limit of {n}. Fix these, and check again.",
                n=limits.PROBLEMS,
            )
            self.found.append(Problem(level, message, *place))

    @contextmanager
    def at(self, place: Place) -> Iterator[None]:
        """Record an Unreadable or OSError from the block as an error at `place`, and carry on."""
        try:
            yield
        except Unreadable as fault:
            self.error(place._replace(row=fault.row or place.row), fault.message)
        except OSError as error:
            self.error(place, phrase("This cannot be read: {cause}.", cause=cause_of(error)))

    def guess(self, word: str, known: Mapping[str, str]) -> Words | None:
        """A "Did you mean…?" with the nearest known word, or None.

        `known` maps folded spellings to the ones to show. Guessing stops once it has cost too much,
        so a big game with many faults is still checked quickly.
        """
        if self._effort_left <= 0:
            return None
        self._effort_left -= len(known) * len(word)
        from terminal.gamefiles.spelling import did_you_mean

        return did_you_mean(word, known)
