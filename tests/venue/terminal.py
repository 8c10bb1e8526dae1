"""The product as the venue simulator sees it: the real clock, journal and referee, in plain data.

`computer` stands for the hardware. It needs `now()`, the system's time with its zone;
`uptime()`, in seconds; `boot_id()` and `machine_id()`, as text; and `keeps_time()`, true for a
board with a real-time clock. A new Terminal on the same folder is a new process.
"""

from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from terminal.codes import Deck
from terminal.gamefiles import load_game
from terminal.journal import Journal, sync
from terminal.referee import Referee
from terminal.referee.timekeeper import nearest
from terminal.rules.events import kind_of
from terminal.rules.fight.fights import Fight
from terminal.rules.fight.lineup import written_lineup
from terminal.rules.game import Character
from terminal.rules.refusal import Refusal
from terminal.rules.secrets.proof import Dosing
from terminal.rules.secrets.seen import Viewer
from tests.aftermath.tables import KEY, write
from tests.venue.scratch import scratch_folder

__all__ = ["Logged", "Refusal", "State", "Terminal", "deck_of"]


def deck_of(game):
    """The product reads the tables for itself."""
    with scratch_folder() as folder:
        write(game, Path(folder, "game"))
        read = load_game(Path(folder, "game")).game
        return Deck(replace(read, timezone=read.timezone or "UTC"), KEY)


@dataclass(frozen=True)
class State:
    state: str
    health: int
    armour: int
    feels: tuple
    dies_in: float | None  # seconds
    doses: tuple  # pending and active: (id, has acted, seconds until it acts or ends, or None)
    full: int
    paused: bool


@dataclass(frozen=True)
class Outcome:
    id: str
    choice: str | None  # an action is an event of its own
    loser: str | None
    wounds: list  # (character, damage)
    illegal: str | None  # what was wrong with the first card


@dataclass(frozen=True)
class Logged:
    id: str
    kind: str
    time: datetime  # on the timeline, in whole seconds
    undone: bool


class Terminal:
    """An action returns the id of its event. One that the rules refuse raises Refusal."""

    def __init__(self, folder, name, deck, computer):
        self._deck, self._people = deck, deck.game.characters
        self._zone = deck.game.zone
        self._journal = Journal(folder, KEY, name, self._zone, computer=computer)
        self._referee = Referee(deck, self._journal)

    def at(self, time):
        """The same terminal for commands given with `--at`."""
        other = object.__new__(Terminal)
        other.__dict__ = self.__dict__ | {
            "_referee": Referee(self._deck, self._journal, self._zone.instant(time))
        }
        return other

    def fight(self, cards, action):
        """A duel between two personal cards. The winner takes the action, or else deals damage."""
        sides = [[self._deck.find(it)] for it in cards]
        fights = self._referee.fights
        bout = fights.begin(Fight(written_lineup(self._deck.game, sides), attacker=0))
        round_ = fights.play_out(bout, Viewer.MASTER, action)[0].event
        first, second = (side.fighters[0] for side in round_.sides)
        loser = {"side_1": second.character, "side_2": first.character}.get(round_.result)
        wounds = [(wound.character, wound.damage) for wound in round_.wounds]
        events = (it.event for it in self._referee.log.entries()) if action else ()
        choices = (it.id for it in events if kind_of(it) == "choice" and it.round == round_.id)
        return Outcome(
            round_.id, next(choices, None), loser, wounds, next(iter(first.illegal), None)
        )

    def skill(self, card, to, elsewhere=False):
        skills = self._referee.skills
        attempt = skills.attempt(self._deck.find(card), self._deck.find(to))
        return skills.use(attempt, on_word=elsewhere).event.id

    def dose(self, label, to, by, elsewhere=False):
        """`label` is such as `morphine#3`. None if the label is spent or expired."""
        people = self._people
        dose = self._referee.drugs.use(
            self._deck.find(label), Dosing(people[to], people[by]), on_word=elsewhere
        ).dose
        return dose.id if dose else None

    def change_health(self, character, change):
        return self._referee.people.change_health(self._who(character), change).id

    def give(self, character, effect):
        row = self._deck.game.effect_rows[effect]
        return self._referee.people.give_effect(self._who(character), row).id

    def end(self, character, effect):
        return self._referee.people.end_effect(self._who(character), effect).id

    def open_kiosk(self):
        self._referee.take_up_tables()

    def pause(self):
        return self._referee.runs.pause().id

    def resume(self):
        return self._referee.runs.resume().id

    def start(self):
        return self._referee.runs.start().id

    def run(self):
        return self._referee.runs.number()

    def silence(self):
        it = self._referee.runs.silence()
        return it and (self._wall(it.since), self._wall(it.until), [who.id for who in it.dying()])

    def answer(self, what):
        """The ids of the events that say so."""
        return [it.id for it in self._referee.runs.answer(what)]

    def doubts(self):
        return {it.event.id: it.reason for it in self._referee.log.doubts()}

    def disputes(self):
        return [{event.id for event in it.events} for it in self._referee.log.disputes()]

    def is_behind(self):
        return self._referee.is_behind

    def undo(self, event):
        return self._referee.log.undo(event).id

    def overrule(self, round_, result, damage):
        """`result` is side_1, side_2 or draw. The new loser, if any, takes the damage."""
        return self._referee.log.overrule(round_, result, None, damage).id

    def set_clock(self, time):
        return self._referee.clock.set(nearest([time], self._referee.clock.now(), self._zone)).id

    def confirm_clock(self):
        return self._referee.clock.confirm().id

    def sync(self, stick):
        """With an existing folder. Returns how many events were received and sent."""
        result = sync(self._journal, stick)
        assert not result.rejected
        return result.received, result.sent

    def clock(self):
        """The time shown, and whether it is confirmed. An idle kiosk looks all the time."""
        self._referee.refresh()
        return self._wall(self._referee.clock.now()), self._referee.clock.confirmed

    def clocks_that_differ(self):
        """The names of the terminals that the master is warned about."""
        return [it.terminal for it in self._referee.clock.disagreements()]

    def label_status(self, label):
        return self._referee.drugs.check(self._deck.find(label)).status

    def state(self, character):
        seen = self._referee.people.see(Viewer.MASTER, self._who(character))
        doses = tuple((it.id, it.acted, _seconds(it.left)) for it in seen.doses)
        feels = tuple(sorted(seen.feels))
        return State(
            seen.state,
            seen.health,
            seen.armour,
            feels,
            _seconds(seen.dies_in),
            doses,
            seen.full,
            seen.paused,
        )

    def log(self):
        """Every event in the timeline's order."""
        entries = self._referee.log.entries()
        return [
            Logged(it.event.id, kind_of(it.event), self._wall(it.date), not it.in_force)
            for it in entries
        ]

    def _who(self, character):
        return self._people.get(character) or Character(character, character)

    def _wall(self, instant):
        return instant.astimezone(ZoneInfo(self._zone.name)).replace(tzinfo=None)


def _seconds(span):
    return None if span is None else span.total_seconds()
