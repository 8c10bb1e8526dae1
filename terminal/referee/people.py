"""How characters are, what they may do, and a master's own wounds and healing."""

from dataclasses import replace

from terminal.referee.archive import Archive
from terminal.rules.events import Cause, HealthChange
from terminal.rules.fight.fighters import Fighter
from terminal.rules.fight.fights import Fight, OpenFights
from terminal.rules.fight.records import id_of, wounds_of
from terminal.rules.game import Character, Game
from terminal.rules.history.characters import CharacterState
from terminal.rules.permissions import Activity, Actor, Permission, may
from terminal.rules.seen import SeenCharacter, Viewer
from terminal.rules.visibility import see


class People:
    def __init__(self, game: Game, archive: Archive, open_fights: OpenFights) -> None:
        self._game, self._archive, self._open_fights = game, archive, open_fights

    def see(self, viewer: Viewer, character: Character) -> SeenCharacter:
        return see(viewer, self.state(character))

    def may(
        self,
        who: Fighter | Character | None,
        activity: Activity,
        during: Fight | None = None,
    ) -> Permission:
        """`during` is the fight on screen."""
        fighter = who if isinstance(who, Fighter) else Fighter(who)
        if not fighter.character:
            return may(Actor(fighter, fight=during), activity)
        state = self.state(fighter.character)
        effects = state.body.effects
        if not (during and during.involves(fighter.id)):
            during = self._open_fights.fight_of(fighter.id, self._archive.uptime())
        return may(Actor(replace(fighter, effects=effects), state.body.capable, during), activity)

    def change_health(
        self, who: Character, change: int, cause: Cause = "master", by: Character | None = None
    ) -> HealthChange:
        """A `fight` or a `shot` is one that happened away from the terminal."""
        return self._archive.record(HealthChange(cause, id_of(by), wounds_of(who, -change)))

    def state(self, character: Character) -> CharacterState:
        """The whole truth, for the referee's other parts."""
        now = self._archive.timeline_now()  # first: it may leave a mark that moves events
        return CharacterState(self._game, self._archive.history, character, now)
