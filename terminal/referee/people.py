"""How characters are, what they may do, and a master's own wounds, healing and effects."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from terminal.referee.viewpoint import Viewpoint
from terminal.rules.body.body import Body
from terminal.rules.body.conditions import DEAD, Condition, Facts, atoms, meets
from terminal.rules.body.effects import Effect
from terminal.rules.events import Cause, EffectChange, HealthChange, Vouch
from terminal.rules.fight.fighters import Fighter
from terminal.rules.fight.fights import Fight, OpenFights
from terminal.rules.fight.records import id_of, wounds_of
from terminal.rules.game import Character, Drug, EffectRow, Game
from terminal.rules.history.characters import CharacterState
from terminal.rules.history.snapshot import Snapshot
from terminal.rules.history.vouches import is_vouched_for, news_of
from terminal.rules.limits import allowance, magazine_of, tally_of
from terminal.rules.lookalikes import Spellings
from terminal.rules.names import fold, folded
from terminal.rules.permissions import Activity, Actor, Getting, Permission, may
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
        fighter = self._with_cards(fighter, snapshot)
        actor = Actor(fighter, None, during, snapshot.now, view.clock_now(), self._game.zone)
        if not fighter.character:
            return may(actor, activity)
        state = CharacterState(snapshot, fighter.character)
        if not (during and during.involves(fighter.id)):
            during = self._open_fights.fight_of(fighter.id, view.uptime())
        actor = replace(
            actor,
            fighter=state.as_fighter(fighter, view.terminal),
            body=state.body,
            fight=during,
            believed=lambda: state.believed_body,
            vouched_for=is_vouched_for(snapshot, fighter.character, view.terminal),
        )
        return may(actor, activity)

    def as_now(self, fighter: Fighter) -> Fighter:
        """With their effects and wounds, and what is left of their card."""
        snapshot = self._view.snapshot()
        fighter = self._with_cards(fighter, snapshot)
        state = fighter.character and CharacterState(snapshot, fighter.character)
        return state.as_fighter(fighter, self._view.terminal) if state else fighter

    def recorded(self, name: str) -> Character | None:
        """By id or name, someone whom the journal's tables have, whatever today's say."""
        snapshot = self._view.snapshot()
        words = (word for it in snapshot.cast() for word in (it.id, snapshot.body(it).sheet.name))
        name = Spellings(words).only(name)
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
        with self._view.locked():
            self.may(who, Getting(row, from_master=True)).require()
            return self._view.record(EffectChange(who.id, *self._gift(row)))

    def give_to_all(self, row: EffectRow, where: Condition) -> EffectChange:
        """Rule 61. The dead are left out, unless it raises them and `where` asks for them."""
        with self._view.locked():
            raises = row.state == "alive" and (DEAD, True) in atoms(where)
            chosen = (who.id for who, body in self._meeting(where) if raises or not body.dead)
            return self._to_all(EffectChange(None, *self._gift(row), everyone=tuple(chosen)))

    def end_for_all(self, where: Condition, *words: str) -> EffectChange:
        with self._view.locked():
            found = {who.id: _effect_named(body, words) for who, body in self._meeting(where)}
            effect = next(filter(None, found.values()), None)
            chosen = tuple(who for who, it in found.items() if it and effect and it.id == effect.id)
            return self._to_all(
                EffectChange(None, ends=effect.id if effect else None, everyone=chosen)
            )

    def _meeting(self, where: Condition) -> list[tuple[Character, Body]]:
        snapshot, here = self._view.snapshot(), self._view.terminal
        bodies = ((who, snapshot.body(who)) for who in snapshot.cast())
        return [it for it in bodies if meets(it[1].facts._replace(terminal=here), where)]

    def _to_all(self, change: EffectChange) -> EffectChange:
        if not change.everyone:
            raise Refusal("nobody")
        return self._view.record(change)

    def _gift(self, row: EffectRow) -> tuple[Effect, Effect | None]:
        """The effect, and what it seems. Rule 58: a master's own gift does not branch."""
        model = self._game.seems(row) if isinstance(row, Drug) else row
        effect = partial(self._game.effect, judged=False)
        return effect(row), None if model is row else effect(model)

    def end_effect(self, who: Character, *words: str) -> EffectChange:
        """By the first word that is the id or the name of one. Its row may have gone."""
        with self._view.locked():
            if effect := _effect_named(self.state(who).body, words):
                return self._view.record(EffectChange(who.id, ends=effect.id))
        raise Refusal("not_under_effect", name=who.name, effect=words[0])

    def dies_at(self, seen: SeenCharacter) -> datetime | None:
        return None if seen.dies_in is None or seen.paused else self.on_clock_in(seen.dies_in)

    def on_clock_in(self, span: timedelta) -> datetime:
        """That much later, as this terminal's clock will show it."""
        lead = self._view.clock_lead()
        # The clock shows whole seconds, and that must not move a deadline to another minute.
        lead = lead if abs(lead) > timedelta(seconds=1) else timedelta()
        return after(self._view.timeline_now() + lead, span)

    def state(self, character: Character) -> CharacterState:
        """The whole truth, for the referee's other parts."""
        return CharacterState(self._view.snapshot(), character)

    def _with_cards(self, fighter: Fighter, snapshot: Snapshot) -> Fighter:
        """With what is left of them. Someone anonymous is at least at this terminal."""
        skill, weapon, who = fighter.skill, fighter.weapon, id_of(fighter.character)
        if skill and skill.is_limited:
            uses = snapshot.uses(tally_of(who, skill.id, fighter.skill_ref))
            fighter = replace(fighter, allowance=allowance(skill, uses, snapshot.now))
        if weapon and weapon.firearm and weapon.uses:
            shots = snapshot.uses(magazine_of(who, weapon, fighter.weapon_ref))
            fighter = replace(fighter, shots=allowance(weapon, shots, snapshot.now))
        return fighter if who else replace(fighter, facts=Facts(terminal=self._view.terminal))


def _effect_named(body: Body, words: Sequence[str]) -> Effect | None:
    effects = [dose.effect for dose in body.doses]
    known = {fold(it.name): it for it in effects} | {fold(it.id): it for it in effects}
    return next(filter(None, (known.get(fold(word)) for word in words)), None)
