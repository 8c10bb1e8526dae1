"""Gives the appliance its game. `deploy/install` runs this module with PLACE [SOURCE]."""

import sys
from contextlib import suppress
from pathlib import Path

from terminal.codes import grouped
from terminal.gamefiles import load_demo, load_game
from terminal.upkeep.swap import replace_game
from terminal.wording import UserError, phrase, say


def main(place: Path, source: Path | None = None) -> int:
    try:
        # The demo keeps its public key: with a fresh one, nobody would hold a master's card.
        if source or not place.exists():
            for finding in replace_game(place, source or load_demo("en").path)[1]:
                print(say(finding.message, "en"))
    except UserError as error:
        print(error, file=sys.stderr)
        return 1
    with suppress(UserError):  # a broken game must not stop an upgrade; the screen reports it
        if (folder := load_game(place)).public_key:
            code = grouped(folder.deck.code("master"))
            message = phrase("To open the demo's master's desk, type {code} and Enter.", code=code)
            print(say(message, "en"))
    return 0


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])))
