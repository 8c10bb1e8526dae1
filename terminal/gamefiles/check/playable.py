"""Whether someone could ever meet a condition. A "no" is certain, and a "yes" only likely."""

from functools import cache
from itertools import islice

from terminal.rules.body.conditions import (
    DEAD,
    DOWN,
    HELPLESS,
    WOUNDED,
    Atom,
    Compare,
    Condition,
    Either,
    Facts,
    Not,
    Status,
    Term,
    atoms,
    meets,
)
from terminal.rules.game import Character, Game, Skill


class Prospects:
    def __init__(self, game: Game, given: set[str]) -> None:
        """`given` are the traits that some drug or effect gives. Nothing takes one's own away."""
        self._game, self._given = game, given
        rows = game.effect_rows.values()
        self._health_grows = any(it.what == "full" for row in rows for it in row.changes)
        self._has_armour = any(row.extra_health for row in rows)
        self._can_meet = cache(self._judge)
        self._two_who_meet = cache(self._find_two)

    def can_use(self, skill: Skill, who: Character | None = None) -> bool:
        """With no `who`, whether anyone could, whatever their traits and health."""
        able = (Not(DEAD), Not(HELPLESS)) if skill.combat else (Not(DEAD),)
        return not skill.trait or self._could(who, (*skill.trait, *able))

    def has_opponent(self, skill: Skill, who: Character | None = None) -> bool:
        condition = skill.opponent_trait
        if not skill.combat or meets(Facts(), condition):  # someone with no badge will do
            return True
        if who is None:
            return self._could(None, condition)
        return any(it != who.id for it in self._two_who_meet(condition))

    def _find_two(self, condition: Condition) -> list[str]:
        cast = (Character("", ""), *self._game.characters.values())
        return [*islice((it.id for it in cast if self._could(it, condition)), 2)]

    def _could(self, who: Character | None, condition: Condition) -> bool:
        if who is None:
            return self._can_meet(condition, None, None)
        full = None if self._health_grows else who.health or self._game.settings.health
        return self._can_meet(condition, frozenset(who.traits), full)

    def _judge(self, condition: Condition, traits: frozenset[str] | None, full: int | None) -> bool:
        """Tries each health that could matter. What play may change is taken to be as asked."""
        asked = dict(atoms(tuple(it for it in condition if not isinstance(it, Either))))

        def can_hold(term: Term, health: int) -> bool:
            if isinstance(term, Either):
                return any(can_hold(it, health) for it in term.terms)
            [(atom, wanted)] = atoms((term,))
            settled = self._settled(atom, traits, health, full)
            return (asked.get(atom, wanted) if settled is None else settled) == wanted

        numbers = [it.number for it, _ in atoms(condition) if isinstance(it, Compare)]
        near = {it + step for it in (0, full or 0, *numbers) for step in (-1, 0, 1)}
        healths = (it for it in near if it >= 0 and (full is None or it <= full))
        return any(all(can_hold(it, health) for it in condition) for health in healths)

    def _settled(
        self, atom: Atom, traits: frozenset[str] | None, health: int, full: int | None
    ) -> bool | None:
        """Whether it holds at that health, or None if that depends on play."""
        if isinstance(atom, str):
            if traits is None:
                return None
            return True if atom in traits else None if atom in self._given else False
        if isinstance(atom, Compare) and (atom.what == "health" or not self._has_armour):
            return meets(Facts(health=health), (atom,))
        if not isinstance(atom, Status):
            return None
        if not health:
            return {WOUNDED: True, DOWN: True, HELPLESS: True}.get(atom)
        is_wounded = None if full is None else health < full
        return {WOUNDED: is_wounded, DOWN: False, DEAD: False}.get(atom)
