"""Faults that the crowd finds and the kiosk still has. The README describes them."""

import re
from itertools import pairwise

from tests.crowd.game import WEAPON_CARDS

KNOWN = (
    "IndexError('tuple index out of range') in between_rounds.py",
    "for you, one more would be an overdose",
    "a card of proof on the tray",  # the kiosk cannot tell that its owner has gone
)


def is_known(fault):
    return any(words in fault.what for words in KNOWN) or _lost_a_weapon(fault)


def _lost_a_weapon(fault):
    """The turn opened with weapons, and a repeat of the second made the kiosk forget the first."""
    opening = fault.steps.rpartition("]")[2].partition("/")[0]
    weapons = [ref for ref in re.findall(r"\w+#\d+", opening) if ref in WEAPON_CARDS]
    repeats = any(this == last != weapons[0] for last, this in pairwise(weapons))
    return repeats and "but journalled Round" in fault.what
