"""A drug label: its status, and using a dose (rules 31-33)."""

from collections.abc import Sequence
from typing import cast

from terminal.rules.cards import Card, Control
from terminal.rules.drugs import Status
from terminal.rules.events import Dose, Event
from terminal.rules.fight.fights import Fight
from terminal.rules.game import Character, Drug
from terminal.rules.permissions import Giving, Taking
from terminal.rules.refusal import Refusal
from terminal.station.flow import Flow, Option, Scan, Services
from terminal.station.views import Line, SignView, View
from terminal.wording import Words, counted, joined, phrase, phrase_in
from terminal.wording.drugs import STATUSES, UNCONFIRMED, label_lines, label_title
from terminal.wording.refusals import user_error


class BadCode(Flow):
    """A code that is no card in play."""

    seconds = 8

    def __init__(self, services: Services, refusal: Refusal) -> None:
        super().__init__(services)
        status = STATUSES.get(cast(Status, refusal.code), STATUSES["not_a_drug"])
        why = user_error(refusal).message
        self._view = SignView(status, "bad", status, (Line(why),))
        services.tell(phrase("Refused"), accepted=False)

    def view(self) -> View:
        return self._view

    def options(self) -> Sequence[Option]:
        return [Option(phrase("Done"), self.home)]

    def rules(self) -> Sequence[int]:
        return (5, 32)

    def scan_failed(self, refusal: Refusal) -> Flow:
        return BadCode(self.services, refusal)


class CheckLabel(Flow):
    """`parent` is home, or the `fight` in which the label was shown."""

    seconds = 12

    def __init__(self, parent: Flow, printed: Card, fight: Fight | None = None) -> None:
        super().__init__(parent.services)
        self._parent, self._printed, self._fight = parent, printed, fight
        self._label = self.referee.drugs.check(printed)
        self._badges: list[Character] = []  # who gets the dose, then who gives it
        self._used: Dose | None = None
        self.services.tell(label_title(self._label), accepted=self._label.status == "valid")

    @property
    def _usable(self) -> Drug | None:
        return self._label.drug if self._label.status == "valid" and not self._used else None

    def view(self) -> View:
        label = self._label
        if self._used and label.drug:
            left = counted("{n} dose left", "{n} doses left", label.doses_left or 0)
            text = [Line(label.drug.text)] if label.drug.text else []
            lines = (*map(Line, self._people()), *text, Line(left, "quiet"))
            given = phrase_in("status", "Used")
            return SignView(given, "good", phrase("{drug}: Used", drug=label.drug.name), lines)
        in_doubt = self.referee.drugs.expiry_is_in_doubt(label)
        doubt = [Line(UNCONFIRMED, "warning")] if in_doubt else []
        lines = (*self._prompts(), *doubt, *(Line(words, "quiet") for words in label_lines(label)))
        return SignView(
            STATUSES[label.status],
            "good" if self._usable else "bad",
            label_title(self._label),
            lines,
        )

    def options(self) -> Sequence[Option]:
        done = Option(phrase("Done"), self.back)
        if not self._usable:
            return [done]
        if self._badges or not self.services.game.characters:
            return [Option(phrase("Use one dose"), self._use)]
        # Not first: an idle Enter must not waste a dose.
        return [done, Option(phrase("Use one dose with no badge"), self._use)]

    def keys(self) -> Sequence[Control]:
        return (Control.UNDO, Control.BACK) if self._badges and self._usable else (Control.BACK,)

    def details(self) -> Sequence[Line]:
        return [Line(words) for words in label_lines(self._label)]

    def rules(self) -> Sequence[int]:
        return (31, 32, 33, 25, 34, 35)

    def scan(self, scan: Scan) -> Flow:
        drug = self._usable
        if scan.card.kind != "badge" or not drug:
            return self._parent.scan(scan)
        character = self.referee.cards.character(scan.card)
        self.referee.people.may(character, Taking(drug), self._fight).require()
        self._badges = list(dict.fromkeys([*self._badges[:1], character]))
        self.selected = 0
        self.services.tell(character.name)
        return self

    def scan_failed(self, refusal: Refusal) -> Flow:
        if self._badges and self._usable:
            raise refusal
        return self._parent.scan_failed(refusal)

    def press(self, key: Control) -> Flow:
        if key != Control.UNDO or self._used:
            return super().press(key)
        if not self._badges:
            return self.back()
        self._badges.pop()
        return self

    def back(self) -> Flow:
        return self._parent

    def walk_away(self) -> Flow:
        return self._parent.walk_away()

    def reports(self) -> Sequence[Event]:
        return [self._used] if self._used else []

    def withdraw(self) -> Flow:
        return self._parent

    def _use(self) -> Flow:
        to, by = (*self._badges, None, None)[:2]
        _, dose = self.referee.drugs.use(self._printed, to, by, self._fight)
        self._label, self._used = self.referee.drugs.check(self._printed), dose
        self.selected = 0
        self.services.tell(
            phrase("Dose recorded") if dose else label_title(self._label), accepted=bool(dose)
        )
        return self

    def _people(self) -> list[Words]:
        roles = (phrase("For: {name}", name=person.name) for person in self._badges[:1])
        givers = (phrase("From: {name}", name=person.name) for person in self._badges[1:])
        return [joined((*roles, *givers), "   ")] if self._badges else []

    def _prompts(self) -> list[Line]:
        drug = self._usable
        if not drug or not self.services.game.characters:
            return []
        if not self._badges:
            if not self.referee.people.may(None, Taking(drug), self._fight):
                return [Line(phrase("Not for those in the fight, until it is over."), "warning")]
            return [Line(phrase("To use it, show the badge of who gets it."))]
        lines = [Line(words, "good") for words in self._people()]
        giver = self._badges[-1]
        refusal = self.referee.people.may(giver, Giving(drug), self._fight, believed=True).refusal
        if refusal and refusal.code == "giver_trait":
            needs = phrase("Now the giver's badge: {traits}.", traits=joined(drug.giver_trait))
            lines.append(Line(needs, "warning"))
        elif refusal:
            lines.append(Line(phrase("Someone else must give it: show their badge."), "warning"))
        elif len(self._badges) == 1:
            lines.append(Line(phrase("If someone else gives it, show their badge.")))
        return lines
