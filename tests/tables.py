"""A game written as tables, and played through the commands at stated minutes."""

import shlex
import shutil
from copy import copy
from datetime import timedelta

from terminal.gamefiles import load_game
from terminal.gamefiles.key import fresh_key
from tests.computer import OPENING


class Table:
    def __init__(self, cli, folder, rules="", general="", **tables):
        self.cli, self.folder, self.data = cli, folder / "game", folder / "bar"
        self.folder.mkdir()
        (self.folder / "secret.key").write_bytes(fresh_key())
        self.settings(rules, general)
        self.write(**tables)

    def settings(self, rules, general=""):
        (self.folder / "game.toml").write_text(f"{general}\n[rules]\n{rules}\n")

    def write(self, **tables):
        for name, text in tables.items():
            lines = (line.strip() for line in text.strip().splitlines())
            (self.folder / f"{name}.csv").write_text("\n".join(lines), encoding="utf-8")

    @property
    def game(self):
        return load_game(self.folder).game

    def run(self, *words):
        return self.cli(*words, "--game", self.folder, "--data", self.data)

    def other(self, name):
        """Another terminal, with its own copy of the tables and its own journal."""
        other = copy(self)
        other.folder, other.data = self.folder.with_name(f"{name}-game"), self.data.with_name(name)
        shutil.copytree(self.folder, other.folder)
        return other

    def sync(self, other):
        """Both ways, and then each knows of the other."""
        stick = self.data.with_name("stick")
        stick.mkdir(exist_ok=True)
        return [it.run("sync", stick, "--json").json for it in (self, other, self)][-1]

    def kinds(self, *words):
        return [it["kind"] for it in self.run("log", "--json", *words).lines]

    def at(self, minute, line):
        return self.run(*shlex.split(line), "--json", "--at", time_of(minute)).json

    def refusal(self, minute, line):
        return self.at(minute, line).get("refused")

    def status(self, minute, who, *keys):
        facts = self.at(minute, f"status {who}")
        return facts[keys[0]] if len(keys) == 1 else tuple(facts[key] for key in keys)

    def problems(self):
        found = self.run("check", "--json").lines
        return [it for it in found if it["file"] != "printed.json"]


def time_of(minute):
    return (OPENING + timedelta(minutes=minute)).replace(tzinfo=None).isoformat()
