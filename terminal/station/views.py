"""What the kiosk shows, as plain data. A secret that is not in a view cannot reach the screen."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from terminal.wording import Words

Mood = Literal["plain", "quiet", "good", "warning", "bad"]


class Line(NamedTuple):
    words: Words
    mood: Mood = "plain"


@dataclass(frozen=True)
class HomeView:
    title: Words
    invitations: tuple[tuple[Words, Words], ...]  # what to show, and what comes of it
    call: Words
    lines: tuple[Line, ...] = ()
    paused: bool = False


@dataclass(frozen=True)
class FighterView:
    name: Words
    holds: Words
    has_card: bool
    last: bool
    is_awaited: bool = False  # their card was not shown for this round


@dataclass(frozen=True)
class LineupView:
    title: Words
    sides: tuple[tuple[FighterView, ...], ...]
    lines: tuple[Line, ...]


@dataclass(frozen=True)
class SideView:
    """One side of a verdict."""

    names: Words
    total: str
    won: bool
    sums: tuple[Words, ...]
    faults: tuple[Words, ...]

    @property
    def lines(self) -> list[Line]:
        return [*map(Line, self.sums), *(Line(fault, "bad") for fault in self.faults)]


@dataclass(frozen=True)
class VerdictView:
    banners: tuple[Words, ...]  # who won: the first that fits in big letters is used
    headline: Words
    mood: Mood
    arithmetic: Words | None  # with `sides`, left out when the game reveals only the outcome
    sides: tuple[SideView, ...]
    remarks: tuple[Line, ...]
    news: tuple[Words, ...] = ()  # what has followed from the verdict
    outcome: Words | None = None  # the latest of that, short enough for big letters

    @property
    def notes(self) -> list[Line]:
        return [*(Line(words, "bad") for words in self.news), *self.remarks]


@dataclass(frozen=True)
class SignView:
    """One word or number to be read from across the room."""

    banner: Words
    mood: Mood
    title: Words
    lines: tuple[Line, ...] = ()


@dataclass(frozen=True)
class PromptView:
    title: Words
    lines: tuple[Line, ...] = ()


@dataclass(frozen=True)
class TextView:
    """Text of any length. Only the screen knows how many pages it takes, so `page` wraps."""

    title: Words
    lines: tuple[Line, ...]
    page: int = 0


@dataclass(frozen=True)
class CameraView:
    """Shown beside a large, sharp viewfinder."""

    state: Words
    mood: Mood
    advice: Words
    gauges: tuple[Line, ...] = ()
    codes: tuple[Line, ...] = ()


View = HomeView | LineupView | VerdictView | SignView | PromptView | TextView | CameraView


@dataclass(frozen=True, eq=False)
class Notice:
    """The flash after a scan or a refusal. Two equal ones are still two flashes."""

    words: Words
    accepted: bool
