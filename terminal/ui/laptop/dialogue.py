"""How a chore talks to the master. It runs on a thread of its own, so it can wait for answers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from queue import SimpleQueue
from typing import TypeVar

from textual.message import Message

from terminal.wording import Finding, Words

Choice = TypeVar("Choice")


class Cancelled(Exception):
    """The master left a question unanswered."""


@dataclass
class Told(Message):
    finding: Finding


@dataclass
class Progressed(Message):
    done: int
    total: int


@dataclass
class Asked(Message):
    """With no options, the answer is typed."""

    question: Words
    options: Sequence[Words] = ()
    suggestion: str = ""


class Dialogue:
    def __init__(self, post: Callable[[Message], object]) -> None:
        self._post = post
        self.answers: SimpleQueue[str | int | None] = SimpleQueue()  # None cancels

    def tell(self, *findings: Finding | Words) -> None:
        for it in findings:
            self._post(Told(it if isinstance(it, Finding) else Finding("ok", it)))

    def progress(self, done: int, total: int) -> None:
        self._post(Progressed(done, total))

    def choose(self, question: Words, options: Sequence[tuple[Words, Choice]]) -> Choice:
        return options[int(self._ask(Asked(question, [label for label, _ in options])))][1]

    def type_in(self, question: Words, suggestion: str = "") -> str:
        """Never blank."""
        return str(self._ask(Asked(question, suggestion=suggestion)))

    def _ask(self, asked: Asked) -> str | int:
        self._post(asked)
        if (answer := self.answers.get()) is None:
            raise Cancelled
        return answer
