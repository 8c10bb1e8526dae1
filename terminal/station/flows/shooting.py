"""Rules 20-23: the shot is physical, and the players tell the kiosk how it went."""

from collections.abc import Callable, Sequence
from functools import partial

from terminal.referee.fights import PlayedRound
from terminal.referee.shots import FiredShot
from terminal.rules.cards import asks_for_proof
from terminal.rules.events import Event
from terminal.rules.fight.fighters import Fighter
from terminal.rules.fight.fights import Fight
from terminal.rules.fight.shots import Scene
from terminal.rules.game import Character
from terminal.rules.permissions import Shooting
from terminal.rules.refusal import Refusal
from terminal.station.flow import Flow, Option, Scan, Services, Turn
from terminal.station.flows.committed import VerdictStep
from terminal.station.flows.proving import if_here, on_their_card
from terminal.station.flows.verdicts import WITHDRAWN, News, VerdictReport, wounded
from terminal.station.pages import AskOwnCard, Menu, Page
from terminal.station.views import Line, PromptView, SignView, View
from terminal.wording import Words, counted, joined, phrase
from terminal.wording.refusals import user_error
from terminal.wording.verdicts import name

RULES = (20, 21, 22, 23, 57, 60)
SAME_SHOT = phrase("The same shot, or something new?")

Fire = Callable[[Character | None, bool], Flow]
"""Takes who was hit, and whether it was a miss."""


def option(parent: Flow, shooter: Fighter, target: Character | None) -> Option:
    """With no target, it is asked for."""

    def aim() -> Flow:
        parent.referee.people.may(shooter, Shooting()).require()
        title = phrase("{name} shoots: show the target's badge", name=name(shooter))
        return AskWho(parent, title, lambda asked, who: ShotOutcome(asked, shooter, who))

    if target:
        return Option(_aiming(shooter, target.name), partial(ShotOutcome, parent, shooter, target))
    return Option(phrase("{name} shoots from a distance", name=name(shooter)), aim)


class AskWho(Page):
    shows_camera = True

    def __init__(
        self, parent: Flow, title: Words, then: Callable[[Flow, Character | None], Flow]
    ) -> None:
        super().__init__(parent)
        self.selected, self.takes_badges = None, True
        self._title, self._then = title, then

    def view(self) -> View:
        return PromptView(self._title)

    def options(self) -> Sequence[Option]:
        if asks_for_proof(self.services.game):
            return []
        return [Option(phrase("They have no badge"), partial(self._then, self, None))]

    def rules(self) -> Sequence[int]:
        return RULES

    def scan(self, scan: Scan) -> Flow:
        if not scan.card.owner:
            raise Refusal("not_a_badge")
        character = self.services.game.characters[scan.card.owner]
        self.services.tell(character.name)
        return self._then(self, character)

    def turn(self, scan: Scan) -> Turn | None:
        return Turn(SAME_SHOT, self._title)


class ShotOutcome(Page):
    guarded = True

    def __init__(self, parent: Flow, shooter: Fighter, target: Character | None) -> None:
        super().__init__(parent)
        self.selected, self.takes_badges = None, False
        self._shooter, self._target = shooter, target
        self._title = _aiming(shooter, target.name if target else phrase("someone with no badge"))
        self.referee.shots.aim(shooter, target, Scene())

    def view(self) -> View:
        needs = phrase("The target must be in the room, in sight and not in a fight.")
        left = self.referee.people.as_now(self._shooter).shots.left
        shots = [Line(counted("{n} shot left", "{n} shots left", left))] if left else []
        return PromptView(self._title, (*shots, Line(needs, "quiet")))

    def options(self) -> Sequence[Option]:
        scenes = (
            (phrase("The target is in another room"), Scene(other_room=True)),
            (phrase("The target is wholly behind cover"), Scene(covered=True)),
            (phrase("The target is in a fight"), Scene(in_fight=True)),
        )
        obstacles = (
            Option(words, partial(self._fire, None, True, scene)) for words, scene in scenes
        )

        def fire(hit: Character | None, missed: bool) -> Flow:
            return if_here(
                self, self._shooter.character, self._title, partial(self._fire, hit, missed)
            )

        return [*_outcomes(self, self._target, fire), *obstacles]

    def rules(self) -> Sequence[int]:
        return RULES

    def scan(self, scan: Scan) -> Flow:
        raise Refusal("answer_first")

    def turn(self, scan: Scan) -> Turn | None:
        return Turn(SAME_SHOT, self._title)

    def _fire(self, hit: Character | None, missed: bool, scene: Scene | None = None) -> Flow:
        services, shooter, target = self.services, self._shooter, self._target
        try:
            shot = self.referee.shots.fire(shooter, target, hit, scene or Scene(), missed=missed)
        except Refusal as refusal:
            services.tell(phrase("Refused"), accepted=False)
            why = user_error(refusal.in_public()).message
            return ShotResult(services, SignView(phrase("No shot"), "bad", why))
        services.tell(phrase("Shot recorded"))
        news = _news(self, shot, hit)
        services.last_results.clear()
        services.publish(joined((self._title, news.words), ". "), [shot.event])
        sign = SignView(news.banner, "warning" if missed else "bad", news.words)
        return ShotResult(services, sign, shot)


class ShotResult(Flow):
    seconds = 15
    shows_camera = False
    guarded = True

    def __init__(self, services: Services, sign: SignView, shot: FiredShot | None = None) -> None:
        super().__init__(services)
        self._sign, self._shot = sign, shot
        self.takes_badges = not (shot and shot.closing_in)

    def view(self) -> View:
        return self._sign

    def options(self) -> Sequence[Option]:
        done = Option(phrase("Done"), self.home)
        fight = self._shot.closing_in if self._shot else None
        if not fight:
            return [done]
        words = phrase("{name} closes in to fight", name=name(fight.lineup.fighters[-1]))
        return [done, Option(words, partial(self._close_in, fight, words))]

    def rules(self) -> Sequence[int]:
        return RULES

    def reports(self) -> Sequence[Event]:
        return [self._shot.event] if self._shot else []

    def _close_in(self, fight: Fight, words: Words) -> Flow:
        summary = self.services.summary(self.services, fight, self)
        target = fight.lineup.fighters[-1].character
        if target and asks_for_proof(self.services.game):
            return AskOwnCard(self, target, words, summary.scan)
        return summary


class AllyShot(VerdictStep):
    """Rule 15: the one shot at someone who is in a fight. Walking away holds fire."""

    def __init__(
        self,
        services: Services,
        report: VerdictReport,
        ally: Fighter,
        played: PlayedRound,
        then: Callable[[VerdictReport], Flow],
    ) -> None:
        super().__init__(services, report)
        self.selected = None
        self._ally, self._target = ally, played.verdict.losers[0]
        self._round, self._then = played.event, then

    def view(self) -> View:
        title = phrase(
            "{name} may shoot at {target}", name=name(self._ally), target=name(self._target)
        )
        return PromptView(title, tuple(Line(words, "bad") for words in self.report.view.news))

    def options(self) -> Sequence[Option]:
        shots = _outcomes(self, self._target.character, self._fire)
        hold = Option(phrase("Hold fire"), self.walk_away)
        return [hold, *(on_their_card(self, self._ally.character, it) for it in shots)]

    def rules(self) -> Sequence[int]:
        return (14, 15, 21, 23)

    def walk_away(self) -> Flow:
        return self._then(self.report)

    def withdraw(self) -> Flow:
        return self._then(WITHDRAWN)

    def _fire(self, hit: Character | None, missed: bool) -> Flow:
        shots, target = self.referee.shots, self._target.character
        shot = shots.fire_as_ally(self._round, self._ally, target, hit, missed=missed)
        return self._then(self.report.noting(_news(self, shot, hit), shot.event))


def _aiming(shooter: Fighter, target: Words) -> Words:
    return phrase("{name} shoots at {target}", name=name(shooter), target=target)


def _outcomes(flow: Flow, target: Character | None, fire: Fire) -> list[Option]:
    def hit(who: Character | None) -> Option:
        words = phrase("Hit: {name}", name=who.name) if who else phrase("Hit")
        return Option(words, partial(fire, who, False))

    def confirm(asked: Flow, who: Character | None) -> Flow:
        """The badge in view may have been a passer-by's."""
        if not who:
            return fire(None, False)
        menu = Menu(asked, phrase("Is this who was hit?"), [hit(who)], rules=RULES)
        menu.guarded, menu.takes_badges = True, False
        return menu

    stray = partial(AskWho, flow, phrase("Who was hit? Show their badge"), confirm)
    return [
        hit(target),
        Option(phrase("Miss"), partial(fire, None, True)),
        Option(phrase("Someone else was hit…"), stray),
    ]


def _news(flow: Flow, shot: FiredShot, hit: Character | None) -> News:
    if shot.event.result == "miss":
        return News(phrase("The shot misses."), phrase("Miss"))
    if hit is None:
        words = phrase("Whoever was hit takes {damage} damage.", damage=shot.damage)
        return News(words, phrase("Hit"))
    return wounded(flow.referee, Fighter(hit), shot.damage, shot.event)
