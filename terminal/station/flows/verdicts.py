"""A verdict as players may see it, and what has followed from it so far."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

from terminal.referee import Referee
from terminal.referee.fights import PlayedRound
from terminal.rules.events import Choice, Event, Round, Shot
from terminal.rules.fight.fighters import Fighter
from terminal.rules.fight.fights import Fight
from terminal.rules.game import Game
from terminal.rules.secrets.seen import SeenSide
from terminal.station.flow import Services
from terminal.station.flows.outcomes import deadline, in_public, until_when
from terminal.station.views import Line, Mood, SideView, VerdictView
from terminal.wording import Words, joined, phrase, verdicts
from terminal.wording.drugs import UNCONFIRMED
from terminal.wording.effects import on_card
from terminal.wording.rulebook import rules_behind

FORFEIT = "×"


class News(NamedTuple):
    words: Words
    banner: Words


@dataclass(frozen=True)
class VerdictReport:
    view: VerdictView
    rules: tuple[int, ...] = ()
    events: tuple[Event, ...] = ()  # all that it tells of
    fighters: Words = ""

    @property
    def details(self) -> list[Line]:
        view = self.view
        sums = [Line(view.arithmetic)] if view.arithmetic else []
        scores = (line for side in view.sides for line in side.lines)
        return [Line(view.headline, view.mood), *sums, *scores, *view.notes]

    def noting(self, news: News, *events: Event) -> VerdictReport:
        view = replace(self.view, news=(*self.view.news, news.words), outcome=news.banner)
        return replace(self, view=view, events=(*self.events, *events))

    def publish(self, services: Services) -> None:
        if self.events:
            result = phrase("{who}. {result}.", who=self.fighters, result=self.view.headline)
            services.publish(joined((result, *self.view.news), " "), self.events)


WITHDRAWN = VerdictReport(
    VerdictView(
        (phrase("Changed"),),
        phrase("A master has undone or changed this round"),
        "warning",
        None,
        (),
        (),
    )
)


def report_of(referee: Referee, played: PlayedRound, fight: Fight) -> VerdictReport:
    game, verdict = referee.game, played.verdict
    notes = [Line(UNCONFIRMED, "warning")] if verdict.time_in_doubt else []
    if fight.interruption and not fight.rounds:
        notes.append(Line(phrase("The action is interrupted."), "warning"))
    notes += map(Line, verdicts.specials(verdict))
    headline = verdicts.headline(verdict)
    mood: Mood = "good" if verdict.decider else "warning"
    view = VerdictView(
        (headline, verdicts.name(verdict.decider)) if verdict.decider else (headline,),
        headline,
        mood,
        verdicts.arithmetic(game, verdict) if verdict.sides else None,
        tuple(_side(game, side, n == verdict.winner) for n, side in enumerate(verdict.sides)),
        tuple(notes),
    )
    rules = [*rules_behind(verdict), 26] if fight.interruption else rules_behind(verdict)
    first, second = map(verdicts.names, played.sides)
    played_by = phrase("{first} vs {second}", first=first, second=second)
    report = VerdictReport(view, tuple(rules), (played.event,), played_by)
    for fighter, damage in verdict.exchange:
        report = report.noting(wounded(referee, fighter, damage, played.event))
    return report


def wounded(
    referee: Referee, fighter: Fighter, damage: int | None, event: Round | Choice | Shot
) -> News:
    """The damage is the striker's, or None if it is secret. What their card says goes with it."""
    name, game = verdicts.name(fighter), referee.game
    seen = in_public(referee, fighter.character)
    state = seen.state if seen else "up"
    strikes = (it.strike for it in event.wounds if it.strike and it.character == fighter.id)
    gifts = [
        game.effects[it.effect.id] for strike in strikes for it in strike.gifts if state != "dead"
    ]
    if damage == 0:
        words = phrase("{name} is unhurt.", name=name)
    elif state == "dead":
        words = phrase("{name} is dead.", name=name)
    elif damage is None:
        hit = phrase("{name} is hit.", name=name)
        words = phrase("{name} is hit and is down.", name=name) if state == "down" else hit
    elif state == "down":
        words = phrase("{name} takes {damage} damage and is down.", name=name, damage=damage)
    else:
        words = phrase("{name} takes {damage} damage.", name=name, damage=damage)
    told: list[Words] = [*deadline(referee, seen)] if seen else []
    for gift in gifts:
        told += (
            phrase("{name}: {effect}.", name=name, effect=on_card(game, gift)),
            *until_when(referee, gift),
        )
    if damage == 0:
        return News(
            joined(told if gifts else (words, *told), " "),
            joined((name, gifts[0].name), ": ") if gifts else phrase("Unhurt"),
        )
    return News(joined((words, *told), " "), joined((name, f"-{damage or verdicts.VEILED}"), " "))


def _side(game: Game, side: SeenSide, won: bool) -> SideView:
    total = verdicts.VEILED if side.power is None else str(side.power)
    return SideView(
        verdicts.names(side.fighters),
        FORFEIT if side.forfeits else total,
        won,
        tuple(verdicts.score_line(game, score) for score in side.scores if not score.faults),
        tuple(verdicts.score_line(game, score) for score in side.scores if score.faults),
    )
