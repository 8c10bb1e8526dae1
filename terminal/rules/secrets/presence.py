"""Rule 62: every harm rests on the victim's own card, or on a proven actor's recorded word."""

from collections.abc import Hashable, Iterator

from terminal.rules.cards import Card, proves
from terminal.rules.events import Dose, Event, Round, Shot, SkillUse
from terminal.rules.fight.fighters import Fighter
from terminal.rules.fight.lineup import Lineup
from terminal.rules.game import Character, Game

SILENCE = 10
"""Seconds with no input after which whoever was here may have gone."""


class Presence:
    """Who has shown that they are at the kiosk."""

    def __init__(self) -> None:
        self._shown: set[str] = set()  # since the last round
        self._last_round: Hashable = None  # its cards, while a repeat needs no scan

    def note(self, game: Game, card: Card) -> None:
        if card.owner and proves(game, card):
            self._shown.add(card.owner)

    def forget(self, who: Character | None = None) -> None:
        """Everyone after a silence or a turn; one whose card was shown for something else."""
        if who:
            self._shown.discard(who.id)
        else:
            self._shown, self._last_round = set(), None

    def change_the_odds(self) -> None:
        """By a dose or a new attacker: the same cards are no longer the same round."""
        self._last_round = None

    def begin_round(self, lineup: Lineup) -> None:
        self._shown, self._last_round = set(), _cards(lineup)

    def end_round(self, lineup: Lineup) -> None:
        """`lineup` is what the round has left. A silence within the round is not made good."""
        self._shown, self._last_round = set(), self._last_round and _cards(lineup)

    def is_here(self, who: Character) -> bool:
        return who.id in self._shown

    def missing_from(self, lineup: Lineup) -> list[Fighter]:
        """Those who must show a card before this round. The anonymous keep no wounds."""
        if _cards(lineup) == self._last_round:
            return []
        fighters = (it for it in lineup.fighters if it.character and not it.passive)
        return [it for it in fighters if it.id not in self._shown]


def words_given(event: Event) -> Iterator[tuple[str, str]]:
    """For what rests on someone's word: whom it was done to, and who says so."""
    match event:
        case Round(confirmed_by=str() as actor):
            fighters = (it for side in event.sides for it in side.fighters)
            yield from (
                (it.character, actor) for it in fighters if it.character and "passive" in it.illegal
            )
        case (
            Dose(to=str() as victim, confirmed_by=str() as actor)
            | SkillUse(to=str() as victim, confirmed_by=str() as actor)
        ):
            yield victim, actor
        case Shot(hit=str() as victim):
            yield victim, event.shooter


def _cards(lineup: Lineup) -> Hashable:
    held = zip(lineup.fighters, lineup.places, strict=True)
    return frozenset((it.id, it.skill_ref, it.weapon_ref, it.passive, side) for it, side in held)
