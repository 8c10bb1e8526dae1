"""What happened in the game, for the masters to read afterwards."""

from terminal.printing.debrief.page import html_report
from terminal.printing.debrief.summary import GameSummary
from terminal.printing.debrief.table import csv_report

__all__ = ["GameSummary", "csv_report", "html_report"]
