"""What the tables add up to, for the masters to read before the game."""

from terminal.printing.overview.page import html_overview

__all__ = ["html_overview"]
