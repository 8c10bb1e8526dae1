"""What every subcommand shares: its options, its translated help and its exit status."""

import functools
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from terminal.cli.session import OutputError, Session
from terminal.cli.system import user_locale
from terminal.rules.game import Language
from terminal.rules.refusal import Refusal
from terminal.wording import LANGUAGES, Phrase, UserError, phrase, say
from terminal.wording.errors import cannot_use
from terminal.wording.languages import ENGLISH, language_starting
from terminal.wording.refusals import user_error


def language_of(words: Sequence[str]) -> Language:
    """The language before any game is open: `--lang`, else the user's locale."""
    line = " ".join(words).replace("=", " ").lower()
    for language in LANGUAGES:
        if f"--lang {language}" in line:
            return language
    return language_starting(user_locale()) or ENGLISH


class Translated(click.Command):
    """Help is declared in English, and translated when it is shown."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Click would keep the last of a repeated option. Scripts rely on that for common ones."""
        given = self.make_parser(ctx).parse_args(list(args))[2]
        for it in given:
            is_single = isinstance(it, click.Option) and not (it.is_flag or it.multiple)
            if is_single and it.name not in (*COMMON, "at") and given.count(it) > 1:
                twice = phrase("{option} can be given only once.", option=it.opts[0])
                raise click.UsageError(say(twice, ctx.obj), ctx)
        return super().parse_args(ctx, args)

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        def translate(english: str | None) -> str:
            return say(Phrase(english), ctx.obj) if english else ""

        usage = " ".join(self.collect_usage_pieces(ctx))
        formatter.write_usage(ctx.command_path, usage, say(phrase("Usage: "), ctx.obj))
        formatter.write_paragraph()
        formatter.write_text(translate(self.help))
        options = [
            (record[0], translate(param.help))
            for param in self.params
            if isinstance(param, click.Option) and (record := param.get_help_record(ctx))
        ]
        options.append(("-h, --help", say(phrase("Show this help."), ctx.obj)))
        with formatter.section(say(phrase("Options"), ctx.obj)):
            formatter.write_dl(options)
        if isinstance(self, click.Group):
            found = ((name, self.get_command(ctx, name)) for name in self.list_commands(ctx))
            with formatter.section(say(phrase("Commands"), ctx.obj)):
                formatter.write_dl(
                    [
                        (name, translate(it.help).split(". ")[0].rstrip("."))
                        for name, it in found
                        if it
                    ]
                )


def option(*names: str, help: Phrase, **settings: Any) -> Callable[[Any], Any]:
    return click.option(*names, help=help.english, **settings)


COMMON: dict[str, dict[str, Any]] = {
    "game": {
        "metavar": "DIR",
        "type": Path,
        "help": phrase("The game folder. Default: the built-in demo."),
    },
    "data": {
        "metavar": "DIR",
        "type": Path,
        "help": phrase("This terminal's journal. Default: your data folder, one per game."),
    },
    "name": {
        "metavar": "NAME",
        "help": phrase("This terminal's name. Default: the host name and four more characters."),
    },
    "lang": {
        "type": click.Choice(list(LANGUAGES), case_sensitive=False),
        "help": phrase("The language. Default: the game's."),
    },
}
_COMMON_OPTIONS = [option(f"--{name}", **settings) for name, settings in COMMON.items()]
_JSON = option("--json", is_flag=True, help=phrase("Print one JSON object a line."))
_AT = option(
    "--at",
    metavar="TIME",
    help=phrase("Use this time, such as “2027-03-06 19:30”, in place of the clock."),
)


FAULTS = (Refusal, UserError, OSError)
"""What a user can cause, and is told of in words."""


def as_user_error(fault: Refusal | UserError | OSError) -> UserError:
    return cannot_use(fault) if isinstance(fault, OSError) else user_error(fault)


def subcommand(
    help: Phrase, *, json: bool = False, at: bool = False
) -> Callable[[Callable[..., int | None]], click.Command]:
    """Make a command of a function that takes a Session first and may return an exit status."""

    def decorate(function: Callable[..., int | None]) -> click.Command:
        @functools.wraps(function)
        def run(**given: Any) -> int:
            shared = {name: given.pop(name, None) for name in (*COMMON, "json", "at")}
            session = Session(**shared, locale=click.get_current_context().obj)
            try:
                return function(session, **given) or 0
            except OutputError as error:
                if not error.reader_left:  # `| head` is no fault
                    session.refuse(error)
            except FAULTS as fault:
                session.refuse(as_user_error(fault))
            return 1

        name = function.__module__.rpartition(".")[2]
        command = click.command(name, cls=Translated, help=help.english)(run)
        if at:
            _AT(command)
        if json:
            _JSON(command)
        for add in _COMMON_OPTIONS:
            add(command)
        return command

    return decorate
