"""What outlives any one flow at this terminal."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from terminal.referee.referee import Referee
from terminal.rules.fight.lineup import Lineup
from terminal.rules.game import Game
from terminal.station.views import Notice
from terminal.wording import Finding, Words

if TYPE_CHECKING:
    from terminal.station.flow import Flow


@dataclass(frozen=True)
class Fight:
    lineup: Lineup = field(default_factory=Lineup)
    rounds: int = 0  # already fought
    interruption: bool = False
    attacker: int | None = None  # the side, when it is known without asking

    def involves(self, character: str) -> bool:
        sides = self.lineup.sides
        return len(sides) > 1 and any(fighter.id == character for side in sides for fighter in side)


@dataclass(frozen=True)
class Maintenance:
    """The desk's errands outside the game. Each may take seconds, and may raise UserError."""

    fingerprint: str  # of the game's files
    sync: Callable[[], Sequence[Finding]]
    load_game: Callable[[], tuple[bool, Sequence[Finding]]]
    doctor: Callable[[], Sequence[Finding]]
    power_off: Callable[[], None]


@dataclass
class Services:
    referee: Referee
    maintenance: Maintenance
    # Passed in, because these two lead to every other flow and every flow leads back to them.
    home: Callable[[Services], Flow]
    line_up: Callable[[Services, Fight, Flow | None], Flow]
    uptime: Callable[[], float] = time.monotonic
    notice: Notice | None = None
    leaving: Literal["exit", "reload"] | None = None
    unsettled: bool = True  # a round on disk may still lack its winner's choice
    wrong_pins: int | None = None  # in a row; None until read from the journal
    pin_wait_until: float = 0
    _parked: dict[str, tuple[Fight, float]] = field(default_factory=dict)

    @property
    def game(self) -> Game:
        return self.referee.game

    def tell(self, words: Words, *, accepted: bool = True) -> None:
        self.notice = Notice(words, accepted)

    def settle(self) -> None:
        if self.unsettled:
            self.referee.settle_abandoned_round()
            self.unsettled = False

    def park(self, fight: Fight) -> None:
        """The fight goes on while others use the kiosk, until it ends by itself (rule 30)."""
        until = self.uptime() + self.game.settings.fight_timeout
        fighters = (fighter for fighter in fight.lineup.fighters if fighter.character)
        self._parked |= {fighter.id: (fight, until) for fighter in fighters}

    def unpark(self, lineup: Lineup) -> None:
        for fighter in lineup.fighters:
            self._parked.pop(fighter.id, None)

    def end_fights(self) -> None:
        self._parked.clear()

    def fight_of(self, character: str, on_screen: Fight | None = None) -> Fight | None:
        if on_screen and on_screen.involves(character):
            return on_screen
        fight, until = self._parked.get(character, (None, 0))
        return fight if self.uptime() < until else None
