"""Rules 20-23: the shot is physical, and the players tell the kiosk how it went."""

from collections.abc import Callable, Sequence
from functools import partial

from terminal.referee.fights import PlayedRound
from terminal.referee.shots import FiredShot
from terminal.rules.cards import Control
from terminal.rules.events import Event
from terminal.rules.fight.fighters import Fighter
from terminal.rules.fight.shots import Scene
from terminal.rules.game import Character
from terminal.rules.permissions import Shooting
from terminal.rules.refusal import Refusal
from terminal.station.flow import Flow, Option, Scan, Services
from terminal.station.flows.verdicts import WITHDRAWN, VerdictReport, wounded
from terminal.station.pages import Menu
from terminal.station.views import Line, PromptView, SignView, View
from terminal.wording import Words, phrase
from terminal.wording.refusals import user_error
from terminal.wording.verdicts import name

RULES = (20, 21, 22, 23)


def aim(parent: Flow, shooter: Fighter) -> Flow:
    parent.referee.people.may(shooter, Shooting()).require()
    title = phrase("{name} shoots: show the target's badge", name=name(shooter))
    return _ask_who(parent, title, partial(ShotOutcome, parent, shooter))


def _ask_who(parent: Flow, title: Words, then: Callable[[Character | None], Flow]) -> Flow:
    def scanned(scan: Scan) -> Flow:
        if not scan.card.owner:
            raise Refusal("not_a_badge")
        character = parent.services.game.characters[scan.card.owner]
        parent.services.tell(character.name)
        return then(character)

    nobody = Option(phrase("They have no badge"), partial(then, None))
    return Menu(parent, title, [nobody], on_scan=scanned, rules=RULES)


def _outcomes(
    flow: Flow, target: Character | None, fire: Callable[[Character | None, bool], Flow]
) -> list[Option]:
    damage = flow.services.game.settings.shot_damage
    ask = phrase("Who was hit? Show their badge")
    return [
        Option(phrase("Hit: {damage} damage", damage=damage), partial(fire, target, False)),
        Option(phrase("Miss"), partial(fire, None, True)),
        Option(
            phrase("Someone else was hit…"),
            lambda: _ask_who(flow, ask, lambda who: fire(who, False)),
        ),
    ]


def _told(flow: Flow, shot: FiredShot, hit: Character | None) -> Words:
    if shot.event.result == "miss":
        return phrase("The shot misses.")
    if hit is None:
        return phrase("Whoever was hit takes {damage} damage.", damage=shot.damage)
    return wounded(flow.referee, Fighter(hit), shot.damage)


class ShotOutcome(Flow):
    shows_camera = False

    def __init__(self, parent: Flow, shooter: Fighter, target: Character | None) -> None:
        super().__init__(parent.services)
        self._parent, self._shooter, self._target = parent, shooter, target
        self.referee.shots.aim(shooter, target, Scene())

    def view(self) -> View:
        target = self._target.name if self._target else phrase("someone with no badge")
        return PromptView(
            phrase("{name} shoots at {target}", name=name(self._shooter), target=target),
            (
                Line(
                    phrase("The target must be in the room, in sight and not in a fight."), "quiet"
                ),
            ),
        )

    def options(self) -> Sequence[Option]:
        scenes = (
            (phrase("The target is in another room"), Scene(other_room=True)),
            (phrase("The target is wholly behind cover"), Scene(covered=True)),
            (phrase("The target is in a fight"), Scene(in_fight=True)),
        )
        obstacles = (
            Option(words, partial(self._fire, None, True, scene)) for words, scene in scenes
        )
        return [*_outcomes(self, self._target, self._fire), *obstacles]

    def rules(self) -> Sequence[int]:
        return RULES

    def scan(self, scan: Scan) -> Flow:
        raise Refusal("answer_first")

    def back(self) -> Flow:
        return self._parent

    def _fire(self, hit: Character | None, missed: bool, scene: Scene | None = None) -> Flow:
        services, shooter, target = self.services, self._shooter, self._target
        try:
            shot = self.referee.shots.fire(shooter, target, hit, scene or Scene(), missed=missed)
        except Refusal as refusal:
            services.tell(phrase("Refused"), accepted=False)
            return ShotResult(
                services, SignView(phrase("No shot"), "bad", user_error(refusal).message)
            )
        services.tell(phrase("Shot recorded"))
        banner = phrase("Miss") if missed else phrase("Hit")
        sign = SignView(banner, "warning" if missed else "good", _told(self, shot, hit))
        return ShotResult(services, sign, shot)


class ShotResult(Flow):
    seconds = 15
    shows_camera = False

    def __init__(self, services: Services, sign: SignView, shot: FiredShot | None = None) -> None:
        super().__init__(services)
        self._sign, self._shot = sign, shot

    def view(self) -> View:
        return self._sign

    def options(self) -> Sequence[Option]:
        done = Option(phrase("Done"), self.home)
        fight = self._shot.closing_in if self._shot else None
        if not fight:
            return [done]
        words = phrase("{name} closes in to fight", name=name(fight.lineup.fighters[-1]))
        return [done, Option(words, lambda: self.services.line_up(self.services, fight, self))]

    def rules(self) -> Sequence[int]:
        return RULES

    def reports(self) -> Sequence[Event]:
        return [self._shot.event] if self._shot else []


class AllyShot(Flow):
    """Rule 15: the one shot at someone who is in a fight."""

    shows_camera = False

    def __init__(
        self,
        services: Services,
        report: VerdictReport,
        ally: Fighter,
        played: PlayedRound,
        then: Callable[[VerdictReport], Flow],
    ) -> None:
        super().__init__(services)
        self.seconds = self.services.game.settings.fight_timeout
        self._report, self._ally, self._target = report, ally, played.verdict.losers[0]
        self._round, self._then = played.event, then

    def view(self) -> View:
        title = phrase(
            "{name} may shoot at {target}", name=name(self._ally), target=name(self._target)
        )
        return PromptView(title, tuple(Line(words, "bad") for words in self._report.view.news))

    def options(self) -> Sequence[Option]:
        hold = Option(phrase("Hold fire"), self.walk_away)
        return [hold, *_outcomes(self, self._target.character, self._fire)]

    def keys(self) -> Sequence[Control]:
        return ()

    def rules(self) -> Sequence[int]:
        return (14, 15, 21, 23)

    def scan(self, scan: Scan) -> Flow:
        raise Refusal("round_in_progress")

    def back(self) -> Flow:
        return self.walk_away()

    def walk_away(self) -> Flow:
        return self._then(self._report)

    def reports(self) -> Sequence[Event]:
        return self._report.events

    def withdraw(self) -> Flow:
        return self._then(WITHDRAWN)

    def _fire(self, hit: Character | None, missed: bool) -> Flow:
        shots, target = self.referee.shots, self._target.character
        shot = shots.fire_as_ally(self._round, self._ally, target, hit, missed=missed)
        return self._then(self._report.noting(_told(self, shot, hit), shot.event))
