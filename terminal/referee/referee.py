"""The one path from cards to a ruling on disk, for the kiosk and the commands alike."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import TYPE_CHECKING, Literal, cast

from terminal.codes import Deck
from terminal.rules import records
from terminal.rules.cards import Card
from terminal.rules.drugs import Label, Status, check_giver, check_label, veiled
from terminal.rules.effects import Effect
from terminal.rules.events import Event
from terminal.rules.fight.battles import Battle, battle, is_mass_battle
from terminal.rules.fight.fighters import Fighter, Side
from terminal.rules.fight.rounds import Verdict, judge
from terminal.rules.fight.shots import Scene, check_shot
from terminal.rules.game import Character
from terminal.rules.history.body import Body
from terminal.rules.history.ledger import Conflict, Ledger
from terminal.rules.refusal import Refusal

if TYPE_CHECKING:
    from terminal.journal import Clock, Journal

Act = Literal["damage", "action", "mercy"]


class Referee:
    """With a `stated` time, the referee rules as of then and leaves later events out."""

    def __init__(
        self, deck: Deck, journal: Journal, clock: Clock, stated: datetime | None = None
    ) -> None:
        self.deck = deck
        self.game = deck.game
        self.journal = journal
        self.clock = clock
        self._stated = stated
        self._whole = Ledger()
        self._until_stated = Ledger()
        self._read = 0

    def now(self) -> datetime:
        return self._stated or self.clock.now()

    @property
    def ledger(self) -> Ledger:
        self._catch_up()
        return self._until_stated if self._stated else self._whole

    @property
    def whole_ledger(self) -> Ledger:
        self._catch_up()
        return self._whole

    def conflicts(self) -> list[Conflict]:
        return self.whole_ledger.conflicts()

    def own(self, kind: str) -> list[Event]:
        """This terminal's events, the last written first."""
        events = (e for e in self.ledger.of_kind(kind) if e.terminal == self.journal.terminal)
        return sorted(events, key=lambda event: -event.serial)

    def record(self, kind: str, data: records.Data) -> Event:
        now = self.now()
        if ahead := self.ledger.ahead_of(kind, data, now):
            data = data | {"follows": ahead}
        event = self.journal.append(kind, data, now)
        self.clock.save()
        return event

    # Cards and characters

    def accept(self, card: Card) -> Card:
        """What a printed card stands for in play, unless it has been withdrawn."""
        if self.ledger.revoked(card.ref):
            raise Refusal("revoked")
        return self.stands_for(card)

    def stands_for(self, card: Card) -> Card:
        assignment = self.ledger.assignment(card.ref) if card.kind == "blank" else None
        if assignment is None:
            return card
        ref, copy_of = assignment.data["ref"], assignment.data["copy_of"]
        if not copy_of:
            try:
                return self.deck.find(ref)
            except Refusal:
                raise Refusal("revoked") from None
        if row := self.deck.bare(copy_of):
            return replace(row, ref=ref)
        raise Refusal("revoked")

    def character(self, card: Card) -> Character:
        if card.kind != "badge":
            raise Refusal("not_a_badge")
        return self.game.characters[card.subject]

    def body(self, character: Character, *, believed: bool = False) -> Body:
        full = self.game.full_health(character)
        body = self.ledger.body(character.id, full, self.now(), believed=believed)
        doses = (replace(dose, effect=dose.effect.spelt_as_in(self.game)) for dose in body.doses)
        return replace(body, doses=tuple(doses))

    def ready(self, fighter: Fighter) -> Fighter:
        """The fighter under the drugs that are active now. Rule 16 refuses the incapacitated."""
        if not fighter.character:
            return fighter
        body = self.body(fighter.character)
        if not body.capable:
            raise Refusal("incapacitated", name=fighter.character.name)
        return replace(fighter, effects=body.effects)

    def veiled(self, fighter: Fighter) -> bool:
        doses = self.ledger.doses_taken(fighter.character.id) if fighter.character else []
        return veiled(self.game, doses, self.now())

    def rests_on_unconfirmed_clock(self, fighter: Fighter) -> bool:
        """Judged by what the doses seemed to be, or the warning would give a fake away."""
        if self._stated or self.clock.confirmed or not fighter.character:
            return False
        effects = map(Effect.believed, self.ledger.doses_taken(fighter.character.id))
        return any(effect.delay or effect.duration for effect in effects)

    def expiry_is_in_doubt(self, label: Label) -> bool:
        dated = label.status in ("valid", "expired") and label.drug and label.drug.expires
        return bool(dated) and not self._stated and not self.clock.confirmed

    # Fights

    def rule_on(self, sides: Sequence[Side]) -> Verdict | Battle:
        """Changes nothing."""
        if len(sides) < 2:
            raise Refusal("no_opponent")
        ready = [tuple(map(self.ready, side)) for side in sides]
        if is_mass_battle(ready):
            return battle(self.game.settings, ready)
        return judge(self.game.settings, ready[0], ready[1])

    def record_round(
        self, verdict: Verdict, hit: Character | None = None, *, settled: bool = True
    ) -> Event:
        """The damage goes to `hit`, or to the losing side's first fighter."""
        targets = [loser for loser in verdict.losers if hit is None or loser.id == hit.id]
        if hit and verdict.losers and not targets:
            raise Refusal("not_a_loser", name=hit.name)
        target = targets[0] if targets else None
        return self.record("round", records.round_data(verdict, target, settled=settled))

    def record_choice(
        self, round_: Event, act: Act, target: Fighter | None, action: str = ""
    ) -> Event:
        blows = [(target.character, round_.data["damage"])] if target and act == "damage" else []
        choice = {"target": target.id if target else None, "wounds": records.wounds(blows)}
        return self._record_choice(round_, choice | {"act": act, "action": action or None})

    def settle_abandoned_round(self) -> None:
        """A power cut before the winner's choice is one more way of walking away."""
        with self.journal.locked():
            last = next((round_ for round_ in self.own("round") if "due" in round_.data), None)
            if last and self.ledger.counts(last) and not self.ledger.choices_of(last.id):
                self._record_choice(last, {**last.data["due"], "act": "damage", "action": None})

    def shoot(
        self,
        shooter: Fighter,
        target: Character | None,
        hit: Character | None,
        scene: Scene,
        *,
        missed: bool = False,
        round_: Event | None = None,
    ) -> Event:
        """`hit` is None for a miss, or for someone with no badge."""
        check_shot(self.ready(shooter), target, scene)
        damage = 0 if missed else self.game.settings.shot_damage
        return self.record(
            "shot",
            {
                "shooter": shooter.id,
                "weapon": shooter.weapon.id if shooter.weapon else None,
                "target": records.id_of(target),
                "result": "miss" if missed else "hit",
                "hit": records.id_of(hit),
                "wounds": records.wounds([(hit, damage)]),
                "round": round_.id if round_ else None,
            },
        )

    # Drugs

    def check(self, printed: Card) -> Label:
        try:
            card = self.stands_for(printed)
            if card.kind != "drug":
                return Label("not_a_drug")
            self.accept(printed)
        except Refusal as refusal:
            return Label(cast(Status, refusal.code))
        drug = self.game.seems(self.game.drugs[card.subject])
        # Later uses count too: a dose is never usable twice.
        used = len(self.whole_ledger.uses(card.ref))
        return check_label(drug, used, self.now(), self.journal.terminal)

    def use(
        self, printed: Card, to: Character | None, by: Character | None = None
    ) -> tuple[Label, Event | None]:
        """The label as it was, and the dose if it was valid."""
        with self.journal.locked():
            label = self.check(printed)
            if label.status != "valid" or not label.drug:
                return label, None
            giver = by or to
            check_giver(
                label.drug, Fighter(giver, effects=self.body(giver).effects if giver else ())
            )
            self.ready(Fighter(giver))
            return label, self.record_dose(self.accept(printed), to, by or to)

    def record_dose(self, card: Card, to: Character | None, by: Character | None) -> Event:
        drug = self.game.drugs[card.subject]
        seems = self.game.seems(drug)
        return self.record(
            "dose",
            {
                "ref": card.ref,
                "doses": seems.doses,
                "to": records.id_of(to),
                "by": records.id_of(by),
                "effect": Effect.of(drug).to_data(),
                "seems": Effect.of(seems).to_data() if drug.looks_like else None,
            },
        )

    def _record_choice(self, round_: Event, choice: records.Data) -> Event:
        return self.record("choice", {"round": round_.id, "by": round_.data["decider"], **choice})

    def _catch_up(self) -> None:
        if new := self.journal.events[self._read :]:
            self._read += len(new)
            self._whole.extend(new)
            if self._stated:
                self._until_stated.extend(event for event in new if event.at <= self._stated)
