"""A fight from its line-up to the winner's choice."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from msgspec import structs

from terminal.referee.people import People
from terminal.referee.viewpoint import Viewpoint
from terminal.rules.events import Choice, Event, Round
from terminal.rules.fight import records
from terminal.rules.fight.battles import Battle, Group, Split, battle, can_split, is_mass_battle
from terminal.rules.fight.bouts import Bout
from terminal.rules.fight.choices import WinnersAct, disarms, named_act, possible_acts
from terminal.rules.fight.defence import Defence, defences
from terminal.rules.fight.fights import Fight, OpenFights
from terminal.rules.fight.grouping import Grouping
from terminal.rules.fight.lineup import Lineup
from terminal.rules.fight.rounds import check_sides
from terminal.rules.game import Character, Game
from terminal.rules.permissions import Fighting, Getting, together
from terminal.rules.refusal import Refusal
from terminal.rules.secrets.seen import SeenVerdict, Viewer
from terminal.rules.secrets.visibility import Ruling, see


@dataclass(frozen=True)
class PlayedRound:
    event: Round
    verdict: SeenVerdict
    sides: Group  # for their names
    acts: tuple[WinnersAct, ...] = ()  # what the winner may yet choose, the default first


def _passive_stands_alone(lineup: Lineup) -> bool:
    """Rule 37: someone named by a badge alone can only be the lone defender."""
    sides = [side for side in lineup.sides if any(fighter.passive for fighter in side)]
    return not sides or (len(lineup.sides) == 2 and [len(side) for side in sides] == [1])


class Fights:
    def __init__(
        self, game: Game, view: Viewpoint, people: People, open_fights: OpenFights
    ) -> None:
        self._game, self._view, self._people = game, view, people
        self._open_fights = open_fights
        self._unsettled = True  # a round on disk may lack its winner's choice

    def begin(self, fight: Fight) -> Bout | Battle:
        """Everyone commits their cards. Nothing is recorded yet."""
        if not fight.goes_on:
            raise Refusal("no_opponent")
        if not _passive_stands_alone(fight.lineup):
            raise Refusal("passive_not_alone")
        activity = Fighting(interrupting=fight.interruption and not fight.rounds)
        together(*(self._people.may(it, activity) for it in fight.lineup.fighters)).require()
        sides = [tuple(map(self._people.as_now, side)) for side in fight.lineup.sides]
        contest: Bout | Battle
        if is_mass_battle(sides):
            contest = battle(self._game.settings, sides)
        else:
            check_sides(self._game.settings, sides[0], sides[1])
            contest = self._bout(fight, (sides[0], sides[1]))
        self._open_fights.leave(fight.lineup)
        return contest

    def can_be_fought(self, lineup: Lineup) -> bool:
        """Whether the sides' sizes allow a round."""
        sizes = [len(side) for side in lineup.sides]
        return can_split(self._game.settings, sizes) and _passive_stands_alone(lineup)

    def announce(self, mass_battle: Battle) -> None:
        """Before players are shown who chooses the split."""
        with self._view.playing():
            self._view.record(records.mass_battle(mass_battle))

    def grouping(self, mass_battle: Battle) -> Grouping:
        return Grouping(self._game.settings, mass_battle)

    def split(self, fight: Fight, groups: Split) -> list[Bout]:
        """The groups of a mass battle fight at once, so each fights as it stood at the start."""
        return [self._bout(fight, group) for group in groups]

    def judge(self, bout: Bout, viewer: Viewer) -> SeenVerdict:
        """Changes nothing."""
        fighters = (fighter for side in bout.sides for fighter in side)
        states = tuple(self._people.state(it.character) for it in fighters if it.character)
        return see(viewer, Ruling(bout.verdict, states, self._view.clock_in_doubt))

    def play(self, bout: Bout, viewer: Viewer) -> PlayedRound:
        """Record the round, and leave the winner to `choose`."""
        verdict = self.judge(bout, viewer)
        truth = bout.verdict
        acts = possible_acts(self._game, truth.decider, truth.losers) if truth.decider else ()
        self._unsettled = True
        with self._view.playing():
            round_ = self._view.record(records.open_round(self._game, truth))
        return PlayedRound(round_, verdict, bout.sides, tuple(acts))

    def play_out(
        self, bout: Bout, viewer: Viewer, action: str | None = None, hit: Character | None = None
    ) -> tuple[PlayedRound, Choice | None]:
        """Record the round together with a choice that was made beforehand."""
        verdict = self.judge(bout, viewer)
        decider = bout.verdict.decider
        act = named_act(self._game, decider, bout.verdict.losers, action, hit) if decider else None
        if act is None or act.act == "damage":
            round_ = records.settled_round(self._game, bout.verdict, act.target if act else None)
            choice = None
        else:
            round_ = structs.replace(
                records.open_round(self._game, bout.verdict), id=self._view.new_id()
            )
            choice = self._choice(round_, act)
        with self._view.playing():
            round_ = self._view.record(round_, *filter(None, [choice]))
        return PlayedRound(round_, verdict, bout.sides), choice

    def choose(self, round_: Round, act: WinnersAct) -> Choice:
        with self._view.locked():
            if not self._awaits_choice(round_):
                raise Refusal("round_is_over")
            choice = self._view.record(self._choice(round_, act))
        self._unsettled = False
        return choice

    def settle_abandoned_round(self) -> None:
        """After a power cut before the winner's choice, deal the damage as if they had left."""
        if self._unsettled and self._abandoned_choice():
            with self._view.locked():
                if choice := self._abandoned_choice():
                    self._view.record(choice)
        self._unsettled = False

    def after_round(self, fight: Fight, events: Iterable[Event] = ()) -> Fight:
        """The fight as it may go on, without those who can no longer fight or what they dropped."""
        counts = self._view.history.index.counts
        choices = (it for it in events if isinstance(it, Choice) and counts(it))
        disarmed = {it.target for it in choices if disarms(self._game, it.action)}
        lineup = fight.lineup
        for index, fighter in enumerate(lineup.fighters):
            lineup = lineup.disarm(index) if fighter.id in disarmed else lineup
        fighters = enumerate(lineup.fighters)
        fallen = (index for index, it in fighters if not self._people.may(it, Fighting()))
        lineup = lineup.without(*fallen)
        return replace(fight, lineup=lineup, rounds=fight.rounds + 1, attacker=None)

    def defences(self, lineup: Lineup, ally: int) -> Sequence[Defence]:
        return defences(self._game.settings, lineup, ally)

    def leave_unattended(self, fight: Fight) -> None:
        """It goes on while others use the kiosk, until it ends by itself (rule 30)."""
        until = self._view.uptime() + self._game.settings.fight_timeout
        self._open_fights.keep(fight, until)

    def _bout(self, fight: Fight, group: Group) -> Bout:
        return Bout(self._game.settings, group, fight.attacker, self._game.asks_who_attacked)

    def _choice(self, round_: Round, act: WinnersAct) -> Choice:
        if act.effect and act.target:
            self._people.may(act.target, Getting(act.effect)).require()
        return records.choice_of(self._game, round_, act)

    def _awaits_choice(self, round_: Round) -> bool:
        index = self._view.history.index
        return index.counts(round_) and not index.has_choice(round_.id)

    def _abandoned_choice(self) -> Choice | None:
        rounds = self._view.history.index.of_kind(Round)
        own = (it for it in rounds if it.due and it.terminal == self._view.terminal)
        last = max(own, key=lambda round_: round_.serial, default=None)
        if last and last.due and self._awaits_choice(last):
            return records.default_choice(last, last.due)
        return None
