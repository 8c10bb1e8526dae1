"""Answers to one card shown on its own."""

from collections.abc import Sequence

from terminal.rules.fighters import Fighter
from terminal.rules.game import Character, Weapon
from terminal.rules.refusal import Refusal
from terminal.station.flow import Flow, Option
from terminal.station.post import Post
from terminal.station.views import Line, PromptView, SignView, View
from terminal.wording import Words, joined, phrase
from terminal.wording.cards import conditions
from terminal.wording.drugs import UNCONFIRMED, dose_lines, health
from terminal.wording.refusals import trouble_of

GLANCE = 8  # seconds


class Aside(Flow):
    seconds = GLANCE

    def options(self) -> Sequence[Option]:
        return [Option(phrase("Done"), self.home)]


class OwnHealth(Aside):
    """In small type and briefly, since others are looking."""

    def __init__(self, post: Post, character: Character) -> None:
        super().__init__(post)
        referee = post.referee
        believed = referee.body(character, believed=True)
        doses = dose_lines(post.game, believed, referee.now())
        spent = self._taken(character)
        lines = [Line(health(referee.body(character))), *map(Line, doses)]
        if spent:
            lines.append(Line(phrase("Taken so far: {drugs}", drugs=joined(spent)), "quiet"))
        if doses and not referee.clock.confirmed:
            lines.append(Line(UNCONFIRMED, "warning"))
        self._view = PromptView(character.name, tuple(lines))

    def view(self) -> View:
        return self._view

    def rules(self) -> Sequence[int]:
        return (16, 34, 35)

    def _taken(self, character: Character) -> list[str]:
        doses = self.post.referee.ledger.doses_taken(character.id)
        names = [(dose.data["seems"] or dose.data["effect"])["name"] for dose in doses]
        return [f"{name} ×{names.count(name)}" for name in dict.fromkeys(names)]


class Incapacitated(Aside):
    def __init__(self, post: Post, character: Character) -> None:
        super().__init__(post)
        self._character = character
        post.tell(phrase("{name} is incapacitated (rule 16).", name=character.name), accepted=False)

    def view(self) -> View:
        advice = phrase("No fighting, shooting or giving drugs. Someone else can give you one.")
        return PromptView(self._character.name, (Line(advice),))

    def options(self) -> Sequence[Option]:
        own = Option(phrase("My health and drugs"), lambda: OwnHealth(self.post, self._character))
        return [own, *super().options()]

    def rules(self) -> Sequence[int]:
        return (16,)


class WeaponAlone(Aside):
    def __init__(self, post: Post, weapon: Weapon) -> None:
        super().__init__(post)
        self._weapon = weapon

    def view(self) -> View:
        weapon = self._weapon
        facts: list[Words] = [phrase("power {power}", power=weapon.power.signed()), *weapon.tags]
        if weapon.damage is not None:
            facts.append(phrase("damage {damage}", damage=weapon.damage))
        lines = [Line(joined(facts))]
        if weapon.firearm:
            lines.append(Line(phrase("A firearm: only the trained may shoot it.")))
        lines.append(Line(phrase("It may be used now: show your badge or skill card, then this.")))
        return SignView(
            weapon.name, "plain", phrase("Weapon: {name}", name=weapon.name), tuple(lines)
        )

    def rules(self) -> Sequence[int]:
        return (9, 20) if self._weapon.firearm else (9,)


def noncombat_sign(post: Post, asker: Fighter) -> SignView:
    """Rule 25: what a non-combat card is, and whether it may be used now."""
    skill = asker.skill
    assert skill
    title = phrase("{name}: a non-combat skill", name=skill.name)
    text = [
        Line(words, "quiet") for words in (skill.special, *conditions(post.game, skill)) if words
    ]
    try:
        if asker.character and post.fight_of(asker.id):
            raise Refusal("in_fight", name=asker.character.name)
        if not post.referee.ready(asker).has(skill.trait):
            raise Refusal("lacks_trait", traits=", ".join(skill.trait))
    except Refusal as refusal:
        return SignView(phrase("Not now"), "bad", title, (Line(trouble_of(refusal).message), *text))
    allowed = Line(phrase("It may be used now, but not on someone in a fight."))
    return SignView(phrase("Allowed"), "good", title, (allowed, *text))
