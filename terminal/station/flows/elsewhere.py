"""Rule 55: this terminal may not have heard of a wound or a cure, so it takes someone's word."""

from collections.abc import Callable, Sequence

from terminal.rules.game import Character
from terminal.rules.refusal import Refusal
from terminal.station.flow import Flow, Option, Scan
from terminal.station.flows.single_card import CardInfo
from terminal.station.pages import Menu, Page
from terminal.station.views import Line, PromptView, View
from terminal.wording import phrase


def or_on_word(parent: Flow, use: Callable[[bool], Flow]) -> Flow:
    """Tries a dose or a skill. If it fails only its `target`, offers to try it on their word."""
    try:
        return use(False)
    except Refusal as refusal:
        if "takes_a_word" not in refusal.facts or not parent.referee.other_terminals():
            raise
        why = parent.services.explained(refusal)
    parent.services.tell(why, accepted=False)
    cost = phrase("Your word is recorded. It is spent now, and acts only if your word is true.")
    answers = [
        Option(phrase("No: do not use it"), parent.back),
        Option(phrase("Yes: use it on my word"), lambda: use(True)),
    ]
    question = phrase("Did that happen at another terminal?")
    page = Menu(parent, question, answers, [Line(why), Line(cost, "quiet")], rules=(55,))
    page.seconds = CardInfo.seconds + 2
    return page.with_no_default()


def vouch_option(parent: Flow, who: Character) -> list[Option]:
    option = Option(phrase("I was helped at another terminal"), lambda: AskMaster(parent, who))
    return [option] if parent.referee.other_terminals() else []


class AskMaster(Page):
    shows_camera = True
    takes_masters_card = True

    def __init__(self, parent: Flow, who: Character) -> None:
        super().__init__(parent)
        self._who = who

    def view(self) -> View:
        what = phrase("{name} may then act here, until they are next hit.", name=self._who.name)
        return PromptView(phrase("A master: show your card to confirm"), (Line(what),))

    def rules(self) -> Sequence[int]:
        return (55,)

    def scan(self, scan: Scan) -> Flow:
        if scan.card.kind != "master":
            return super().scan(scan)
        self.referee.people.vouch_for(self._who)
        self.services.tell(phrase("{name} may act here now.", name=self._who.name))
        return self.home()
