"""Reasons and verdicts as sentences, in each language."""

from terminal.wording.errors import Finding, UserError, cause_of
from terminal.wording.languages import LANGUAGES
from terminal.wording.phrases import (
    Phrase,
    Words,
    counted,
    joined,
    phrase,
    phrase_in,
    plain,
    say,
)

__all__ = [
    "LANGUAGES",
    "Finding",
    "Phrase",
    "UserError",
    "Words",
    "cause_of",
    "counted",
    "joined",
    "phrase",
    "phrase_in",
    "plain",
    "say",
]
