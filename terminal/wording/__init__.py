"""Reasons and verdicts as sentences, in English and Russian."""

from terminal.wording.errors import Finding, UserError, cause_of
from terminal.wording.phrases import (
    LANGUAGES,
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
