"""`larp-terminal`: finds the subcommand and words wrong usage in the user's language."""

import atexit
import gc
import importlib
import re
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from terminal.cli import system
from terminal.cli.command import COMMON, Translated, language_of
from terminal.cli.session import Session
from terminal.wording import Words, phrase

COMMANDS = (
    *("run", "home", "new", "check", "codes", "print", "scan", "fight", "shoot", "drug", "skill"),
    *("status", "revoke", "assign", "undo", "overrule", "health", "effect", "clock", "log"),
    *("pause", "resume", "start", "silence", "sync", "report", "overview", "doctor"),
    *("prepare", "rehearse", "card"),
)
"""Each is the `command` of the module of that name, imported only when it is asked for."""


class Commands(Translated, click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        found: click.Command = importlib.import_module(f"terminal.cli.{cmd_name}").command
        return found


def main(args: Sequence[str] | None = None) -> NoReturn:
    # Searching imported modules for garbage, also at exit, took a fifth of a command's time.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    words = _command_first(system.arguments() if args is None else list(args))
    system.prepare_streams()
    language = language_of(words)
    if not words or (words[0].startswith("-") and not {"-h", "--help", "--version"} & {*words}):
        words.insert(0, "run")
    elif words[0].startswith("-") and "--version" not in words:
        words = ["--help"]
    commands = Commands(
        help=phrase(
            "An offline field terminal for live-action role-playing games. "
            "With no command it runs the kiosk."
        ).english,
        context_settings={"help_option_names": ["-h", "--help"], "obj": language},
    )
    click.version_option(package_name="larp-terminal", help=phrase("Show the version.").english)(
        commands
    )
    session = Session(locale=language)
    try:
        sys.exit(commands.main(words, "larp-terminal", standalone_mode=False) or 0)
    except click.UsageError as error:
        path = error.ctx.command_path if error.ctx else "larp-terminal"
        session.warn(_mistake(error, language))
        session.warn(phrase("See `{command} --help`.", command=path))
        sys.exit(error.exit_code)
    except OSError as error:  # from --help or --version: a command reports its own
        session.refuse(session.lose_output(error))
        sys.exit(1)
    except click.Abort:
        sys.exit(130)


def _command_first(words: list[str]) -> list[str]:
    """Common options may stand before the command."""
    at, flags = 0, [f"--{name}" for name in COMMON]
    while at < len(words) and words[at].partition("=")[0] in flags:
        at += 1 if "=" in words[at] else 2
    if at < len(words) and not words[at].startswith("-"):
        return [words[at], *words[:at], *words[at + 1 :]]
    return words


def _mistake(error: click.UsageError, language: str) -> Words:
    if isinstance(error, click.NoSuchOption):
        return phrase("There is no option {option}.", option=error.option_name)
    if isinstance(error, click.NoSuchCommand):
        return phrase("There is no command {command}.", command=error.command_name)
    if isinstance(error, click.BadParameter) and error.param:
        name = error.param.get_error_hint(error.ctx)
        if isinstance(error, click.MissingParameter):
            return phrase("{name} is missing.", name=name)
        if isinstance(error.param.type, click.Choice):
            choices = ", ".join(map(str, error.param.type.choices))
            return phrase("{name} takes one of: {choices}.", name=name, choices=choices)
        if isinstance(limits := error.param.type, click.IntRange):
            facts = {"name": name, "least": limits.min, "most": limits.max}
            return phrase("{name} takes a whole number from {least} to {most}.", **facts)
    if isinstance(error, click.BadOptionUsage) and language != "en":
        return phrase("Check the value of {option}.", option=error.option_name)
    if extra := re.fullmatch(r"Got unexpected extra arguments? \((.*)\)", error.message):
        return phrase("One argument too many: {words}.", words=extra[1])
    return error.format_message()
