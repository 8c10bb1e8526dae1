"""Switching the machine off from the master's desk."""

from terminal.upkeep.programs import run
from terminal.wording import Trouble, phrase


def power_off() -> None:
    try:
        run("systemctl", "--no-ask-password", "poweroff")
    except Trouble as trouble:
        message = phrase(
            "Cannot power off: {cause}. Everything is saved, so switch off by hand.",
            cause=trouble.message,
        )
        raise Trouble("power", message) from None
