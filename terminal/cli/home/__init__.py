"""`home`: the laptop's home screen. Each of its chores calls what the commands call."""

from terminal.cli.command import subcommand
from terminal.cli.session import Session
from terminal.wording import UserError, phrase


@subcommand(phrase("Open the home screen, which makes, prints and plays a game with no commands."))
def command(session: Session) -> int:
    from terminal.cli.home.host import Laptop
    from terminal.cli.run import has_a_terminal
    from terminal.ui.laptop.app import Home

    if not has_a_terminal():
        raise UserError("no_terminal", phrase("The home screen needs a terminal to run in."))
    laptop = Laptop(session)
    while (screen := Home(laptop)).run():
        if signalled := laptop.run_kiosk():
            return signalled
    return screen.return_code or 0
