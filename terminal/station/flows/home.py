"""The idle kiosk. There is no menu: the first card decides what happens."""

from collections.abc import Sequence

from terminal.rules.cards import Control
from terminal.rules.fight.fights import Fight
from terminal.rules.permissions import Fighting
from terminal.rules.refusal import Refusal
from terminal.station.flow import Flow, Scan
from terminal.station.flows.labels import BadCode, CheckLabel
from terminal.station.flows.lineup import LineUpStep
from terminal.station.flows.single_card import Incapacitated, NonCombat, WeaponAlone
from terminal.station.views import HomeView, Line, View
from terminal.wording import Words, phrase


class Home(Flow):
    seconds = 60

    def view(self) -> View:
        game = self.services.game
        invitations: list[tuple[Words, Words]] = []
        if game.skills or game.weapons:
            invitations.append((phrase("Skill card or badge"), phrase("fight")))
        if game.drugs:
            invitations.append((phrase("Drug label"), phrase("check or use it")))
        if game.characters:
            invitations.append((phrase("Badge, then Enter"), phrase("your health")))
        call, lines = phrase("Hold a card up to the camera"), []
        if self.referee.warnings:
            lines.append(Line(phrase("The journal needs a master's attention."), "warning"))
        return HomeView(
            game.title or phrase("Field terminal"), tuple(invitations), call, tuple(lines)
        )

    def keys(self) -> Sequence[Control]:
        return ()

    def details(self) -> Sequence[Line]:
        return [
            Line(phrase("Hold one card at a time to the camera, or type its digits and Enter.")),
            Line(phrase("A fight: each fighter shows a card, then any weapon. Enter resolves it.")),
            Line(phrase("A dose: the label, the badge of who gets it, then of who gives it.")),
            Line(phrase("A shot: your badge, your firearm, Enter.")),
        ]

    def rules(self) -> Sequence[int]:
        return (2, 5, 31, 32)

    def scan(self, scan: Scan) -> Flow:
        card = scan.card
        if card.kind == "drug":
            return CheckLabel(self, scan.printed)
        if card.kind == "weapon":
            return WeaponAlone(self.services, self.services.game.weapons[card.subject])
        if card.kind == "skill" and not self.services.game.skills[card.subject].combat:
            return NonCombat(self.services, scan)
        if card.kind == "blank":
            return self.scan_failed(Refusal("unassigned"))
        character = self.services.game.characters.get(card.owner or "")
        refusal = self.referee.people.may(character, Fighting()).refusal
        if refusal and character and card.kind == "badge":
            return Incapacitated(self.services, character, refusal)
        return LineUpStep(self.services, Fight()).scan(scan)

    def scan_failed(self, refusal: Refusal) -> Flow:
        return BadCode(self.services, refusal)
