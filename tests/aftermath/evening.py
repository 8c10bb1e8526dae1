"""One seeded evening: random commands go to the product and to the oracle, which must agree."""

import io
import json
import random
import shlex
from collections import Counter
from contextlib import redirect_stderr, redirect_stdout, suppress
from functools import cache, partial
from pathlib import Path
from unittest.mock import patch

from terminal import gamefiles
from terminal.cli import main
from tests.aftermath.games import random_game
from tests.aftermath.oracle import Oracle
from tests.aftermath.players import Players
from tests.aftermath.tables import write
from tests.venue.scratch import scratch_folder, seeded_ids


class Differs(AssertionError):
    """Its note holds the tables and commands that show it."""


def play_evening(seed):
    """Return a Counter of what happened, or raise Differs."""
    dice = random.Random(seed)
    # The tables never change, and reading them anew would be most of each command's time.
    read_once = patch.object(gamefiles, "load_game", cache(gamefiles.load_game))
    with scratch_folder() as folder, seeded_ids(seed), read_once:
        evening = Evening(random_game(dice), Path(folder))
        Players(evening, dice).play()
        return evening.tally


class Evening:
    def __init__(self, game, folder):
        self.game, self.folder, self.oracle = game, folder, Oracle(game)
        self.commands, self.tally, self.data = [], Counter(), folder / "data"
        write(game, folder / "game")

    def run(self, at, *words):
        words = [*map(str, words), "--name", self.oracle.terminal]
        words += ["--at", at.isoformat(" ", "minutes")] if at else []
        self.commands.append(shlex.join(words))
        places = ["--game", str(self.folder / "game"), "--data", str(self.data)]
        out, err = io.StringIO(), io.StringIO()
        with redirect_stdout(out), redirect_stderr(err), suppress(SystemExit):
            main([*words, *places, "--lang", "en", "--json"])
        self.require(out.getvalue(), "an answer", err.getvalue())
        return [json.loads(line) for line in out.getvalue().splitlines()]

    def require(self, holds, expected, got):
        if not holds:
            error = Differs(f"{self.commands[-1]}\nexpected {expected}\ngot {got}")
            files = sorted((self.folder / "game").glob("*.[ct]*"))
            played = [it for it in self.commands if not it.startswith("status")]
            error.add_note("\n".join([*(it.read_text() for it in files), *played]))
            raise error

    def rule(self, ask, characters, at, *words):
        """`ask` gives the oracle's ruling, which may turn on these characters' draws."""
        [answer] = self.run(at, *words)
        ruling = self.oracle.luck.keep(characters, ask, lambda it: allows(it, answer))
        self.require(allows(ruling, answer), ruling.refusals or ruling.answer, answer)
        self.tally["commands"] += 1
        if ruling.refusals:
            self.tally[f"{words[0]} refused: {refusal(answer)}"] += 1
            return
        self.tally.update(ruling.shows)
        for side in ruling.answer.get("sides", ()):
            self.tally.update(f"illegal: {why}" for it in side["fighters"] for why in it["illegal"])
        id = answer.get("id") or answer.get("event")
        self.require(bool(id) == bool(ruling.event), f"event: {bool(ruling.event)}", answer)
        if ruling.event:
            ruling.event.id, ruling.event.terminal = id, self.oracle.terminal
            ruling.event.number = len(self.oracle.events)
            self.oracle.events.append(ruling.event)
            self.commands[-1] += f"  # {id}"
            self.tally[ruling.event.kind] += 1

    def look(self, at):
        board = self.run(at, "status")
        names = sorted(it.get("character", "") for it in board)
        self.require(names == sorted(self.game.characters), "every character", board)
        for line in board:
            self._compare(tidy(line), at)
        self.require(board == sorted(board, key=urgency), "the most urgent first", board)

    def _compare(self, line, at):
        who = line["character"]
        ask = partial(self.oracle.status, who, at)
        expected = self.oracle.luck.keep([who], ask, lambda it: agrees(it, line))
        self.require(agrees(expected, line), expected, line)
        self.tally["states checked"] += 1

    def count_bodies(self, at):
        for character in self.game.characters:
            self.tally += self.oracle.body(character, at).tally

    def finish(self, now, end):
        """58: another terminal comes to the same, draws and all."""
        self.look(end)
        self.count_bodies(end)
        self.tally.update(f"term: {it}" for it in self.oracle.terms_met)
        self.data, self.oracle.terminal = self.folder / "other", "gate"
        self.run(None, "sync", self.folder / "data")
        self.look(now)


def refusal(answer):
    """A label that is not valid is an answer, with its status, and not a refusal."""
    return answer.get("refused", answer.get("status"))


def allows(ruling, answer):
    if ruling.refusals:
        return refusal(answer) in ruling.refusals
    return "refused" not in answer and agrees(ruling.answer, tidy(answer))


def urgency(line):
    return ["down", "up", "dead"].index(line["state"]), line["dies_at"] or "never"


def tidy(answer):
    """Sorts the lists whose order no rule gives."""
    if isinstance(answer, list):
        return [tidy(it) for it in answer]
    if isinstance(answer, dict):
        free = ("effects", "feels", "illegal")
        return {key: sorted(it) if key in free else tidy(it) for key, it in answer.items()}
    return answer


def agrees(expected, got):
    """`got` may have more keys."""
    if isinstance(expected, dict) and isinstance(got, dict):
        return all(key in got and agrees(it, got[key]) for key, it in expected.items())
    if isinstance(expected, list) and isinstance(got, list):
        return len(expected) == len(got) and all(map(agrees, expected, got))
    return expected == got
