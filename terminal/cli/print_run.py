"""Each way to print: what it lays out, writes, records and says."""

from collections.abc import Collection, Sequence
from datetime import datetime
from itertools import count
from pathlib import Path

from terminal.cli.overview import announce, overview_of
from terminal.cli.session import Session
from terminal.codes import grouped
from terminal.gamefiles import record_printed
from terminal.gamefiles.changes import PaperChange, changes_since, packing_lists, settled
from terminal.gamefiles.printed import read_printed
from terminal.printing import out_folder
from terminal.printing.job import CHANGES, REPRINT, Job, title_of
from terminal.printing.letters import unprintable, words_of
from terminal.printing.sheets import Edition
from terminal.rules.cards import Card
from terminal.wording import Words, counted, joined, phrase
from terminal.wording.sheets import REGISTER, RULES

_FILES_NAMED = 12


class PrintRun:
    def __init__(self, session: Session, out: Path, paper: str | None = None) -> None:
        self._session, self._out = session, out
        self._folder = folder = session.folder
        self._job = Job(folder.deck, paper or folder.game.paper, session.language)
        self._printed = read_printed(folder.path)
        self._changes = changes_since(self._printed, folder.deck, session.language)
        self.has_news = False  # whether anything was said besides the names of the deck's files

    @property
    def complete(self) -> bool:
        return not self._job.misfits

    def whole_deck(self) -> None:
        """For printing afresh: earlier reprints and changes are removed."""
        self._job.add_deck()
        gone = [change for change in self._changes if change.reason == "gone"]
        self._finish(gone, remove=[*self._leftovers(), *out_folder.reprints(self._out)])

    def deck_and_changes(self) -> None:
        """For Print, which cannot know what has reached paper, and so keeps all changes."""
        self._job.add_deck()
        earlier = self._earlier_reprints()
        changes = self._add_changes(earlier) if self._printed.has_paper else []
        self._finish(changes, remove=self._leftovers(), overview=True)
        if changes:
            self._say(
                phrase(
                    "If the deck is on paper already, print only the files of changes, and delete "
                    "each once it is printed. If it is not, print the whole deck, and delete the "
                    "changes."
                )
            )
        self._say(*earlier)

    def changes_only(self) -> None:
        if not self._printed.has_paper:
            self._job.add_deck()
            self._finish([], remove=self._leftovers())
            return
        earlier = self._earlier_reprints()
        changes = self._add_changes(earlier)
        if RULES in self._job.sheets:
            self._job.add_rules()
        if changes:
            self._job.add_register({ref: it.place for ref, it in self._printed.cards.items()})
        self._finish(changes)
        if not self._changes:
            self._say(phrase("Nothing has changed since the last print."))
        self._say(*earlier)
        self._warn_of_outdated(out_folder.deck_files(self._out))

    def reprint(self, cards: Sequence[Card], *, rules: bool) -> None:
        self._job.add_reprint(out_folder.next_name(self._out, REPRINT), cards)
        if rules:
            self._job.add_rules()
        self._finish([it for it in self._laid_out(self._changes) if it.old])
        # A reprint has no register, so this is what tells a fake from the real thing.
        for card in self._job.cards:
            self._say(f"  {grouped(self._folder.deck.code(card.ref))}  {card.ref}")
        self._warn_of_outdated([*out_folder.deck_files(self._out), *out_folder.reprints(self._out)])

    def _add_changes(self, notes: Sequence[Words]) -> list[PaperChange]:
        """Lay out a file of changes, and give those that it covers: a card may not fit."""
        deck, name = self._folder.deck, out_folder.next_name(self._out, CHANGES)
        due = [change for change in self._changes if change.needs_printing]
        cards = (deck.find(it.key) for it in due if not it.is_sheet)
        self._job.add_changes(name, cards, {it.key for it in due if it.is_sheet})
        # The register is secret, so it keeps to a file of its own. The list only names it.
        done = {*self._laid_out(due), *(it for it in due if it.is_sheet and it.key == REGISTER)}
        changes = [it for it in self._changes if it in done or not it.needs_printing]
        if changes:
            self._job.add_packing_list(name, notes, packing_lists(changes, deck, self._printed))
        return changes

    def _laid_out(self, changes: Sequence[PaperChange]) -> list[PaperChange]:
        sheets, refs = set(self._job.sheets), {card.ref for card in self._job.cards}
        return [it for it in changes if it.key in (sheets if it.is_sheet else refs)]

    def _leftovers(self) -> list[Path]:
        """The earlier deck's files for which the game no longer has cards."""
        return [it for it in out_folder.deck_files(self._out) if it.name not in self._job.files]

    def _earlier_reprints(self) -> list[Words]:
        names = [path.name for path in out_folder.reprints(self._out)]
        if len(names) > _FILES_NAMED:
            names[1:-1] = ["…"]
        reminder = phrase(
            "Earlier changes are in {files}. If any is not on paper yet, deal with it first.",
            files=joined(names),
        )
        return [reminder] if names else []

    def _finish(
        self,
        changes: Sequence[PaperChange],
        remove: Collection[Path] = (),
        *,
        overview: bool = False,
    ) -> None:
        job, folder, language = self._job, self._folder, self._session.language
        if job.files:
            extra = {out_folder.OVERVIEW: overview_of(self._session)} if overview else {}
            out_folder.replace_files(
                self._out,
                self._render() | extra,
                remove,
                lambda: record_printed(
                    folder, job.cards, language, job.sheets, settled(changes), job.places
                ),
            )
        else:
            self._session.keep_ids()
        for name, pages in job.files.items():
            line = counted(
                "{path}: {title}, {n} page",
                "{path}: {title}, {n} pages",
                len(pages),
                path=self._out / name,
                title=title_of(name),
            )
            self._session.report({}, line)
        if overview:
            announce(self._session, self._out / out_folder.OVERVIEW)
        self._say(*(phrase("Removed {path}, left by an earlier print.", path=it) for it in remove))
        for packing in packing_lists(changes, folder.deck, self._printed):
            steps = (joined(("  ", line), "") for line in packing.lines(with_refs=True))
            self._say(packing.heading, *steps)
        self._warn_of_faults()

    def _render(self) -> dict[str, bytes]:
        pages, drawn = sum(map(len, self._job.files.values())), count(1)
        edition = Edition(self._folder.fingerprint, datetime.now())
        with self._session.progress(phrase("Drawing pages")) as tell:
            return self._job.render(edition, lambda: tell(next(drawn), pages))

    def _warn_of_outdated(self, paths: Sequence[Path]) -> None:
        if outdated := out_folder.outdated(paths, self._folder.fingerprint):
            files = joined(path.name for path in outdated)
            self._warn(phrase("Made from an earlier version of the game: {files}.", files=files))

    def _warn_of_faults(self) -> None:
        if self._folder.public_key:
            self._warn(
                phrase(
                    "These cards use the demo's public key, so anyone can forge them. "
                    "For a real game, start with “New game” on the home screen."
                )
            )
        job, folder = self._job, self._folder
        on_paper = words_of(folder.deck, job.cards, job.sheets, self._session.language)
        for place, message in unprintable(folder.texts(), on_paper):
            self._warn(joined((place.words(), message), ": "))
        for row, column, message in self._job.misfits:
            self._warn(joined((self._folder.cell(row, column).words(), message), ": "))
        if self._job.left_out:
            refs = joined(card.ref for card in dict.fromkeys(self._job.left_out))
            self._warn(phrase("Not printed: {refs}. Correct the text and print again.", refs=refs))

    def _say(self, *lines: Words) -> None:
        self.has_news |= bool(lines)
        self._session.report({}, *lines)

    def _warn(self, words: Words) -> None:
        self.has_news = True
        self._session.warn(words)
