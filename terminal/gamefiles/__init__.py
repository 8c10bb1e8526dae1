"""A master's folder -> a validated Game, or every problem with its cell."""

from terminal.gamefiles.folder import (
    GameFolder,
    check_game,
    game_files,
    load_demo,
    load_game,
    record_ids,
    record_printed,
    would_read,
)
from terminal.gamefiles.parse.times import parse_day_and_time, parse_time
from terminal.gamefiles.problems import Problem
from terminal.gamefiles.settings import declared_language

__all__ = [
    "GameFolder",
    "Problem",
    "check_game",
    "declared_language",
    "game_files",
    "load_demo",
    "load_game",
    "parse_day_and_time",
    "parse_time",
    "record_ids",
    "record_printed",
    "would_read",
]
