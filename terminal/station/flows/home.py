"""The idle kiosk. There is no menu: the first card decides what happens."""

from collections.abc import Iterator, Sequence

from terminal.rules.cards import NAME_CARDS, Control, asks_for_proof, proves
from terminal.rules.fight.fights import Fight
from terminal.rules.permissions import Aiming, Fighting
from terminal.rules.refusal import Refusal
from terminal.station.flow import Flow, Scan
from terminal.station.flows.labels import BadCode, CheckLabel
from terminal.station.flows.lineup import line_up
from terminal.station.flows.own_screen import OutOfAction
from terminal.station.flows.single_card import WeaponAlone
from terminal.station.flows.skills import NonCombat
from terminal.station.views import HomeView, Line, View
from terminal.wording import Words, joined, phrase

RESULT_SECONDS = 300
MOST_CALLED = 6


class Home(Flow):
    seconds = 60
    is_home = True

    def view(self) -> View:
        game = self.services.game
        proof = asks_for_proof(game)
        invitations: list[tuple[Words, Words]] = []
        if game.skills or game.weapons:
            fighters = phrase("Skill card") if proof else phrase("Skill card or badge")
            invitations.append((fighters, phrase("fight")))
        if game.drugs:
            invitations.append((phrase("Drug label"), phrase("check or use it")))
        if game.characters:
            own = phrase("Private card") if proof else phrase("Badge")
            invitations.append((own, phrase("your health, or a shot")))
        call, lines = phrase("Hold a card up to the camera"), list(self._last_results())
        if called := self.services.called:
            names = joined([*called[:MOST_CALLED], *["…"][: len(called[MOST_CALLED:])]])
            lines.insert(0, Line(phrase("Come and show your card: {names}", names=names), "bad"))
        if paused := self.referee.runs.paused:
            invitations = [(phrase("Any card"), phrase("check it, or see your health"))]
        lines += (Line(words, "warning") for words in self.services.opening)
        if self.referee.table_troubles():
            lines.append(Line(phrase("The game's tables need a master's attention."), "warning"))
        if self.referee.warnings:
            lines.append(Line(phrase("The journal needs a master's attention."), "warning"))
        return HomeView(
            game.title or phrase("Field terminal"), tuple(invitations), call, tuple(lines), paused
        )

    def keys(self) -> Sequence[Control]:
        return ()

    def details(self) -> Sequence[Line]:
        return [
            *map(Line, self.services.opening),
            *self._last_results(),
            Line(phrase("Hold one card at a time to the camera, or type its digits and Enter.")),
            Line(phrase("A fight: each fighter shows a card, then any weapon.")),
            Line(phrase("A dose: the label, then the cards of who gets it and who gives it.")),
            Line(phrase("A shot: your card, your firearm, then the target's badge.")),
            Line(phrase("A non-combat skill: its card, then the badge of whoever it is for.")),
            Line(phrase("On a number pad, + and - move the mark, / goes back, * has more keys.")),
        ]

    def rules(self) -> Sequence[int]:
        return (
            2,
            5,
            31,
            32,
            37,
            38,
            48,
            62,
            *([52] if self.referee.runs.paused else []),
        )

    def scan(self, scan: Scan) -> Flow:
        card, game = scan.card, self.services.game
        self.services.opening = ()
        self.services.opened_by.append(card)
        if card.kind == "drug":
            return CheckLabel(self, scan.printed).announced()
        if card.kind == "weapon":
            return WeaponAlone(self.services, scan)
        if card.kind == "skill" and not game.skills[card.subject].combat:
            return NonCombat(self.services, [scan])
        if card.kind == "blank":
            return self.scan_failed(Refusal("unassigned"))
        if card.kind in NAME_CARDS and proves(game, card):
            character = game.characters[card.subject]
            refusal = self.referee.people.may(character, Fighting()).refusal
            if refusal and not self.referee.people.may(character, Aiming()):
                return OutOfAction(self.services, character, refusal)
        return line_up(self.services, Fight()).scan(scan)

    def scan_failed(self, refusal: Refusal) -> Flow:
        return BadCode(self.services, refusal)

    def _last_results(self) -> Iterator[Line]:
        for result in self.services.last_results.values():
            is_recent = self.services.uptime() - result.uptime < RESULT_SECONDS
            if is_recent and self.referee.log.still_count(result.events):
                yield Line(phrase("Last result: {what}", what=result.words), "quiet")
