"""Rules 24-26 and 30: a fight of one or more rounds, and who is in one."""

from dataclasses import dataclass, field, replace

from terminal.rules.fight.lineup import Lineup


@dataclass(frozen=True)
class Fight:
    lineup: Lineup = field(default_factory=Lineup)
    rounds: int = 0  # already fought
    interruption: bool = False
    attacker: int | None = None  # the side, when it is known without asking

    @property
    def goes_on(self) -> bool:
        return len(self.lineup.sides) > 1

    @property
    def can_interrupt(self) -> bool:
        """Only a new fight can, and not one that answers a shot."""
        return not self.rounds and self.attacker is None

    def interrupting(self, side: int) -> "Fight":
        """The same fight, started by that side to interrupt an action."""
        return replace(self, interruption=True, attacker=side)

    def involves(self, character: str) -> bool:
        return self.goes_on and any(fighter.id == character for fighter in self.lineup.fighters)


class OpenFights:
    """Fights that go on while others use the kiosk. Times are seconds of uptime."""

    def __init__(self) -> None:
        self._by_character: dict[str, tuple[Fight, float]] = {}

    def keep(self, fight: Fight, until: float) -> None:
        fighters = (fighter for fighter in fight.lineup.fighters if fighter.character)
        self._by_character |= {fighter.id: (fight, until) for fighter in fighters}

    def leave(self, lineup: Lineup) -> None:
        for fighter in lineup.fighters:
            self._by_character.pop(fighter.id, None)

    def end_all(self) -> None:
        self._by_character.clear()

    def fight_of(self, character: str, now: float) -> Fight | None:
        fight, until = self._by_character.get(character, (None, 0))
        return fight if now < until else None
