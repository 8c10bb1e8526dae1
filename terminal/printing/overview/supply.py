"""Which drugs, effects and weapons players can come by with no master's help.

Each term of a condition is tried alone. So "never" is certain, and "can" is only likely.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from functools import cache

from msgspec.structs import replace

from terminal.rules.body.conditions import (
    Condition,
    Dosed,
    Doses,
    Either,
    Facts,
    Moment,
    Not,
    Term,
    Under,
    meets,
)
from terminal.rules.body.effects import Effect
from terminal.rules.drugs import too_late
from terminal.rules.fight.fighters import Fighter
from terminal.rules.game import Arms, Character, Drug, Game, Skill, Weapon
from terminal.rules.game_time import NEVER, GameTime, later
from terminal.rules.names import fold, folded
from terminal.wording import Words, counted, joined, phrase
from terminal.wording.conditions import in_words

START = GameTime(timedelta())
_ANYONE = Character("", "")


def runs_out(effect: Effect) -> bool:
    return effect.state != "dead" and effect.end(later(START, effect.delay)) < NEVER


def brings(effect: Effect, term: str | Under | Doses) -> bool:
    """Whether enough doses of it make the term hold."""
    dose = Dosed(fold(effect.id), effect.gives, bool(effect.duration or effect.lasts))
    asked = replace(term, least=1) if isinstance(term, Doses) else term
    return meets(Facts(folded(effect.gives), (dose,)), (asked,))


class Supply:
    def __init__(self, game: Game, now: datetime) -> None:
        self.game, self._now = game, now
        self.cast = list(game.characters.values()) or [_ANYONE]
        self.weapons = [it for it in game.weapons.values() if it.copies]
        self.effects = {it.id: game.effect(it) for it in game.effect_rows.values()}
        self._owners: defaultdict[str, list[Character]] = defaultdict(list)
        self._starters: defaultdict[str, list[str]] = defaultdict(list)
        for who in self.cast:
            for skill in who.skills:
                self._owners[skill].append(who)
            for effect in who.effects:
                self._starters[effect].append(who.name)
        self.sources: defaultdict[str, list[Words]] = defaultdict(list)  # chains aside
        self.got: dict[str, Effect] = {}
        self.can_come = cache(self._can_come)
        while self._grow():  # a trait that one row gives may open the way to another
            pass

    def holders(self, skill: Skill) -> list[Character]:
        return self.cast if skill.copies else self._owners[skill.id]

    def can_wield(self, arms: Arms) -> bool:
        return any(Fighter(weapon=it).holds(arms) for it in (None, *self.weapons))

    def can_meet(self, condition: Condition, among: Iterable[Character] | None = None) -> bool:
        people = self.cast if among is None else among
        return any(all(self._can_hold(it, who) for it in condition) for who in people)

    def obstacle(self, skill: Skill) -> Words | None:
        """Why nobody can ever use it."""
        if not self.holders(skill):
            return phrase("Nobody has this card.")
        if not self.can_wield(skill.weapon) or not self.can_wield(skill.opponent_weapon):
            return phrase("No such weapon has a card.")
        if not self.can_meet(skill.trait, self.holders(skill)):
            return phrase("No holder can meet its condition without a master's help.")
        if skill.combat and not self.can_meet(skill.opponent_trait):
            return phrase("No opponent can meet its condition without a master's help.")
        return None

    def _can_hold(self, term: Term, who: Character) -> bool:
        match term:
            case str():
                return fold(term) in folded(who.traits) or self.can_come(term)
            case Not(atom=str(trait)):
                return fold(trait) not in folded(who.traits)
            case Either():
                return any(self._can_hold(it, who) for it in term.terms)
            case Under() | Doses():
                return self.can_come(term)
            case Moment():
                return self.can_wield(term.by)
        return True

    def _can_come(self, term: str | Under | Doses) -> bool:
        return any(brings(it, term) for it in self.got.values())

    def _grow(self) -> bool:
        before, offers = len(self.got), list(self._offers())
        self.sources.clear()
        for row, source in offers:
            self.sources[row].append(source)
            self._give(self.effects[row])
        return len(self.got) > before

    def _give(self, effect: Effect) -> None:
        if effect.otherwise:
            self._give(effect.otherwise)
        if not self.can_meet(effect.target):
            return
        if effect.id not in self.got:
            self.got[effect.id] = effect
            self.can_come.cache_clear()
        for follower in effect.then if runs_out(effect) else ():
            self._give(follower)

    def _offers(self) -> Iterator[tuple[str, Words]]:
        """Each way to get a row, with what is in play so far."""
        game = self.game
        for drug in game.drugs.values():
            if drug.copies and self._is_usable(game.seems(drug)):
                yield drug.id, counted("{n} label", "{n} labels", drug.copies)
        cards = [
            (game.effects.get(it.effect or ""), it.name) for it in self.weapons if self._hits(it)
        ]
        for skill in game.skills.values():
            rows = [game.effects.get(skill.effect or "")]
            rows += map(game.effect_of, skill.actions if skill.combat else ())
            if any(rows) and not self.obstacle(skill):
                cards += ((row, skill.name) for row in rows)
        for row, name in cards:
            if row and self.can_meet(row.requirement):
                yield row.id, name
        for row in game.effects.values():
            if row.when and self.can_meet(row.when):
                yield row.id, phrase("by itself, on: {what}", what=in_words(row.when))
        for effect, names in self._starters.items():
            yield effect, phrase("from the start: {names}", names=joined(dict.fromkeys(names)))

    def _is_usable(self, drug: Drug) -> bool:
        ends = drug.expires and too_late(drug.expires, self.game.zone, lambda: self._now)
        is_fresh = not ends or self._now < ends
        return is_fresh and self.can_meet(drug.giver_trait) and self.can_meet(drug.requirement)

    def _hits(self, weapon: Weapon) -> bool:
        """A firearm gives its effect only by a shot, which takes training."""
        if not (weapon.effect and weapon.firearm):
            return True
        effects = tuple(self.got.values())
        return any(Fighter(who, weapon=weapon, effects=effects).can_shoot for who in self.cast)
