"""How characters are, what they may do, and a master's own wounds, healing and effects."""

from dataclasses import replace
from datetime import datetime

from terminal.referee.viewpoint import Viewpoint
from terminal.rules.body.effects import Effect
from terminal.rules.body.sheets import Laws, Nature
from terminal.rules.events import Cause, EffectChange, HealthChange
from terminal.rules.fight.fighters import Fighter
from terminal.rules.fight.fights import Fight, OpenFights
from terminal.rules.fight.records import id_of, wounds_of
from terminal.rules.game import Character, Drug, EffectRow, Game
from terminal.rules.history.characters import CharacterState
from terminal.rules.limits import allowance, tally_of
from terminal.rules.names import fold
from terminal.rules.permissions import Activity, Actor, Getting, Permission, embodied, may
from terminal.rules.refusal import Refusal
from terminal.rules.secrets.seen import SeenCharacter, Viewer
from terminal.rules.secrets.visibility import see


class People:
    def __init__(self, game: Game, laws: Laws, view: Viewpoint, open_fights: OpenFights) -> None:
        self._game, self._laws = game, laws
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
        actor = Actor(self._with_allowance(fighter, now), None, during, now, self.on_clock(now))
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
        seems = None if model is row else Effect.of(game, model)
        with self._view.locked():
            self.may(who, Getting(row, from_master=True)).require()
            return self._view.record(EffectChange(who.id, Effect.of(game, row), seems))

    def end_effect(self, who: Character, effect_id: str) -> EffectChange:
        """Its row need no longer be in the tables."""
        with self._view.locked():
            for dose in self.state(who).body.doses:
                if dose.key == fold(effect_id):
                    return self._view.record(EffectChange(who.id, ends=dose.effect.id))
        raise Refusal("not_under_effect", name=who.name, effect=effect_id)

    def on_clock(self, time: datetime) -> datetime:
        """A time on the timeline, as this terminal's clock will show it."""
        lead = self._view.clock_lead()
        return time + min(lead, datetime.max - time)

    def state(self, character: Character) -> CharacterState:
        """The whole truth, for the referee's other parts."""
        return self._state_at(character, self._view.timeline_now())

    def _state_at(self, who: Character, now: datetime) -> CharacterState:
        """Take `now` first: doing so may leave a mark that moves events."""
        nature = Nature.of(self._game, self._laws, who)
        return CharacterState(self._game, self._view.history, who, nature, now)

    def _with_allowance(self, fighter: Fighter, now: datetime) -> Fighter:
        skill = fighter.skill
        if not skill or not skill.is_limited:
            return fighter
        tally = tally_of(id_of(fighter.character), skill.id, fighter.skill_ref)
        return replace(fighter, allowance=allowance(skill, self._view.history.uses(tally), now))
