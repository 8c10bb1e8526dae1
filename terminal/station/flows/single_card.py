"""Answers to one player, or one card, on their own."""

from collections.abc import Sequence
from functools import partial

from terminal.rules.effects import Effect
from terminal.rules.fight.fighters import Fighter
from terminal.rules.game import Character, Weapon
from terminal.rules.refusal import Refusal
from terminal.station.flow import Flow, Option, Scan
from terminal.station.flows.shooting import aim
from terminal.station.services import Fight, Services
from terminal.station.views import Line, PromptView, SignView, View
from terminal.wording import Words, joined, phrase
from terminal.wording.cards import conditions
from terminal.wording.drugs import UNCONFIRMED, dose_lines, health
from terminal.wording.refusals import user_error


def options(parent: Flow, fighter: Fighter) -> list[Option]:
    """What a fighter with no opponent can do."""
    found = []
    if fighter.weapon and fighter.weapon.firearm:
        found.append(Option(phrase("Shoot from a distance"), partial(aim, parent, fighter)))
    if fighter.character and fighter.badge_ref:
        found.append(own_health(parent.home(), fighter.character))
    return found


def own_health(after: Flow, character: Character) -> Option:
    return Option(phrase("My health and drugs"), partial(OwnHealth, after, character))


class CardInfo(Flow):
    seconds = 8

    def options(self) -> Sequence[Option]:
        return [Option(phrase("Done"), self.back)]


class OwnHealth(CardInfo):
    """In small type and briefly, since others are looking."""

    def __init__(self, after: Flow, character: Character) -> None:
        super().__init__(after.services)
        self._after, services, referee = after, after.services, after.services.referee
        believed = referee.body(character, believed=True)
        doses = dose_lines(services.game, believed, referee.now())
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

    def back(self) -> Flow:
        return self._after

    def _taken(self, character: Character) -> list[str]:
        doses = self.services.referee.ledger.doses_taken(character.id)
        names = [Effect.believed(dose).name for dose in doses]
        return [f"{name} ×{names.count(name)}" for name in dict.fromkeys(names)]


class Incapacitated(CardInfo):
    def __init__(self, services: Services, character: Character) -> None:
        super().__init__(services)
        self._character = character
        services.tell(
            phrase("{name} is incapacitated (rule 16).", name=character.name), accepted=False
        )

    def view(self) -> View:
        advice = phrase("No fighting, shooting or giving drugs. Someone else can give you one.")
        return PromptView(self._character.name, (Line(advice),))

    def options(self) -> Sequence[Option]:
        return [own_health(self.home(), self._character), *super().options()]

    def rules(self) -> Sequence[int]:
        return (16,)


class WeaponAlone(CardInfo):
    def __init__(self, services: Services, weapon: Weapon) -> None:
        super().__init__(services)
        self._weapon = weapon

    def view(self) -> View:
        weapon = self._weapon
        facts: list[Words] = [phrase("power {power}", power=weapon.power.signed()), *weapon.tags]
        if weapon.damage is not None:
            facts.append(phrase("damage {damage}", damage=weapon.damage))
        lines = [Line(joined(facts))]
        if weapon.firearm:
            lines.append(Line(phrase("A firearm: only the trained may shoot it.")))
        lines.append(
            Line(phrase("It may be used now: show your badge or skill card, then this."), "warning")
        )
        return SignView(
            weapon.name, "plain", phrase("Weapon: {name}", name=weapon.name), tuple(lines)
        )

    def rules(self) -> Sequence[int]:
        return (9, 20) if self._weapon.firearm else (9,)

    def scan(self, scan: Scan) -> Flow:
        flow = super().scan(scan)
        if scan.card.kind in ("badge", "skill") and not isinstance(flow, CardInfo):
            # Not handed over by a guess: it may have been the last person's.
            words = phrase(
                "{weapon} is not counted. If it is yours, show it now.", weapon=self._weapon.name
            )
            self.services.tell(words, accepted=False)
        return flow


class NonCombat(CardInfo):
    """Rule 25: what the card is, and whether it may be used now, on whoever shows a badge."""

    def __init__(self, services: Services, scan: Scan, target: Character | None = None) -> None:
        super().__init__(services)
        self._scan, self._skill = scan, services.game.skills[scan.card.subject]
        user = services.game.characters.get(scan.card.owner or "")
        title = phrase("{name}: a non-combat skill", name=self._skill.name)
        text = (self._skill.special, *conditions(services.game, self._skill))
        lines = [Line(words, "quiet") for words in text if words]
        try:
            self._check(user, target)
        except Refusal as refusal:
            why = Line(user_error(refusal).message)
            self._view = SignView(phrase("Not now"), "bad", title, (why, *lines))
        else:
            answer = phrase("It may be used now. To check on someone, show their badge.")
            if target:
                answer = phrase("It may be used now: {name} is not in a fight.", name=target.name)
            self._view = SignView(phrase("Allowed"), "good", title, (Line(answer), *lines))
        services.tell(self._view.banner, accepted=self._view.mood == "good")

    def view(self) -> View:
        return self._view

    def rules(self) -> Sequence[int]:
        return (25, 2)

    def scan(self, scan: Scan) -> Flow:
        card, game = scan.card, self.services.game
        if card.kind == "badge":
            return NonCombat(self.services, self._scan, game.characters[card.subject])
        if card.kind == "weapon" or (card.kind == "skill" and game.skills[card.subject].combat):
            # Rule 5: played in a fight, it is a card like any other until the verdict.
            return self.services.line_up(self.services, Fight(), None).scan(self._scan).scan(scan)
        return super().scan(scan)

    def _check(self, user: Character | None, target: Character | None) -> None:
        for character in filter(None, (user, target)):
            if self.services.fight_of(character.id):
                raise Refusal("in_fight", name=character.name)
        if user and not self.services.referee.ready(Fighter(user)).has(self._skill.trait):
            raise Refusal("lacks_trait", traits=", ".join(self._skill.trait))
