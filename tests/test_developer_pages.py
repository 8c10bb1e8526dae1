"""The pages for developers say what the code does."""

import importlib
import re
import shlex
from pathlib import Path
from typing import get_args

import click
import pytest

from terminal.cli.command import COMMON
from terminal.cli.main import COMMANDS
from terminal.rules.body.effects import Effect
from terminal.rules.events import BaseEvent, Event

ROOT = Path(__file__).parent.parent
DESIGN, COMMAND_PAGE = "terminal/README.md", "terminal/cli/README.md"
FORMATS, TESTS = "terminal/journal/README.md", "tests/README.md"


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def quoted(text):
    return re.findall(r"`([^`\n]+)`", text)


def rows_about(page, name):
    """The rows of the page's tables whose first cell starts with that name, or lists it."""
    return " ".join(re.findall(rf"(?m)^\| (?:`\w+`, )*`{name}[` ].*", text_of(page)))


def options_of(name):
    command = importlib.import_module(f"terminal.cli.{name}").command
    return {it.opts[0] for it in command.params if isinstance(it, click.Option) and not it.hidden}


def keys_in(value):
    if isinstance(value, dict):
        return {*value, *keys_in([*value.values()])}
    return {key for it in value for key in keys_in(it)} if isinstance(value, list) else set()


def test_the_commands_page_shows_real_output(cli):
    examples = re.findall(r"(?m)^\$ larp-terminal (.*)\n([^$`]*)", text_of(COMMAND_PAGE))
    assert examples
    for line, output in examples:
        assert cli(*shlex.split(line)).out == output


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_is_listed_with_exactly_its_options(name):
    usages = [it for it in quoted(rows_about(COMMAND_PAGE, name)) if it.split()[0] == name]
    assert usages
    shared = {f"--{it}" for it in (*COMMON, "json", "at")}
    assert set(re.findall(r"--[\w-]+", " ".join(usages))) == options_of(name) - shared


def test_no_other_command_is_listed_and_the_page_says_which_take_a_time():
    listed, timed = set(), set()
    for chapter in text_of(COMMAND_PAGE).split("\n## "):
        for table in re.findall(r"(?m)^\| Command \|.*\n((?:\|.*\n)+)", chapter):
            cells = re.findall(r"(?m)^\| (`.*?`) \| ", table)
            names = {it.split()[0] for cell in cells for it in quoted(cell)}
            listed |= names
            timed |= names if chapter.startswith(("Playing", "Correcting")) else set()
    assert listed == set(COMMANDS)
    assert timed == {it for it in COMMANDS if "--at" in options_of(it)}


def test_every_key_that_these_commands_print_is_explained(cli, tmp_path):
    lines = (
        "check",
        "codes",
        "clock",
        "status",
        "scan no-such.png",
        "drug stimulant#1 --use --to nikita",
        "shoot artur pistol nikita --miss",
        "fight --record nikita/wrestling vs artem/sambo",
        "fight nikita/wrestling artur/brawl vs artem/sambo arseny/boxing",
        f"sync {shlex.quote(str(tmp_path))}",
    )
    explained = set(quoted(text_of(COMMAND_PAGE)))
    for line in lines:
        printed = keys_in(cli(*shlex.split(line), "--json").lines)
        assert printed, line
        assert ("refused" in printed) == line.startswith("scan"), line
        assert printed <= explained, line


def test_every_refusal_on_the_page_is_still_in_the_source():
    table = re.findall(r"(?m)^\|.*", text_of(COMMAND_PAGE).partition("\n## Refusals")[2])
    source = "".join(it.read_text("utf-8") for it in (ROOT / "terminal").rglob("*.py"))
    codes = quoted("\n".join(table))
    assert codes
    assert [it for it in codes if f'"{it}"' not in source] == []


@pytest.mark.parametrize("kind", get_args(Event), ids=lambda it: it.__struct_config__.tag)
def test_each_kind_of_event_is_listed_with_its_keys(kind):
    row = rows_about(FORMATS, kind.__struct_config__.tag)
    assert row
    own = set(kind.__struct_encode_fields__) - set(BaseEvent.__struct_encode_fields__)
    if "`fight --json`" in row:
        row += text_of(COMMAND_PAGE).partition("\n## `fight`")[2].partition("\n## ")[0]
    assert own <= set(quoted(row))


def test_every_key_of_a_stored_effect_is_listed():
    paragraph = text_of(FORMATS).partition("\nAn effect has ")[2].partition("\n\n")[0]
    assert set(Effect.__struct_encode_fields__) <= set(quoted(paragraph))


@pytest.mark.parametrize("page", [DESIGN, TESTS])
def test_every_file_and_module_that_a_page_names_exists(page):
    text = re.sub(r"\]\(.*?\)", "]", text_of(page))  # links are checked with the whole manual's
    paths = re.findall(r"(?<![\w./-])[a-z][\w./-]*(?:\.(?:py|md|toml)\b|/(?=`))", text)
    paths += (f"{it.replace('.', '/')}" for it in re.findall(r"\btests(?:\.[a-z]+)+\b", text))
    assert len(paths) >= 10
    places = {it: [ROOT / it, ROOT / "terminal" / it, ROOT / f"{it}.py"] for it in paths}
    assert [it for it in paths if not any(map(Path.exists, places[it]))] == []


def test_every_name_that_a_recipe_points_to_is_in_its_file():
    pointers = re.findall(r"`(\w+)(?:\([^`]*\))?` (?:in|from) `([\w/]+\.py)`", text_of(DESIGN))
    assert len(pointers) >= 8
    for name, file in pointers:
        assert re.search(rf"\b{name}\b", text_of(f"terminal/{file}")), (name, file)
