"""`scan`: the QR codes in pictures."""

import click

from terminal.cli.command import option, subcommand
from terminal.cli.session import Session
from terminal.scanner import read_as_frames, read_picture
from terminal.wording import UserError, joined, phrase


@subcommand(phrase("Read the QR codes in pictures. It answers with one line a file."), json=True)
@option(
    "--live",
    is_flag=True,
    help=phrase("Read the files as the kiosk reads its camera, not as hard as possible."),
)
@click.argument("files", metavar="FILE…", nargs=-1, required=True)
def command(session: Session, files: tuple[str, ...], live: bool) -> int:
    read = read_as_frames() if live else read_picture
    status = 0
    for file in files:
        try:
            texts = read(file)
        except UserError as error:
            status = 1
            refusal = {"refused": error.code, "message": session.say(error.message)}
            session.answer({"file": file, **refusal}, error.message)
        else:
            found = joined(texts, " | ") if texts else phrase("no code found")
            session.answer({"file": file, "texts": texts}, joined([file, found], ": "))
    return status
