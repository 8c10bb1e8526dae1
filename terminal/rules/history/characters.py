"""The whole truth about one character at one moment. `visibility` says who may see what of it."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from terminal.rules.drugs import veiled
from terminal.rules.effects import Effect
from terminal.rules.game import Character, Game
from terminal.rules.history.body import Body
from terminal.rules.history.history import History


@dataclass(frozen=True)
class CharacterState:
    game: Game
    history: History
    character: Character
    now: datetime  # on the timeline

    @cached_property
    def body(self) -> Body:
        return self._body(believed=False)

    @cached_property
    def believed_body(self) -> Body:
        """As it would be if every drug were the one that it looks like."""
        return self._body(believed=True)

    @property
    def believed_doses(self) -> list[Effect]:
        """All that were ever taken."""
        return [dose.believed for _, dose in self.history.doses_taken(self.character.id)]

    @property
    def is_veiled(self) -> bool:
        return veiled(self.game, self.history.doses_taken(self.character.id), self.now)

    def _body(self, *, believed: bool) -> Body:
        full = self.game.full_health(self.character)
        body = self.history.body(self.character.id, full, self.now, believed=believed)
        doses = (replace(dose, effect=dose.effect.spelt_as_in(self.game)) for dose in body.doses)
        return replace(body, doses=tuple(doses))
