"""A fighter, and the conditions that one can meet."""

from dataclasses import dataclass

from terminal.rules.body.conditions import Condition, Facts, meets
from terminal.rules.body.effects import Effect
from terminal.rules.game import ARMED, UNARMED, Arms, Character, Skill, Weapon
from terminal.rules.limits import Allowance
from terminal.rules.lookalikes import is_among
from terminal.rules.names import folded


@dataclass(frozen=True)
class Fighter:
    character: Character | None = None
    skill: Skill | None = None
    weapon: Weapon | None = None
    skill_ref: str = ""
    weapon_ref: str = ""
    badge_ref: str = ""  # empty unless the badge or the private card was shown
    number: int = 0  # what the kiosk calls an anonymous fighter, whose card is a secret
    effects: tuple[Effect, ...] = ()
    facts: Facts | None = None  # None: they have only what their row says
    seeming: Facts | None = None  # the same, if every drug were the one that it looks like
    shots: Allowance = Allowance()  # of the firearm  # noqa: RUF009
    allowance: Allowance = Allowance()  # of the card  # noqa: RUF009
    answer: bool = True  # to the card's question
    passive: bool = False  # rule 37: named by a badge alone, and said not to resist

    @property
    def id(self) -> str:
        """An anonymous fighter goes by the card's reference."""
        return self.character.id if self.character else self.skill_ref

    def holds(self, condition: Arms) -> bool:
        if not condition:
            return True
        names = (ARMED, self.weapon.id, *self.weapon.tags) if self.weapon else (UNARMED,)
        return not folded(condition).isdisjoint(folded(names))

    def has(self, condition: Condition, *, is_self: bool = False) -> bool:
        """Where failing would be seen: rule 56 lets no refusal give a fake away."""
        facts = self.seeming or self._facts
        return not condition or meets(facts._replace(is_self=is_self), condition)

    def truly_has(self, condition: Condition) -> bool:
        return not condition or meets(self._facts, condition)

    @property
    def _facts(self) -> Facts:
        return self.facts or Facts(folded(self.character.traits if self.character else ()))

    @property
    def can_shoot(self) -> bool:
        """Rules 20 and 46: holds a firearm and knows how to use that one."""
        weapon = self.weapon
        if not (self.character and weapon and weapon.firearm):
            return False
        names = (weapon.id, weapon.name, *weapon.tags)
        is_trained = not folded(self.character.firearms).isdisjoint(folded(names))
        return is_trained or any(is_among(it, names) for it in self._given)

    @property
    def _given(self) -> list[str]:
        return [trait for effect in self.effects for trait in effect.gives]


Side = tuple[Fighter, ...]
