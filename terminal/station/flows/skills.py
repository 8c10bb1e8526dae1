"""Rule 25: what a non-combat card is, and whether it may be used now."""

from collections.abc import Sequence

from terminal.rules.cards import NAME_CARDS
from terminal.rules.fight.fights import Fight
from terminal.rules.game import Character
from terminal.rules.permissions import BeingTreated, UsingSkill
from terminal.station.flow import Flow, Scan, Services
from terminal.station.flows.single_card import CardInfo
from terminal.station.views import Line, SignView, View
from terminal.wording import phrase
from terminal.wording.cards import conditions
from terminal.wording.refusals import user_error


class NonCombat(CardInfo):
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
            why = Line(user_error(refusal.in_public()).message)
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
        if card.kind in NAME_CARDS:
            return NonCombat(self.services, self._scan, game.characters[card.subject])
        if card.kind == "weapon" or (card.kind == "skill" and game.skills[card.subject].combat):
            # Rule 5: played in a fight, it is a card like any other until the verdict.
            return self.services.summary(self.services, Fight(), None).scan_all([self._scan, scan])
        return super().scan(scan)
