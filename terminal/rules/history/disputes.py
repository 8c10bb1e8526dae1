"""Masters' rulings that were made without knowing of each other, and disagree."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import Literal, NamedTuple

from msgspec import structs

from terminal.rules.body.sheets import Tables
from terminal.rules.events import Assignment, Edit, Event, Overrule, Play, Undo
from terminal.rules.history.history import History
from terminal.rules.names import fold
from terminal.rules.time.schedule import Run


class Dispute(NamedTuple):
    about: Literal["ruling", "blank", "pause", "start", "edit"]
    events: tuple[Event, ...]  # for a pause or a start: that, and then the play that it covers


def disputes(history: History, run: Run) -> list[Dispute]:
    return [
        *_over_rulings(history, run),
        *_over_blanks(history),
        *_over_play(history, run),
        *over_edits(history, run),
    ]


def _over_rulings(history: History, run: Run) -> Iterator[Dispute]:
    """A ruling that was made knowing of the others settles it."""
    index, boots = history.index, history.calendar.boots
    rulings: defaultdict[str, dict[Event, Hashable]] = defaultdict(dict)  # what each says
    for overrule in index.of_kind(Overrule):
        if not index.is_undone(overrule) and run.holds(history.timeline.place(overrule)):
            rulings[overrule.round][overrule] = (overrule.result, overrule.wounds)
    for undo in filter(index.is_in_force, index.of_kind(Undo)):
        event, restores = index.undone_by(undo)
        if event and run.holds(history.timeline.place(event)):
            rulings[event.id][undo] = "restored" if restores else "undone"
    for said in rulings.values():
        last = [it for it in said if not any(boots.knew(other, it) for other in said)]
        verdicts = {said[it] for it in last}
        if len(verdicts - {"restored"}) > 1 or {"restored", "undone"} <= verdicts:
            yield Dispute("ruling", tuple(sorted(last, key=history.calendar.order_of)))


def _over_blanks(history: History) -> Iterator[Dispute]:
    for blank in sorted({fold(it.blank) for it in history.index.of_kind(Assignment)}):
        assignments = sorted(history.index.assignments(blank), key=history.calendar.order_of)
        if len({(fold(it.ref), fold(it.copy_of or "")) for it in assignments}) > 1:
            yield Dispute("blank", tuple(assignments))


def _over_play(history: History, run: Run) -> Iterator[Dispute]:
    """Rule 54: a pause, or a start that was dated back, over play of which it had not heard."""
    schedule, calendar = history.schedule, history.calendar
    starts = [it.start for it in schedule.runs if it.start and it.start.dated]
    if not (schedule.breaks or starts):
        return
    covered: defaultdict[Event, list[Event]] = defaultdict(list)
    for play in (it for it in history.play_in(run) if isinstance(it, Play)):
        time = calendar.time_of(play)
        if (pause := schedule.break_at(time)) and time > pause.begins:
            covered[pause.pause].append(play)
        elif (start := schedule.run_at(time).start) and start.dated:
            seen = calendar.boots.first_sighting(start)
            covered[start] += (
                [play] if seen and (calendar.boots.first_sighting(play) or seen) < seen else []
            )
    for ruling in sorted(covered, key=calendar.order_of):
        if unheard := [it for it in covered[ruling] if calendar.boots.are_strangers(ruling, it)]:
            about: Literal["pause", "start"] = "start" if ruling in starts else "pause"
            yield Dispute(about, (ruling, *sorted(unheard, key=calendar.order_of)))


def over_edits(history: History, run: Run) -> list[Dispute]:
    return history.kept(("edit disputes", run), lambda: list(_taking_back(history, run)))


def _taking_back(history: History, run: Run) -> Iterator[Dispute]:
    """An edit of an old copy takes back what it never held. It is settled once that is put back."""
    edits, versions = {it.id: it for it in history.index.of_kind(Edit)}, history.versions
    held = {(it.home, it.tables.digest) for it in edits.values()}
    took_back = None
    for older, lost, later in zip(versions, versions[1:], versions[2:], strict=False):
        if lost is took_back or (edits[later.event].home, lost.tables.digest) in held:
            continue
        old, new, back, now = (_cells(it.tables) for it in (older, lost, later, versions[-1]))
        if undone := [it for it in old | new if new.get(it) != old.get(it) == back.get(it)]:
            took_back = later
            if run.holds(later.place) and any(now.get(it) == old.get(it) for it in undone):
                yield Dispute("edit", (edits[lost.event], edits[later.event]))


def _cells(tables: Tables) -> dict[Hashable, object]:
    cells: dict[Hashable, object] = {it.effect.id: it for it in tables.reactions}
    for who, sheet in tables.sheets.items():
        cells |= {(who, name): value for name, value in structs.asdict(sheet).items()}
    return cells
