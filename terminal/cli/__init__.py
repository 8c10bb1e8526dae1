"""The commands: the one place that wires the parts together."""

from terminal.cli.main import main

__all__ = ["main"]
