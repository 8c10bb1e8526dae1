"""The whole truth about one character at one moment. `visibility` says who may see what of it."""

from dataclasses import dataclass
from functools import cached_property

from terminal.rules.body.body import Body
from terminal.rules.body.effects import Effect
from terminal.rules.body.impacts import SetSheet
from terminal.rules.body.replay import Telling
from terminal.rules.game import Character, Game, Skill
from terminal.rules.game_time import GameTime
from terminal.rules.history.history import History
from terminal.rules.limits import Allowance, allowance, tally_of
from terminal.rules.names import fold


@dataclass(frozen=True)
class CharacterState:
    game: Game
    history: History
    character: Character
    now: GameTime

    @cached_property
    def body(self) -> Body:
        return self._bodies("true")[0]

    @cached_property
    def believed_body(self) -> Body:
        return self._bodies("believed")[0]

    @cached_property
    def guessed_bodies(self) -> list[Body]:
        return self._bodies("guessed")

    @property
    def believed_doses(self) -> list[Effect]:
        """All that were ever taken."""
        return [it.seems or it.effect for it in self.history.doses_taken(self.character.id)]

    def may_name(self, effect: Effect) -> bool:
        """Rule 43: players hear of no effect that only a disguised drug has brought about."""
        return any(fold(it.id) == fold(effect.id) for it in self.believed_body.effects)

    def allowances(self) -> list[tuple[Skill, Allowance]]:
        """For their own limited skills."""
        who = self.character
        skills = (self.game.skills[it] for it in who.skills)
        return [
            (it, allowance(it, self.history.uses(tally_of(who.id, it.id, "")), self.now))
            for it in skills
            if it.is_limited
        ]

    def _bodies(self, telling: Telling) -> list[Body]:
        start = SetSheet(self.game.sheet(self.character), self.game.reactions)
        return self.history.bodies(self.character.id, start, self.now, telling, self.game.fakes)
