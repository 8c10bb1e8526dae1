"""A line-up as it is scanned in. What the order of scans does not settle is kept open, to be asked.

Nothing here may depend on which skill a card is.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from terminal.rules.cards import Card, asks_for_proof, only_names
from terminal.rules.fight.battles import is_mass_battle
from terminal.rules.fight.fighters import Fighter
from terminal.rules.fight.fights import Fight
from terminal.rules.fight.lineup import Lineup
from terminal.rules.game import Character, Game

MOST_NAMED = 2  # badges that are remembered; earlier ones were passers-by


@dataclass(frozen=True)
class Draft:
    """An *item* is a weapon, or a skill card with no owner."""

    game: Game
    fight: Fight
    loose: tuple[Card, ...] = ()  # items whose holder must be asked
    guessed: frozenset[str] = frozenset()  # refs of items that went by the order of scans
    shown: frozenset[str] = frozenset()  # refs of all the cards scanned for this round
    named: tuple[Character, ...] = ()  # by a badge alone, and so not in the fight
    sides_stated: bool = False
    swapped: bool = False  # the attacker is not the one that it would be

    @property
    def lineup(self) -> Lineup:
        return self.fight.lineup

    @property
    def is_plain(self) -> bool:
        """A duel in which nothing was assumed."""
        fighters = self.lineup.fighters
        extras = self.loose or self.guessed or self.named
        return (
            len(fighters) == 2 and not extras and not any(f.weapon or f.passive for f in fighters)
        )

    @property
    def attacker(self) -> int | None:
        """Rule 46: the side of the first card scanned, in a game where it matters and is open."""
        fight, lineup = self.fight, self.lineup
        is_open = fight.attacker is None or fight.rounds
        if (
            not (self.game.asks_who_attacked and is_open and len(lineup.sides) == 2)
            or is_mass_battle(lineup.sides)
            or any(it.passive for it in lineup.fighters)
        ):
            return None
        first = (
            int(lineup.places[0] > min(lineup.places)) if fight.attacker is None else fight.attacker
        )
        return first ^ self.swapped

    @property
    def asks_who_is_alone(self) -> bool:
        return len(self.lineup.fighters) > 2 and not (self.sides_stated or self.fight.rounds)

    @property
    def has_question(self) -> bool:
        return self.fight.goes_on and bool(self.loose or self.asks_who_is_alone)

    def add(self, card: Card) -> Draft:
        if only_names(self.game, card):
            return self._name(self.game.characters[card.subject])
        draft = self._add_own(card) if card.owner else self._add_item(card)
        return replace(draft, shown=self.shown | {card.ref})

    def with_lineup(self, lineup: Lineup) -> Draft:
        return replace(self, fight=replace(self.fight, lineup=lineup))

    def with_sides(self, lineup: Lineup) -> Draft:
        """The players have said who stands where."""
        return replace(self.with_lineup(lineup), sides_stated=True)

    def held_items(self) -> Iterator[tuple[Card, int]]:
        """Those that could be someone else's, each with its holder."""
        for index, fighter in enumerate(self.lineup.fighters):
            if weapon := _item_of(fighter, "weapon"):
                yield weapon, index
            if (card := _item_of(fighter, "skill")) and card.ref in self.guessed:
                yield card, index

    def hand(self, item: Card, holder: int | None) -> Draft:
        """The players say whose it is. If that fighter held another, it is asked about in turn."""
        draft = self._take_away(item)
        if holder is None:
            return draft
        other = _item_of(draft.lineup.fighters[holder], item.kind)
        if other and other.ref in self.guessed:
            draft = draft.loosen(other)
        return draft._give(item, holder)._by_elimination()

    def stand_apart(self, item: Card) -> Draft:
        """The card is an anonymous fighter's, in a game that allows them."""
        draft = self._take_away(item)
        return draft.with_lineup(draft.lineup.join(Fighter(), draft._free_place()))._give(
            item, len(draft.lineup.fighters)
        )

    def alone(self, index: int) -> Draft:
        places = tuple(int(other != index) for other in range(len(self.lineup.fighters)))
        return self.with_sides(replace(self.lineup, places=places))

    def attack(self, victim: Character) -> Draft:
        """Everyone against someone named by badge, who is said not to resist."""
        lineup = replace(self.lineup, places=(0,) * len(self.lineup.fighters))
        draft = self.with_sides(lineup.join(Fighter(victim, passive=True), 1))
        return replace(draft, fight=replace(draft.fight, attacker=0), named=())

    def without_card(self, absent: Fighter) -> Draft:
        """Their card is from before a silence, so they are only named, and attacked as such."""
        assert absent.character
        others = self.with_lineup(self.lineup.without(self.lineup.fighters.index(absent)))
        return others.attack(absent.character)

    def possible_victims(self) -> tuple[Character, ...]:
        """Only in a new fight, and only one at a time."""
        fighters = self.lineup.fighters
        is_new = fighters and not self.fight.rounds and not any(it.passive for it in fighters)
        return self.named if is_new else ()

    def possible_shots(self) -> Iterator[tuple[Fighter, Character | None]]:
        """Who may have come to shoot at whom, not to fight. None: at someone yet to be named."""
        fighters = self.lineup.fighters
        if len(fighters) > 2 or not self.fight.can_interrupt or self.fight.interruption:
            return
        if len(fighters) == 1 and self.loose:
            yield from self.hand(self.loose[0], 0).possible_shots()
            return
        for shooter in fighters:
            if shooter.weapon and shooter.weapon.firearm:
                others = [it.character for it in fighters if it is not shooter]
                yield from ((shooter, target) for target in others or self.named[::-1] or [None])

    def _name(self, character: Character) -> Draft:
        if any(fighter.character == character for fighter in self.lineup.fighters):
            return self
        others = [other for other in self.named if other != character]
        return replace(self, named=(*others, character)[-MOST_NAMED:])

    def _add_own(self, card: Card) -> Draft:
        index = self.lineup.owner_of(card)
        draft = self
        if index is not None and card.kind == "skill":
            other = _item_of(self.lineup.fighters[index], "skill")
            draft = self.loosen(other) if other and other.ref in self.guessed else self
        lineup = draft.lineup.add(self.game, card, self._free_place())
        assert lineup.last is not None
        lineup = lineup.change(lineup.last, replace(lineup.fighters[lineup.last], passive=False))
        named = tuple(other for other in self.named if other.id != card.owner)
        return replace(draft.with_lineup(lineup), named=named)

    def _add_item(self, item: Card) -> Draft:
        lineup, holder = self.lineup, self.lineup.owner_of(item)
        if item in self.loose:
            return self
        if holder is not None:
            if holder == lineup.last or item.kind == "skill":
                return self.with_lineup(replace(lineup, last=holder))
            return self.loosen(item)  # handed over, or only scanned twice
        last = None if lineup.last is None else lineup.fighters[lineup.last]
        if item.kind == "skill" and not asks_for_proof(self.game) and (not last or last.skill):
            return self.stand_apart(item)
        if lineup.last is None or not last or last.passive:
            return self.loosen(item)
        held = last.weapon_ref if item.kind == "weapon" else last.skill_ref
        if held in self.guessed and (other := _item_of(last, item.kind)):
            return self.loosen(other).loosen(item)
        if held in self.shown or any(other.kind == item.kind for other in self.loose):
            return self.loosen(item)
        return replace(self._give(item, lineup.last), guessed=self.guessed | {item.ref})

    def _by_elimination(self) -> Draft:
        """The last loose item goes to the only fighter who has none, for the players to check."""
        if len(self.loose) != 1:
            return self
        [item] = self.loose
        free = [
            index
            for index, it in enumerate(self.lineup.fighters)
            if not (it.passive or (it.weapon if item.kind == "weapon" else it.skill))
        ]
        if len(free) != 1:
            return self
        draft = self._take_away(item)._give(item, free[0])
        return replace(draft, guessed=draft.guessed | {item.ref})

    def _free_place(self) -> int:
        """The side for a new fighter: an empty one, or else the second, if anyone may join it."""
        lineup = self.lineup
        if 0 not in lineup.places or any(fighter.passive for fighter in lineup.side(1)):
            return 0
        return 1

    def _give(self, item: Card, index: int) -> Draft:
        return self.with_lineup(self.lineup.give(self.game, item, index))

    def loosen(self, item: Card) -> Draft:
        draft = self._take_away(item)
        return replace(draft, loose=(*draft.loose, item))

    def _take_away(self, item: Card) -> Draft:
        lineup, holder = self.lineup, self.lineup.owner_of(item)
        if holder is not None:
            fighter = replace(lineup.fighters[holder], skill=None, skill_ref="")
            changed = (
                lineup.disarm(holder) if item.kind == "weapon" else lineup.change(holder, fighter)
            )
            lineup = replace(changed, last=lineup.last)
        loose = tuple(other for other in self.loose if other != item)
        return replace(self.with_lineup(lineup), loose=loose, guessed=self.guessed - {item.ref})


def _item_of(fighter: Fighter, kind: str) -> Card | None:
    if kind == "weapon" and fighter.weapon:
        return Card(fighter.weapon_ref, "weapon", fighter.weapon.id)
    if kind == "skill" and fighter.skill and "#" in fighter.skill_ref:
        return Card(fighter.skill_ref, "skill", fighter.skill.id)
    return None
