"""The whole truth about one character at one moment. `visibility` says who may see what of it."""

from dataclasses import dataclass
from functools import cached_property

from terminal.rules.body.body import Body
from terminal.rules.body.effects import Effect
from terminal.rules.fight.fighters import Fighter
from terminal.rules.game import Character, Skill
from terminal.rules.history.snapshot import Snapshot
from terminal.rules.limits import Allowance, allowance, tally_of
from terminal.rules.names import fold
from terminal.rules.permissions import embodied


@dataclass(frozen=True)
class CharacterState:
    snapshot: Snapshot
    character: Character

    @cached_property
    def body(self) -> Body:
        return self.snapshot.body(self.character)

    @cached_property
    def believed_body(self) -> Body:
        """As it would be if every drug were the one that it looks like."""
        return self.snapshot.bodies(self.character, "believed")[0]

    @cached_property
    def guessed_bodies(self) -> list[Body]:
        """One for each thing that their drugs could have been."""
        return self.snapshot.bodies(self.character, "guessed")

    @property
    def believed_doses(self) -> list[Effect]:
        """All that were taken in this run."""
        return [it.seems or it.effect for it in self.snapshot.doses_taken(self.character)]

    def as_fighter(self, fighter: Fighter, terminal: str) -> Fighter:
        believed = self.believed_body if self.snapshot.game.asks_about_fakes else None
        return embodied(fighter, self.body, terminal, believed)

    def may_name(self, effect: Effect) -> bool:
        """Rule 43: players hear of no effect that only a disguise or a branch has brought."""
        known = (it for it in self.believed_body.doses if it.acted and not it.source.branched)
        return any(it.key == fold(effect.id) for it in known)

    def allowances(self) -> list[tuple[Skill, Allowance]]:
        """For their own limited skills."""
        who, snapshot = self.character, self.snapshot
        skills = (snapshot.game.skills[it] for it in who.skills)
        return [
            (it, allowance(it, snapshot.uses(tally_of(who.id, it.id, "")), snapshot.now))
            for it in skills
            if it.is_limited
        ]
