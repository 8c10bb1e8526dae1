"""Warnings that the game is no longer what was printed."""

from collections import defaultdict

from terminal.codes import Deck
from terminal.gamefiles.changes import changes_since
from terminal.gamefiles.printed import PRINTED_FILE, Record
from terminal.gamefiles.problems import Place, Problems
from terminal.wording import Phrase, Words, joined, phrase
from terminal.wording.sheets import CHECKLIST, REGISTER, RULES

_REFS_SHOWN = 30
_CURE = phrase("Print the changes.")


def compare_with_paper(deck: Deck, printed: Record, problems: Problems) -> None:
    """One warning for each row that changed, however many cards it has."""
    if not printed.has_paper:
        return  # still a draft
    groups: dict[tuple[str, str], list[str]] = defaultdict(list)
    for key, is_sheet, reason, _, _ in changes_since(printed, deck, deck.game.language):
        if is_sheet:
            if reason == "stale":
                kind = CHECKLIST if key.startswith(CHECKLIST) else key
                groups[kind, ""].append(key.removeprefix(CHECKLIST))
        elif reason == "gone":
            groups[reason, key.rpartition("/")[2].partition("#")[0]].append(key)
        elif reason == "stale":
            card = deck.find(key)
            groups[reason, card.kind if card.kind == "control" else card.subject].append(key)
        elif reason != "moved":  # the checklists are out of date then, which says enough
            groups[reason, ""].append(key)
    for (kind, _), refs in groups.items():
        problems.warn(Place(PRINTED_FILE), *_warning(kind, _listed(refs)))


def _warning(kind: str, refs: Words) -> list[Phrase]:
    return {
        "gone": [
            phrase(
                "Printed, but no longer in the game: {refs}. Such a card now reads as revoked. "
                "If you only renamed its row, put the old name in the id column. "
                "If it is another mistake, restore its owner or the number of copies.",
                refs=refs,
            )
        ],
        "foreign": [
            phrase(
                "Printed with another secret.key, so this game cannot read them: {refs}. "
                "Restore that key, or print them again.",
                refs=refs,
            )
        ],
        "new": [phrase("Never printed: {refs}.", refs=refs), _CURE],
        "stale": [
            phrase("The printed text is out of date: {refs}. The codes still work.", refs=refs),
            _CURE,
        ],
        CHECKLIST: [phrase("The envelope's checklist is out of date: {refs}.", refs=refs), _CURE],
        RULES: [phrase("The rules sheet is out of date."), _CURE],
        REGISTER: [phrase("The master's register is out of date."), _CURE],
    }[kind]


def _listed(refs: list[str]) -> Words:
    refs = sorted(refs, key=lambda ref: (len(ref), ref))  # #2 before #10
    return joined(refs if len(refs) <= _REFS_SHOWN else [*refs[:_REFS_SHOWN], "…"])
