"""What only a character's own player may see. It is shown briefly, since others are looking."""

from collections import Counter
from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from terminal.referee.news import Deed
from terminal.rules.events import Dose, Shot, SkillUse
from terminal.rules.game import Character, Game
from terminal.rules.refusal import Refusal
from terminal.rules.secrets.seen import Viewer
from terminal.station.flow import Flow, Option, Services
from terminal.station.flows.elsewhere import vouch_option
from terminal.station.flows.outcomes import deadline
from terminal.station.flows.proving import if_here, on_their_card
from terminal.station.flows.single_card import CardInfo
from terminal.station.pages import Menu
from terminal.station.views import Line, PromptView, View
from terminal.wording import Words, joined, phrase
from terminal.wording.cards import arms
from terminal.wording.clocks import clock_time
from terminal.wording.drugs import UNCONFIRMED, dose_lines, health, limit_lines
from terminal.wording.effects import span
from terminal.wording.events import name_of
from terminal.wording.runs import PAUSED
from terminal.wording.verdicts import secret_faults

_DEEDS_LISTED = 8


def own_screen(parent: Flow, who: Character, after: Flow, *, just_shown: bool = True) -> Option:
    """Unless their card was `just_shown` for this, whoever picks it may be their opponent."""
    label, show = phrase("{name}: my health", name=who.name), partial(OwnHealth, after, who)
    if just_shown:
        return Option(label, partial(if_here, parent, who, label, show))
    return on_their_card(parent, who, Option(label, show))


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
            *[Line(phrase("You have had an overdose."), "bad")] * seen.overdosed,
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
        self._deeds = referee.news.deeds(who)[:_DEEDS_LISTED]
        lines += (Line(_deed(referee.game, it), "quiet") for it in self._deeds[:1])
        if heard := [it.last_heard for it in referee.other_terminals()]:
            age = span(max(timedelta(), referee.clock.now() - min(heard)))
            lines.append(
                Line(phrase("News from other terminals is up to {age} old.", age=age), "quiet")
            )
        super().__init__(after, who.name, lines)
        referee.news.tell(who, of_feelings=True)
        self.services.presence.forget(who)  # that card was shown for this, and for no round
        self._who = seen.character

    def options(self) -> Sequence[Option]:
        deeds = [Option(phrase("Done to me…"), self._list_deeds)] if self._deeds else []
        return [*super().options(), Option(phrase("My traits and training"), self._traits), *deeds]

    def _list_deeds(self) -> Flow:
        def object_to(deed: Deed) -> Flow:
            self.referee.news.object_to(deed, self._who)
            self.services.tell(phrase("A master will see it. It stands until they rule."))
            return self.after

        def page(title: Words, options: Sequence[Option]) -> Flow:
            menu = Menu(self, title, options, rules=(62,)).with_no_default()
            menu.seconds = self.seconds
            return menu

        def ask(deed: Deed) -> Flow:
            objection = (
                []
                if deed.objected
                else [Option(phrase("I was not there"), partial(object_to, deed))]
            )
            return page(
                _deed(game, deed), [Option(phrase("Leave it as it is"), self.back), *objection]
            )

        game = self.services.game
        title = phrase("Done to you on someone's word. Pick one to object.")
        return page(title, [Option(_deed(game, it), partial(ask, it)) for it in self._deeds])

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
        self._who = who
        self.referee.news.tell(who, of_feelings=False)
        self._why, self._told = why, services.explained(why)
        self._deadline = [*deadline(self.referee, self.referee.people.see(Viewer.PUBLIC, who))]
        self._vouch = vouch_option(self, who)
        services.refuse(why)

    def view(self) -> View:
        lines = [Line(self._told, "bad")]
        lines += map(Line, self._deadline)
        if self._why.code != "dead":
            lines.append(Line(phrase("Someone else can still give you a drug, or treat you.")))
        return PromptView(self._who.name, tuple(lines))

    def options(self) -> Sequence[Option]:
        return [
            own_screen(self, self._who, self.home()),
            *self._vouch,
            *super().options(),
        ]

    def rules(self) -> Sequence[int]:
        return (16, 40, 44, *([55] if self._vouch else []))


def _deed(game: Game, deed: Deed) -> Words:
    """A dose goes by what it looked like."""
    event, facts = (
        deed.event,
        {"time": clock_time(game, deed.date), "name": name_of(game, deed.actor)},
    )
    if isinstance(event, Dose):
        words = phrase(
            "{time} {name} gave you: {what}", what=(event.seems or event.effect).name, **facts
        )
    elif isinstance(event, SkillUse):
        skill = game.skills.get(event.skill)
        words = phrase(
            "{time} {name} used on you: {what}", what=skill.name if skill else event.skill, **facts
        )
    elif isinstance(event, Shot):
        words = phrase("{time} {name} shot you", **facts)
    else:
        words = phrase("{time} {name} attacked you", **facts)
    return phrase("{deed} (you have objected)", deed=words) if deed.objected else words
