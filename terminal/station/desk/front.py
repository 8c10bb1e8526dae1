"""The desk's first page. A card shown here opens that card's page."""

from collections.abc import Sequence

from terminal.rules.cards import NAME_CARDS
from terminal.station.desk import cards, history, maintenance, people
from terminal.station.desk.clock import SetClock
from terminal.station.desk.desk import Desk
from terminal.station.flow import Flow, Option, Scan
from terminal.station.views import Line, PromptView, View
from terminal.wording import counted, phrase
from terminal.wording.clocks import disagreement


class FrontPage(Desk):
    def view(self) -> View:
        referee = self.referee
        lines = [Line(phrase("Show any card to see the truth about it."), "quiet")]
        if not referee.clock.confirmed:
            lines.append(Line(phrase("The clock is unconfirmed."), "warning"))
        lines += (Line(disagreement(*it), "warning") for it in referee.clock.disagreements())
        if referee.warnings:
            lines.append(Line(phrase("The journal needs attention: see “This terminal”."), "bad"))
        if self.conflicts:
            overused = counted(
                "{n} label gave too many doses.", "{n} labels gave too many doses.", self.conflicts
            )
            lines.append(Line(overused, "bad"))
        if self.doubts:
            doubtful = counted(
                "{n} event is in doubt: see “This terminal”.",
                "{n} events are in doubt: see “This terminal”.",
                self.doubts,
            )
            lines.append(Line(doubtful, "warning"))
        return PromptView(phrase("Master's desk"), tuple(lines))

    def options(self) -> Sequence[Option]:
        clock = Option(phrase("Set the clock"), lambda: SetClock(self))
        options = [
            Option(phrase("Undo or overrule"), lambda: history.recent(self)),
            Option(phrase("Characters"), lambda: people.board(self)),
            Option(phrase("What happened elsewhere"), lambda: people.elsewhere(self)),
            Option(phrase("A lost card"), lambda: cards.lost(self)),
            Option(phrase("A blank label"), lambda: cards.ask_for_blank(self)),
            maintenance.sync(self),
            maintenance.menu(self),
            Option(phrase("Lock the desk"), self.home),
        ]
        options.insert(5 if self.referee.clock.confirmed else 0, clock)
        return options

    def scan(self, scan: Scan) -> Flow:
        if scan.card.kind in NAME_CARDS:
            return people.sheet(self, self.referee.cards.character(scan.card))
        return cards.sheet(self, scan.printed)
