"""Using a non-combat skill (rules 25, 47 and 48)."""

from dataclasses import dataclass, replace

from terminal.referee.cards import Cards
from terminal.referee.people import People
from terminal.referee.viewpoint import Viewpoint
from terminal.rules.cards import NAME_CARDS, Card
from terminal.rules.events import SkillUse
from terminal.rules.fight.fighters import Fighter
from terminal.rules.fight.records import id_of
from terminal.rules.game import Character, Drug, Game, Skill, Weapon
from terminal.rules.permissions import BeingTreated, Permission, UsingSkill, together
from terminal.rules.refusal import Refusal
from terminal.rules.secrets.seen import SeenCharacter, Viewer


@dataclass(frozen=True)
class Attempt:
    """The cards are what was accepted, not what was printed."""

    card: Card
    by: Character | None = None
    to: Character | None = None  # None: its user
    label: Card | None = None
    confirmed: bool = False  # rule 37: the user's word stands in for the other's proof
    weapon: Weapon | None = None
    answer: bool = True  # to the card's question


@dataclass(frozen=True)
class UsedSkill:
    event: SkillUse | None  # None for a skill that needs no record
    reveals: Drug | SeenCharacter | None = None


class Skills:
    def __init__(self, game: Game, view: Viewpoint, cards: Cards, people: People) -> None:
        self._game, self._view, self._cards, self._people = game, view, cards, people

    def attempt(self, card: Card, on: Card | None = None, by: Character | None = None) -> Attempt:
        """What the cards mean. `by` is for a skill card with no owner."""
        skill, owner = self._skill(card), self._game.characters.get(card.owner or "")
        if owner and by and by != owner:
            raise Refusal("not_the_owner", name=owner.name)
        user, identifies = owner or by, skill.reveals == "identify"
        if identifies and on and on.kind == "drug":
            return Attempt(card, user, label=on)
        if not identifies and on and on.kind in NAME_CARDS:
            return Attempt(card, user, self._cards.character(on))
        if identifies or on or (skill.reveals and not user):
            raise Refusal("not_a_target", **({"label": True} if identifies else {}))
        return Attempt(card, user)

    def may_begin(self, card: Card, by: Character | None) -> Permission:
        """Whether the user is able to, whomever it is for and whatever they hold."""
        skill = self._skill(card)
        return self._people.may(
            Fighter(by, skill, skill_ref=card.ref), UsingSkill(replace(skill, weapon=()))
        )

    def may(self, attempt: Attempt) -> Permission:
        skill, by = self._skill(attempt.card), attempt.by
        user = Fighter(by, skill, attempt.weapon, attempt.card.ref, answer=attempt.answer)
        treated = BeingTreated(self._game.effects.get(skill.effect or ""), attempt.to in (None, by))
        may = self._people.may
        return together(may(user, UsingSkill(skill)), may(attempt.to or by, treated))

    def use(self, attempt: Attempt, *, on_word: bool = False) -> UsedSkill:
        game, skill = self._game, self._skill(attempt.card)
        label, to = attempt.label, None if attempt.label else attempt.to or attempt.by
        with self._view.playing():
            row = game.effects.get(skill.effect or "") if to else None
            provided = self.may(attempt).require_or_word(game, row, on_word)
            if not skill.leaves_a_record:
                return UsedSkill(None)
            if game.characters and not (attempt.by or to or label):
                raise Refusal("needs_user")
            use = SkillUse(
                card=attempt.card.ref,
                skill=skill.id,
                by=id_of(attempt.by),
                to=id_of(to),
                effect=game.effect(row) if row else None,
                provided=provided,
                reveals=skill.reveals,
                label=label.ref if label else None,
                confirmed_by=id_of(attempt.by) if attempt.confirmed else None,
            )
            use = self._view.record(use)
        if label:
            return UsedSkill(use, game.drugs[label.subject])
        return UsedSkill(use, self._people.see(Viewer.MASTER, to) if skill.reveals and to else None)

    def _skill(self, card: Card) -> Skill:
        if card.kind != "skill":
            raise Refusal("not_a_skill", ref=card.ref)
        skill = self._game.skills[card.subject]
        if skill.combat:
            raise Refusal("combat_skill", skill=skill.name)
        return skill
