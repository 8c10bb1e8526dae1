"""How characters are, what they may do, and a master's own wounds, healing and effects."""

from dataclasses import replace
from datetime import datetime

from terminal.referee.viewpoint import Viewpoint
from terminal.rules.events import Cause, EffectChange, HealthChange, Vouch
from terminal.rules.fight.fighters import Fighter
from terminal.rules.fight.fights import Fight, OpenFights
from terminal.rules.fight.records import id_of, wounds_of
from terminal.rules.game import Character, Drug, EffectRow, Game
from terminal.rules.history.characters import CharacterState
from terminal.rules.history.snapshot import Snapshot
from terminal.rules.history.vouches import is_vouched_for, news_of
from terminal.rules.limits import allowance, tally_of
from terminal.rules.names import fold, folded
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
        snapshot = self._view.snapshot()
        seen = (see(Viewer.MASTER, CharacterState(snapshot, who)) for who in snapshot.cast())
        return sorted(seen, key=SeenCharacter.urgency)

    def may(
        self,
        who: Fighter | Character | None,
        activity: Activity,
        during: Fight | None = None,
    ) -> Permission:
        """`during` is the fight on screen."""
        fighter = who if isinstance(who, Fighter) else Fighter(who)
        snapshot, view = self._view.snapshot(), self._view
        fighter = self._with_allowance(fighter, snapshot)
        actor = Actor(fighter, None, during, snapshot.now, view.clock_now(), self._game.zone)
        if not fighter.character:
            return may(actor, activity)
        state = CharacterState(snapshot, fighter.character)
        if not (during and during.involves(fighter.id)):
            during = self._open_fights.fight_of(fighter.id, view.uptime())
        actor = replace(
            actor,
            fighter=embodied(fighter, state.body),
            body=state.body,
            fight=during,
            believed=lambda: state.believed_body,
            vouched_for=is_vouched_for(snapshot, fighter.character, view.terminal),
        )
        return may(actor, activity)

    def as_now(self, fighter: Fighter) -> Fighter:
        """With their effects and wounds, and what is left of their card."""
        snapshot = self._view.snapshot()
        fighter = self._with_allowance(fighter, snapshot)
        return embodied(fighter, snapshot.body(fighter.character)) if fighter.character else fighter

    def recorded(self, name: str) -> Character | None:
        """By id or name, someone whom the journal's tables have, whatever today's say."""
        snapshot = self._view.snapshot()
        named = (
            it
            for it in snapshot.cast()
            if fold(name) in folded((it.id, snapshot.body(it).sheet.name))
        )
        return next((replace(it, name=snapshot.body(it).sheet.name) for it in named), None)

    def vouch_for(self, who: Character) -> Vouch:
        with self._view.locked():
            snapshot = self._view.snapshot()
            blocked_by = tuple(it.id for it in snapshot.body(who).effects if it.blocks)
            news = news_of(snapshot, who, self._view.terminal)
            return self._view.record(Vouch(who.id, blocked_by, news))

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

    def end_effect(self, who: Character, *words: str) -> EffectChange:
        """By the first word that is the id or the name of one. Its row may have gone."""
        with self._view.locked():
            effects = [dose.effect for dose in self.state(who).body.doses]
            known = {fold(it.name): it for it in effects} | {fold(it.id): it for it in effects}
            if effect := next(filter(None, (known.get(fold(word)) for word in words)), None):
                return self._view.record(EffectChange(who.id, ends=effect.id))
        raise Refusal("not_under_effect", name=who.name, effect=words[0])

    def dies_at(self, seen: SeenCharacter) -> datetime | None:
        """As this terminal's clock will show it."""
        now = self._view.timeline_now() + self._view.clock_lead()
        return None if seen.dies_in is None or seen.paused else after(now, seen.dies_in)

    def state(self, character: Character) -> CharacterState:
        """The whole truth, for the referee's other parts."""
        return CharacterState(self._view.snapshot(), character)

    def _with_allowance(self, fighter: Fighter, snapshot: Snapshot) -> Fighter:
        skill = fighter.skill
        if not skill or not skill.is_limited:
            return fighter
        uses = snapshot.uses(tally_of(id_of(fighter.character), skill.id, fighter.skill_ref))
        return replace(fighter, allowance=allowance(skill, uses, snapshot.now))
