"""Preparing a Raspberry Pi's card on a laptop, so that the Pi installs itself when it starts."""

from terminal.upkeep.pi_card.finding import PiCard, find_cards, open_card
from terminal.upkeep.pi_card.preparing import TURNS, prepare_card
from terminal.upkeep.pi_card.program import find_files

__all__ = ["TURNS", "PiCard", "find_cards", "find_files", "open_card", "prepare_card"]
