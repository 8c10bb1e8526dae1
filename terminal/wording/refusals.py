"""Why the rules refused something."""

from dataclasses import replace

from terminal.rules.refusal import Refusal
from terminal.wording.phrases import phrase
from terminal.wording.trouble import Trouble

_REFUSALS = {
    "unknown": phrase("This is not one of this game's codes."),
    "foreign": phrase("This code is from another game."),
    "forged": phrase("This code was never issued. Show it to a master."),
    "revoked": phrase("This card has been withdrawn. See a master."),
}
_MISTYPED = phrase("The digits do not add up: the code is mistyped.")
_NO_SUCH_CARD = phrase("There is no card, code or picture “{ref}”. `codes` lists the cards.")


def trouble_of(error: Refusal | Trouble) -> Trouble:
    if isinstance(error, Trouble):
        return error
    sentence = _REFUSALS[error.code]
    if error.code == "unknown" and error.facts:
        sentence = _NO_SUCH_CARD if "ref" in error.facts else _MISTYPED
    return Trouble(error.code, replace(sentence, values=error.facts))
