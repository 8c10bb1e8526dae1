"""The desk's first page. A card shown here opens that card's page."""

from collections.abc import Sequence

from terminal.rules.cards import NAME_CARDS
from terminal.station.desk import cards, history, maintenance, people, runs
from terminal.station.desk.clock import SetClock
from terminal.station.desk.desk import Desk
from terminal.station.flow import Flow, Option, Scan
from terminal.station.views import Line, PromptView, View
from terminal.wording import counted, phrase
from terminal.wording.clocks import disagreement
from terminal.wording.runs import PAUSED


class FrontPage(Desk):
    def first_page(self) -> Flow:
        """A long silence is asked about once in a visit."""
        is_new = self.silence and self.silence.since != self.asked_about
        return runs.ask_about(self, self.silence) if self.silence and is_new else self

    def view(self) -> View:
        referee = self.referee
        lines = [Line(phrase("Show any card to see the truth about it."), "quiet")]
        if not referee.clock.confirmed:
            lines.append(Line(phrase("The clock is unconfirmed."), "warning"))
        lines += (Line(disagreement(*it), "warning") for it in referee.clock.disagreements())
        lines += [Line(PAUSED, "warning")] if referee.runs.paused else []
        if referee.warnings or self.is_troubled:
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
        lines += (Line(trouble, "bad") for trouble in referee.table_troubles())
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
            *runs.options(self),
            maintenance.menu(self),
            Option(phrase("Lock the desk"), self.home),
        ]
        options.insert(5 if self.referee.clock.confirmed else 0, clock)
        if silence := self.silence:
            ask = Option(
                phrase("What was the long silence?"), lambda: runs.ask_about(self, silence)
            )
            options.insert(0, ask)
        return options

    def scan(self, scan: Scan) -> Flow:
        if scan.card.kind in NAME_CARDS:
            return people.sheet(self, self.referee.cards.character(scan.card))
        return cards.sheet(self, scan.printed)
