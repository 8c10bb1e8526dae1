"""Gives the appliance its game. `deploy/install` runs this module with PLACE NAME [SOURCE]."""

import sys
from contextlib import suppress
from pathlib import Path

from terminal.cli.session import Session
from terminal.codes import grouped
from terminal.gamefiles import GameFolder, load_demo, load_game
from terminal.upkeep.swap import replace_game
from terminal.wording import UserError, phrase, say


def main(place: Path, name: str, source: Path | None = None) -> int:
    def vet(new: GameFolder) -> None:
        session = Session(name=name)
        session.folder = new
        if session.data_folder.exists():
            session.vet(new)

    try:
        # The demo keeps its public key: with a fresh one, nobody would hold a master's card.
        if source or not place.exists():
            for finding in replace_game(place, source or load_demo("en").path, vet)[1]:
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
    sys.exit(main(Path(sys.argv[1]), sys.argv[2], *map(Path, sys.argv[3:])))
