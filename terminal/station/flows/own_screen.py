"""What only a character's own player may see. It is shown briefly, since others are looking."""

from collections import Counter
from collections.abc import Sequence

from terminal.rules.cards import asks_for_proof
from terminal.rules.game import Character
from terminal.rules.refusal import Refusal
from terminal.rules.secrets.seen import Viewer
from terminal.station.flow import PAUSE, Flow, Option, Services
from terminal.station.flows.elsewhere import vouch_option
from terminal.station.flows.single_card import CardInfo
from terminal.station.pages import AskOwnCard
from terminal.station.views import Line, PromptView, View
from terminal.wording import Words, joined, phrase
from terminal.wording.cards import arms
from terminal.wording.drugs import UNCONFIRMED, dose_lines, health, limit_lines
from terminal.wording.runs import PAUSED
from terminal.wording.verdicts import secret_faults


def own_screen(parent: Flow, who: Character, shown_at: float, after: Flow) -> Option:
    """`shown_at` is the uptime of their proof. Once it is stale, they may have left."""
    label = phrase("{name}: my health", name=who.name)

    def show() -> Flow:
        services = parent.services
        if asks_for_proof(services.game) and services.uptime() - shown_at >= PAUSE:
            return AskOwnCard(parent, who, label, lambda _: OwnHealth(after, who))
        return OwnHealth(after, who)

    return Option(label, show)


class PrivatePage(CardInfo):
    shows_camera = False

    def __init__(self, after: Flow, title: Words, lines: Sequence[Line]) -> None:
        super().__init__(after.services)
        self.after, self._view = after, PromptView(title, tuple(lines))

    def view(self) -> View:
        return self._view

    def details(self) -> Sequence[Line]:
        return self._view.lines

    def back(self) -> Flow:
        return self.after


class OwnHealth(PrivatePage):
    guarded = True

    def __init__(self, after: Flow, who: Character) -> None:
        referee = after.referee
        seen = referee.people.see(Viewer.OWNER, who)
        lines = [
            Line(health(seen), "plain" if seen.capable else "bad"),
            *(Line(text, "warning") for text in seen.feels),
            *map(Line, (*dose_lines(seen), *limit_lines(seen))),
        ]
        if seen.state == "dead" and referee.runs.died_in_silence(who.id):
            lines.append(Line(after.services.explained(Refusal("dead", name=who.name, who=who.id))))
        lines += [Line(PAUSED, "warning")] if seen.paused else []
        if seen.last_fought_as:
            faults = secret_faults(referee.game, seen.last_fought_as)
            lines += (Line(phrase("Last round: {why}", why=why), "warning") for why in faults)
        if taken := [f"{name} ×{count}" for name, count in Counter(seen.taken).items()]:
            lines.append(Line(phrase("Taken so far: {drugs}", drugs=joined(taken)), "quiet"))
        if (seen.doses or seen.dies_in) and not referee.clock.confirmed:
            lines.append(Line(UNCONFIRMED, "warning"))
        super().__init__(after, who.name, lines)
        self._who = seen.character

    def options(self) -> Sequence[Option]:
        return [*super().options(), Option(phrase("My traits and training"), self._traits)]

    def rules(self) -> Sequence[int]:
        return (16, 34, 35, 38, 40, 41, 42, 43, 44, 47, 50, 57, 58, 59, 61)

    def _traits(self) -> Flow:
        who, none = self._who, phrase("none")
        training = arms(self.services.game, who.firearms) if who.firearms else none
        lines = (
            phrase("Traits: {traits}", traits=joined(who.traits) if who.traits else none),
            phrase("Trained to shoot: {weapons}", weapons=training),
        )
        return PrivatePage(self.after, who.name, [*map(Line, lines)])


class OutOfAction(CardInfo):
    def __init__(self, services: Services, who: Character, why: Refusal) -> None:
        super().__init__(services)
        self._who, self._shown_at = who, services.uptime()
        self._why, self._told = why, services.explained(why)
        self._vouch = vouch_option(self, who)
        services.refuse(why)

    def view(self) -> View:
        lines = [Line(self._told, "bad")]
        if self._why.code != "dead":
            lines.append(Line(phrase("Someone else can still give you a drug, or treat you.")))
        return PromptView(self._who.name, tuple(lines))

    def options(self) -> Sequence[Option]:
        return [
            own_screen(self, self._who, self._shown_at, self.home()),
            *self._vouch,
            *super().options(),
        ]

    def rules(self) -> Sequence[int]:
        return (16, 40, 44, *([55] if self._vouch else []))
