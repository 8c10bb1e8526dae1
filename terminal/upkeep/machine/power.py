"""Switching the machine off from the master's desk."""

from terminal.upkeep.machine.programs import run
from terminal.wording import UserError, phrase


def power_off() -> None:
    try:
        run("systemctl", "--no-ask-password", "poweroff")
    except UserError as error:
        message = phrase(
            "Cannot power off: {cause}. Everything is saved, so switch off by hand.",
            cause=error.message,
        )
        raise UserError("power", message) from None
