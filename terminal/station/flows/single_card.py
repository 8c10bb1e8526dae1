"""Answers to one player, or one card, on their own."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from terminal.rules.fight.fighters import Fighter
from terminal.rules.fight.fights import Fight
from terminal.rules.game import Character, Weapon
from terminal.rules.permissions import BeingTreated, UsingSkill
from terminal.rules.refusal import Refusal
from terminal.rules.seen import Viewer
from terminal.station.flow import Flow, Option, Scan, Services
from terminal.station.flows.shooting import aim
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
        self._after = after
        seen = self.referee.people.see(Viewer.OWNER, character)
        lines = [Line(health(seen)), *map(Line, dose_lines(seen))]
        if taken := [f"{name} ×{count}" for name, count in Counter(seen.taken).items()]:
            lines.append(Line(phrase("Taken so far: {drugs}", drugs=joined(taken)), "quiet"))
        if seen.doses and not self.referee.clock.confirmed:
            lines.append(Line(UNCONFIRMED, "warning"))
        self._view = PromptView(character.name, tuple(lines))

    def view(self) -> View:
        return self._view

    def rules(self) -> Sequence[int]:
        return (16, 34, 35)

    def back(self) -> Flow:
        return self._after


class Incapacitated(CardInfo):
    def __init__(self, services: Services, character: Character, why: Refusal) -> None:
        super().__init__(services)
        self._character = character
        services.tell(user_error(why).message, accepted=False)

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
            # The weapon may have been the last person's, so it is not given to this fighter.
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
        people = self.referee.people
        permissions = (
            people.may(user, UsingSkill(self._skill)),
            people.may(target, BeingTreated()),
        )
        if refusal := next((it.refusal for it in permissions if it.refusal), None):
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
