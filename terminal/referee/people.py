"""How characters are, what they may do, and a master's own wounds, healing and effects."""

from dataclasses import replace
from datetime import datetime

from terminal.referee.viewpoint import Viewpoint
from terminal.rules.events import Cause, EffectChange, HealthChange
from terminal.rules.fight.fighters import Fighter
from terminal.rules.fight.fights import Fight, OpenFights
from terminal.rules.fight.records import id_of, wounds_of
from terminal.rules.game import Character, Drug, EffectRow, Game
from terminal.rules.game_time import game_time
from terminal.rules.history.characters import CharacterState
from terminal.rules.limits import allowance, tally_of
from terminal.rules.names import fold
from terminal.rules.permissions import Activity, Actor, Getting, Permission, embodied, may
from terminal.rules.refusal import Refusal
from terminal.rules.secrets.seen import SeenCharacter, Viewer
from terminal.rules.secrets.visibility import see
from terminal.rules.zones import after


class People:
    def __init__(self, game: Game, view: Viewpoint, open_fights: OpenFights) -> None:
        self._game = game
        self._view, self._open_fights = view, open_fights

    def see(self, viewer: Viewer, character: Character) -> SeenCharacter:
        return see(viewer, self.state(character))

    def board(self) -> list[SeenCharacter]:
        """Everyone as a master sees them, the most urgent first."""
        now, characters = self._view.timeline_now(), self._game.characters.values()
        seen = (see(Viewer.MASTER, self._state_at(who, now)) for who in characters)
        return sorted(seen, key=SeenCharacter.urgency)

    def may(
        self,
        who: Fighter | Character | None,
        activity: Activity,
        during: Fight | None = None,
    ) -> Permission:
        """`during` is the fight on screen."""
        fighter = who if isinstance(who, Fighter) else Fighter(who)
        now = self._view.timeline_now()
        actor = Actor(
            self._with_allowance(fighter, now),
            None,
            during,
            game_time(now),
            self._view.clock_now(),
            self._game.zone,
        )
        if not fighter.character:
            return may(actor, activity)
        state = self._state_at(fighter.character, now)
        if not (during and during.involves(fighter.id)):
            during = self._open_fights.fight_of(fighter.id, self._view.uptime())
        fighter = embodied(actor.fighter, state.body)
        actor = replace(actor, fighter=fighter, body=state.body, fight=during)
        return may(replace(actor, believed=lambda: state.believed_body), activity)

    def as_now(self, fighter: Fighter) -> Fighter:
        """With their effects and wounds, and what is left of their card."""
        now = self._view.timeline_now()
        fighter = self._with_allowance(fighter, now)
        if not fighter.character:
            return fighter
        return embodied(fighter, self._state_at(fighter.character, now).body)

    def change_health(
        self, who: Character, change: int, cause: Cause = "master", by: Character | None = None
    ) -> HealthChange:
        """A `fight` or a `shot` is one that happened away from the terminal."""
        return self._view.record(HealthChange(cause, id_of(by), wounds_of(who, -change)))

    def give_effect(self, who: Character, row: EffectRow) -> EffectChange:
        game = self._game
        model = game.seems(row) if isinstance(row, Drug) else row
        seems = None if model is row else game.effect(model)
        with self._view.locked():
            self.may(who, Getting(row, from_master=True)).require()
            return self._view.record(EffectChange(who.id, game.effect(row), seems))

    def end_effect(self, who: Character, effect_id: str) -> EffectChange:
        """Its row need no longer be in the tables."""
        with self._view.locked():
            for dose in self.state(who).body.doses:
                if dose.key == fold(effect_id):
                    return self._view.record(EffectChange(who.id, ends=dose.effect.id))
        raise Refusal("not_under_effect", name=who.name, effect=effect_id)

    def dies_at(self, seen: SeenCharacter) -> datetime | None:
        """As this terminal's clock will show it."""
        now = self._view.timeline_now() + self._view.clock_lead()
        return None if seen.dies_in is None else after(now, seen.dies_in)

    def state(self, character: Character) -> CharacterState:
        """The whole truth, for the referee's other parts."""
        return self._state_at(character, self._view.timeline_now())

    def _state_at(self, who: Character, now: datetime) -> CharacterState:
        """Take `now` first: doing so may leave a mark that moves events."""
        return CharacterState(self._game, self._view.history, who, game_time(now))

    def _with_allowance(self, fighter: Fighter, now: datetime) -> Fighter:
        skill = fighter.skill
        if not skill or not skill.is_limited:
            return fighter
        tally = tally_of(id_of(fighter.character), skill.id, fighter.skill_ref)
        return replace(
            fighter, allowance=allowance(skill, self._view.history.uses(tally), game_time(now))
        )
