"""How cards, read in order, become fighters on sides."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from terminal.rules.cards import NAME_CARDS, Card
from terminal.rules.fight.fighters import Fighter, Side
from terminal.rules.game import Game
from terminal.rules.refusal import Refusal


@dataclass(frozen=True)
class Lineup:
    fighters: tuple[Fighter, ...] = ()  # in the order scanned, which breaks ties (rule 12)
    places: tuple[int, ...] = ()  # each fighter's side, from 0
    last: int | None = None  # who showed a card last, and so gets the next weapon

    @property
    def sides(self) -> tuple[Side, ...]:
        return tuple(self.side(place) for place in sorted(set(self.places)))

    def side(self, place: int) -> Side:
        return tuple(f for f, at in zip(self.fighters, self.places, strict=True) if at == place)

    def is_surrounded(self, side: Side) -> bool:
        return len(side) == 1 and len(self.fighters) > 2

    def owner_of(self, card: Card) -> int | None:
        """The fighter, already in, whose badge or card this is."""
        for index, fighter in enumerate(self.fighters):
            if card.owner and fighter.character and fighter.character.id == card.owner:
                return index
            if "#" in card.ref and card.ref in (fighter.skill_ref, fighter.weapon_ref):
                return index
        return None

    def taker_of(self, card: Card) -> int | None:
        """The fighter whom the card goes to. None: it starts a new one."""
        if card.kind not in (*NAME_CARDS, "skill", "weapon"):
            raise Refusal("not_for_fights")
        if card.kind == "weapon":
            if self.last is None:
                raise Refusal("no_fighter")
            return self.last
        if card.owner or self.owner_of(card) is not None:
            return self.owner_of(card)
        return self.last if self.last is not None and not self.fighters[self.last].skill else None

    def add(self, game: Game, card: Card, place: int) -> Lineup:
        """`place` is the side for a new fighter. A second card or weapon replaces the first."""
        taker = self.taker_of(card)
        if taker is not None:
            return self.give(game, card, taker)
        fighter = Fighter(game.characters[card.owner] if card.owner else None)
        return self.join(fighter, place).give(game, card, len(self.fighters))

    def give(self, game: Game, card: Card, index: int) -> Lineup:
        fighter = self.fighters[index]
        if card.kind == "skill":
            fighter = replace(fighter, skill=game.skills[card.subject], skill_ref=card.ref)
        elif card.kind == "weapon":
            fighter = replace(fighter, weapon=game.weapons[card.subject], weapon_ref=card.ref)
        else:
            fighter = replace(fighter, badge_ref=card.ref)
        return self.change(index, fighter)

    def change(self, index: int, fighter: Fighter) -> Lineup:
        """Replace one fighter. If another held their numbered weapon, that one loses it."""
        handed = fighter.weapon_ref if "#" in fighter.weapon_ref else None
        others = [_unarmed(f) if f.weapon_ref == handed else f for f in self.fighters]
        return Lineup((*others[:index], fighter, *others[index + 1 :]), self.places, index)

    def disarm(self, index: int) -> Lineup:
        return self.change(index, _unarmed(self.fighters[index]))

    def join(self, fighter: Fighter, place: int) -> Lineup:
        number = 1 + max((other.number for other in self.fighters), default=0)
        grown = Lineup((*self.fighters, fighter), (*self.places, place))
        return grown.change(len(self.fighters), replace(fighter, number=number))

    def move(self, index: int, place: int) -> Lineup:
        places = (*self.places[:index], place, *self.places[index + 1 :])
        return replace(self, places=places)

    def move_on(self, index: int) -> Lineup:
        """To the next side."""
        return self.move(index, (self.places[index] + 1) % (max(1, *self.places) + 1))

    def without(self, *leaving: int) -> Lineup:
        staying = [index for index in range(len(self.fighters)) if index not in leaving]
        return Lineup(
            tuple(self.fighters[index] for index in staying),
            tuple(self.places[index] for index in staying),
        )


def written_lineup(game: Game, sides: Sequence[Sequence[Card]]) -> Lineup:
    """A line-up written out side by side. Here a repeat is a slip, not a change of mind."""
    lineup = Lineup()
    for place, cards in enumerate(sides):
        lineup = replace(lineup, last=None)
        for card in cards:
            _refuse_repeats(lineup, card, place)
            lineup = lineup.add(game, card, place)
    return lineup


def _refuse_repeats(lineup: Lineup, card: Card, place: int) -> None:
    taker = lineup.taker_of(card)
    if taker is None:
        return
    if card.kind == "weapon" and lineup.owner_of(card) not in (None, taker):
        raise Refusal("duplicate_card", ref=card.ref)
    fighter = lineup.fighters[taker]
    name = fighter.character.name if fighter.character else fighter.id
    if lineup.places[taker] != place or (card.kind in NAME_CARDS and fighter.badge_ref):
        raise Refusal("duplicate_fighter", name=name)
    if card.kind == "skill" and fighter.skill:
        raise Refusal("second_card", name=name)
    if card.kind == "weapon" and fighter.weapon:
        raise Refusal("second_weapon", name=name)


def _unarmed(fighter: Fighter) -> Fighter:
    return replace(fighter, weapon=None, weapon_ref="")
