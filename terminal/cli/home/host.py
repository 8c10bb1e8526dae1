"""What stands behind the home screen: the open game, the language, and a safety net for chores."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from terminal.cli.command import FAULTS, as_user_error
from terminal.cli.home.errand import Errand, Play
from terminal.cli.home.games import is_game, own_game
from terminal.cli.home.memory import recall
from terminal.cli.home.menu import MENU, WORK
from terminal.cli.session import Session, users_folder
from terminal.gamefiles.key import read_key
from terminal.gamefiles.problems import Problems
from terminal.ui.laptop.dialogue import Cancelled, Dialogue
from terminal.ui.laptop.menu import Chore
from terminal.upkeep.machine.crashlog import NAME, log_crash
from terminal.wording import Finding, UserError, phrase
from terminal.wording.languages import next_language


class Laptop:
    def __init__(self, options: Session) -> None:
        self.menu: Sequence[Sequence[Chore]] = MENU
        self._options, self._memory = options, recall()
        self._memory.games = [it for it in self._memory.games if is_game(Path(it))]
        if options.game:
            self._memory.note_game(own_game(options.game))
        self.language = options.lang or self._memory.language or options.locale
        self._play: Play | None = None
        self._from_the_kiosk: list[Finding] = []

    @property
    def game_name(self) -> str | None:
        return Path(self._memory.games[0]).name if self._memory.games else None

    def switch_language(self) -> None:
        self.language = self._memory.language = next_language(self.language)
        self._memory.save()

    def greet(self, dialogue: Dialogue) -> bool:
        dialogue.tell(*self._from_the_kiosk, phrase("Click a line, or use ↑ ↓ and Enter."))
        if self._memory.games:
            dialogue.tell(phrase("The game is in {path}.", path=self._memory.games[0]))
        else:
            dialogue.tell(
                phrase("To see what players will see, choose “Try the demo”."),
                phrase("To start on your own cards, choose “New game”."),
            )
        return False

    def do(self, chore: Chore, dialogue: Dialogue) -> bool:
        self._play = None
        errand = Errand(dialogue, self._memory, replace(self._options, locale=self.language))
        with self._telling_of_faults(dialogue.tell), suppress(Cancelled):
            self._play = WORK[chore.id](errand)
        self._memory.save()
        return self._play is not None

    def run_kiosk(self) -> int:
        """Not 0 if a signal stopped it, which is meant for the home screen too."""
        self._from_the_kiosk = []
        with self._telling_of_faults(self._from_the_kiosk.append):
            return self._play.run() if self._play else 0
        if self._play and self._play.is_unattended:  # players must not get the home screen
            raise UserError("crashed", self._from_the_kiosk[0].message)
        return 0

    @contextmanager
    def _telling_of_faults(self, tell: Callable[[Finding], None]) -> Iterator[None]:
        try:
            yield
        except FAULTS as fault:
            tell(Finding("error", as_user_error(fault).message))
        except Exception as error:  # Textual's own report would show the key
            keys = (read_key(Path(it), Problems()) for it in self._memory.games)
            log_crash(users_folder(), error, next(keys, None) or b"")
            message = phrase("The program failed. Its log is {path}.", path=users_folder() / NAME)
            tell(Finding("error", message))
