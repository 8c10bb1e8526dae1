"""A fighter, and the conditions that one can meet."""

from dataclasses import dataclass

from terminal.rules.effects import Effect
from terminal.rules.game import ARMED, UNARMED, Arms, Character, Skill, Weapon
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

    def has(self, traits: tuple[str, ...]) -> bool:
        own = self.character.traits if self.character else ()
        given = (trait for effect in self.effects for trait in effect.gives)
        return folded(traits) <= folded((*own, *given))

    @property
    def can_shoot(self) -> bool:
        """Rule 20: holds a firearm and knows how to use that one."""
        training = self.character.firearms if self.character else ()
        return bool(self.weapon and self.weapon.firearm and training and self.holds(training))


Side = tuple[Fighter, ...]
