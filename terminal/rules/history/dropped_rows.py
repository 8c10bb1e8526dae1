"""Rule 51: renaming a row must not heal, free or doom anyone."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from terminal.rules.body.sheets import Tables
from terminal.rules.events import Round, Shot, SkillUse
from terminal.rules.game import Character, Game
from terminal.rules.history.snapshot import Snapshot
from terminal.rules.names import fold, folded


class Row(NamedTuple):
    table: Literal["characters", "skills", "effects"]
    id: str


def rows_missed(snapshot: Snapshot, *, unrecorded: bool) -> list[Row]:
    """Those that the run needs and today's tables lack. With `unrecorded`, they are yet to count.

    A recorded edit is checked again: a sync can show that a row was needed when it was dropped.
    """
    game, versions = snapshot.game, snapshot.versions

    def missed_then() -> Iterator[Row]:
        for before, edit in pairwise(versions):
            if snapshot.run.holds(edit.place):
                gone = set(_rows(before.tables)) - set(_rows(edit.tables))
                yield from _needed(snapshot.back_to(edit.place.time), _lacked(game, gone))

    key = ("missed", snapshot.run, versions[-1].event, game.tables.digest)
    rows = set(snapshot.history.kept(key, lambda: list(missed_then())))
    if unrecorded:
        rows |= _lacked(game, set(_rows(versions[-1].tables)))
    return sorted(_needed(snapshot, rows))


def _rows(tables: Tables) -> Iterator[Row]:
    yield from (Row("characters", it) for it in tables.sheets)
    yield from (Row("skills", it) for it in tables.limited)
    yield from (Row("effects", it) for it in tables.effects)


def _lacked(game: Game, rows: set[Row]) -> set[Row]:
    ids: dict[str, Iterable[str]] = {
        "characters": game.characters,
        "skills": [*game.skills, *game.weapons],
        "effects": game.effect_rows,
    }
    held = {table: folded(ids[table]) for table in {row.table for row in rows}}
    return {row for row in rows if fold(row.id) not in held[row.table]}


def _needed(snapshot: Snapshot, rows: set[Row]) -> Iterator[Row]:
    tables = {row.table for row in rows}
    skills = folded(_skills_used(snapshot) if "skills" in tables else ())
    bodies = map(snapshot.body, snapshot.cast() if "effects" in tables else ())
    effects = folded(it.id for body in bodies for dose in body.doses for it in dose.effect.chain())
    for row in rows:
        if row.table == "characters":
            yield from () if snapshot.body(Character(row.id, row.id)).is_whole else [row]
        elif fold(row.id) in (skills if row.table == "skills" else effects):
            yield row


def _skills_used(snapshot: Snapshot) -> Iterator[str]:
    for event in snapshot.history.play_in(snapshot.run):
        if snapshot.cut and snapshot.history.calendar.time_of(event) > snapshot.instant:
            continue
        if isinstance(event, SkillUse):
            yield event.skill
        elif isinstance(event, Shot):
            yield event.weapon or ""
        elif isinstance(event, Round):
            fighters = (it for side in event.sides for it in side.fighters)
            yield from (it.skill for it in fighters if it.skill and not it.illegal)
