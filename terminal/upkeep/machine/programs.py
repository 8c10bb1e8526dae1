"""The system's own programs, run so that they can neither hang the kiosk nor ask it anything."""

import os
import subprocess

from terminal.wording import UserError, cause_of, phrase


def run(*command: str, patience: float = 60) -> str:
    """Run a program and return its output.

    A failure raises UserError, with a message worded to follow a colon in a longer sentence.
    """
    program = command[0]
    try:
        done = subprocess.run(
            command,
            input="",
            capture_output=True,
            encoding="utf-8",
            errors="surrogateescape",
            timeout=patience,
            env={**os.environ, "LC_ALL": "C.UTF-8"},
        )
    except FileNotFoundError:
        raise UserError(
            "no_program", phrase("{program} is not installed", program=program)
        ) from None
    except subprocess.TimeoutExpired:
        raise UserError("program", phrase("{program} does not answer", program=program)) from None
    except OSError as error:
        raise UserError("program", cause_of(error)) from None
    if done.returncode:
        complaint = done.stderr.strip().rstrip(".")[-200:]
        raise UserError("program", complaint or phrase("{program} failed", program=program))
    return done.stdout
