"""The seven points about time, and the comparison with the oracle at the end of a night.

terminal/journal/README.md numbers the points.
"""

import math
from itertools import chain, combinations, pairwise

from tests.venue import oracle
from tests.venue.cast import EXPIRIES, PLAYERS
from tests.venue.hardware import MINUTE, date, seconds
from tests.venue.view import TICK, View

POINTS = range(8)

# A time typed to the minute is up to 59 seconds slow. The rest is drift and dropped fractions.
EARLY, LATE = 62, 3
NEAR = EARLY + LATE

WARNING, DOUBT = 2 * MINUTE, 5  # so close to the threshold, drift may tip it either way


class Broken(AssertionError):
    """`point` is 1 to 7, or 0 if a ruling, or the state at a night's end, is not the oracle's."""

    def __init__(self, point, message):
        super().__init__(f"point {point}: {message}")
        self.point = point


class Checks:
    def __init__(self, truth, rough, points, tally):
        self._truth, self._rough, self._points, self._tally = truth, rough, points, tally
        self.shared_names = set()

    def require(self, point, card, holds, message, *details):
        if not holds and point in self._points:
            where = f"{card.name} ({card.boot.boot_id()}) at {self._truth.now}"
            raise Broken(point, f"{where}: {message.format(*details)}")

    def is_right(self, error):
        return -MINUTE < error <= 0 if self._rough else error == 0

    def log(self, card):
        """Check all that must be true of any log at any moment."""
        view = View(card.terminal.log(), card.events)
        whole = len(view.log) == len(view.times) == len(card.events)
        self.require(4, card, whole, "{} events, not {}", len(view.log), len(card.events))
        self._gaps(card, view)
        self._causes(card, view)
        self._settings(card, view)
        self._nothing_ahead(card, view)
        wrong = view.undone ^ oracle.undone(card.events)
        self.require(5, card, not wrong, "wrongly undone or in force: {}", wrong)
        for event, time in view.times.items():
            self.require(7, card, event.date in (None, time), "{} lost its date", event)
        return view

    def _gaps(self, card, view):
        for boot, (low, high) in view.starts.items():
            message = "gaps in {} are wrong by {:.0f} s"
            self.require(1, card, high - low > TICK, message, boot.boot_id(), low - high + 1)

    def _causes(self, card, view):
        plain = [it for it in view.times if it.plain]
        later = set(plain)
        for event in plain:
            later.remove(event)
            causes = later & event.seen
            self.require(2, card, not causes, "{} is before its causes {}", event, causes)
        for first, second in pairwise(plain):
            in_order = view.times[first] <= view.times[second]
            self.require(2, card, in_order, "{} is listed before the earlier {}", first, second)

    def _settings(self, card, view):
        # True times satisfy points 1 and 2, so those give no excuse to move a boot that is right.
        last = {it.boot: it for it in card.known("clock")}
        if all(self.is_right(it.error) for it in last.values()):
            self._places(3, card, view, last)

    def _places(self, point, card, view, boots):
        early, late = (EARLY, LATE) if self._rough else (0, 0)
        for event, time in view.times.items():
            if event.plain and event.boot in boots:
                holds = -early <= time - event.time <= late
                self.require(point, card, holds, "{} is placed at {}", event, time)

    def _nothing_ahead(self, card, view):
        if card.boot in view.starts:
            now = view.starts[card.boot][1] + card.boot.uptime()
            ahead = [it for it, time in view.times.items() if it.plain and time > now]
            self.require(4, card, not ahead, "in the future: {}", ahead)

    def setting(self, card, event, typed, before, after):
        shown = card.terminal.clock()
        self.require(3, card, shown == (date(typed), True), "set to {}, shows {}", typed, shown)
        placed = after.times[event]
        self.require(3, card, placed == typed, "set to {}, but placed at {}", typed, placed)
        was, now = (
            [it for it in view.times if it.plain and it.boot is card.boot and it is not event]
            for view in (before, after)
        )
        self.require(3, card, was == now, "a setting reordered its own boot")

    def nothing_moved(self, point, card, before, after):
        kept = [(it, time) for it, time in after.times.items() if it in before.times]
        self.require(point, card, kept == list(before.times.items()), "other events moved")

    def states(self, card, view, seen, point=None, at=None):
        """The states `seen` must be what the rules make of the events where the log puts them."""
        for character, state in seen.items():
            self._tally["states checked"] += 1
            expected = (self._fold(card, view, it, character, at) for it in view.readings())
            first = next(expected)
            if not oracle.alike(state, first, 1 + TICK):
                holds = any(oracle.alike(state, it, 1 + TICK) for it in expected)
                message = "{} (asked at {}) is {}, not {}"
                blamed = _suspect(card, character) if point is None else point
                self.require(blamed, card, holds, message, character, at, state, first)

    def _fold(self, card, view, starts, character, at):
        steps, now = _steps(card, view, starts, character, at)
        return oracle.state(steps, character, now)

    def ruling(self, card, view, got, judge):
        """`judge(recorded, now)` gives the reasons against something. `got` must be one of them."""
        due = (judge(view.recorded(it), _now(card, it)) for it in view.readings())
        first = next(due)
        holds = any(got in (reasons or [None]) for reasons in chain([first], due))
        self.require(0, card, holds, "the reason against is {}, not {}", got, first)
        self._tally["rulings checked"] += 1
        self._tally[f"refused: {got}"] += got is not None

    def clock(self, card, point):
        """`point` is to blame if a confirmed clock has left its own time."""
        shown, confirmed = card.terminal.clock()
        shown, own = seconds(shown), card.own_time()
        self.require(point, card, confirmed == (own is not None), "confirmed is {}", confirmed)
        if own is None:
            self._not_behind(card, shown)
        else:
            self.require(point, card, abs(shown - own) < 1 + TICK, "shows {}, not {}", shown, own)
            self._expiry(card, shown)
        self._warnings(card, own)

    def _not_behind(self, card, shown):
        for news in _latest_confirmed(card).values():
            self._tally["unconfirmed clocks checked"] += 1
            message = "shows {}, having heard {} from {}"
            self.require(4, card, shown > news.shown - 1, message, shown, news.shown, news.name)

    def _expiry(self, card, shown):
        past = [drug for drug, time in EXPIRIES.items() if time < shown][-1:]
        coming = [drug for drug, time in EXPIRIES.items() if time > shown][:1]
        for drug in past + coming:
            status = card.terminal.label_status(f"{drug}#1")
            holds = status == ("expired" if drug in past else "valid")
            self.require(4, card, holds, "at {}, expiry {} is {}", shown, EXPIRIES[drug], status)

    def _warnings(self, card, own):
        warned = set(card.terminal.clocks_that_differ())
        if own is None:
            self.require(4, card, not warned, "unconfirmed, but warns of {}", warned)
            return
        error = own - self._truth.now
        latest = _latest_confirmed(card)
        differing, proved = set(), set()
        for boot, news in card.news.items():
            if boot is card.boot or news.shown is None:
                continue
            # Of two boards with one name, nobody can say which boot is the latest.
            shared = news.name in self.shared_names
            if not shared and latest[news.name] is not news:
                continue
            if abs(news.shown - news.time - error) > WARNING - DOUBT:
                differing.add(news.name)
            lead = news.shown - own
            if card.boot in news.heard:
                lead = max(lead, news.heard[card.boot] + error - news.shown)
            if lead > WARNING + DOUBT and news.journalled and not shared:
                proved.add(news.name)
        self._tally["warnings due"] += len(proved)
        self.require(4, card, proved <= warned, "no warning of {}", proved - warned)
        self.require(4, card, warned <= differing, "false warning of {}", warned - differing)

    def one_timeline(self, cards, views, at):
        answers = [ask(card.terminal.at(date(at))) for card in cards]
        for card, view, answer in zip(cards, views, answers, strict=True):
            pairs = zip(view.log, views[0].log, strict=False)
            unlike = next(((ours, theirs) for ours, theirs in pairs if ours != theirs), None)
            self.require(4, card, not unlike, "logs differ: {}", unlike)
            self.require(4, card, answer == answers[0], "{} is not {}", answer, answers[0])

    def truth(self, card, view, seen):
        """Whether the states are the oracle's. They may only not be if the clocks are rough."""
        now = self._truth.now
        matches = True
        for character, state in seen.items():
            steps = oracle.steps_for_present({it: it.time for it in card.events}, character)
            expected = oracle.state(steps, character, now)
            if not oracle.alike(state, expected, NEAR if self._rough else 0):
                matches = False
                excused = self._rough and _near_things_swapped(card, view, character, steps, now)
                self.require(0, card, excused, "{} is {}, not {}", character, state, expected)
        self._places(0, card, view, view.starts)
        return matches


def ask(terminal):
    return {character: terminal.state(character) for character in PLAYERS}


def _steps(card, view, starts, character, at=None):
    if at is not None:  # such a question goes by the log's dates, which are whole seconds
        recorded = {it: math.floor(time) for it, time in view.recorded(starts).items()}
        return oracle.steps_for_question(recorded, at), at
    return oracle.steps_for_present(view.recorded(starts), character), _now(card, starts)


def _now(card, starts):
    return round(starts[card.boot] + card.boot.uptime(), 5)


def _near_things_swapped(card, view, character, true_steps, true_now):
    """Whether some of the character's instants changed order, and none but near ones did."""
    timers = oracle.timers(true_steps, character, true_now)
    true = oracle.instants(true_steps, timers, true_now)
    for starts in view.readings():
        steps, now = _steps(card, view, starts, character)
        placed = oracle.instants(steps, timers, now)
        gaps = [
            abs(true[a] - true[b])
            for a, b in combinations(true, 2)
            if (true[a] < true[b], true[a] > true[b])
            != (placed[a] < placed[b], placed[a] > placed[b])
        ]
        if gaps:
            return max(gaps) <= NEAR
    return False


def _latest_confirmed(card):
    """By terminal. An earlier boot's time may be a slip that has since been put right."""
    confirmed = (it for it in card.news.values() if it.shown is not None)
    return {it.name: it for it in sorted(confirmed, key=lambda it: it.time)}


def _suspect(card, character):
    """The point to blame for a wrong state when nothing has just been done."""
    events = [it for it in card.events if it.touches(character)]
    if any(it.date is not None for it in events):
        return 7
    kinds = {it.kind for it in events}
    return 6 if "overrule" in kinds else 5 if "undo" in kinds else 1
