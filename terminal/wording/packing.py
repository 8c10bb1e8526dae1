"""What to take out of each envelope after an edit, and what to put in."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from terminal.wording.phrases import Words, joined, phrase, phrase_in

Reason = Literal["new", "stale", "foreign", "gone", "moved"]

CHECKLIST, RULES_SHEET = phrase_in("packing", "Checklist"), phrase_in("packing", "Rules sheet")
REGISTER = phrase_in("packing", "Master's register, master-register.pdf")
_WHY_OUT = {
    "stale": phrase_in("packing", "out of date"),
    "foreign": phrase_in("packing", "printed with another secret.key"),
    "gone": phrase_in("packing", "no longer in the game"),
    "moved": phrase_in("packing", "keep it: it goes elsewhere"),
}


class Step(NamedTuple):
    name: Words
    reason: Reason
    ref: str  # empty for a sheet


class Packing(NamedTuple):
    character: str  # a name; empty for all that is in no envelope
    take_out: Sequence[Step]
    put_in: Sequence[Step]

    @property
    def heading(self) -> Words:
        if self.character:
            return phrase("Envelope: {name}", name=self.character)
        return phrase("Outside the envelopes")

    def lines(self, *, with_refs: bool = False) -> Iterator[Words]:
        """References are for the screen alone: they tell a poison from its disguise."""

        def named(step: Step) -> Words:
            ref = [f"[{step.ref}]"] if with_refs and step.ref else []
            return joined((step.name, *ref), " ")

        for step in self.take_out:
            yield phrase("Take out: {card} ({why})", card=named(step), why=_WHY_OUT[step.reason])
        for step in self.put_in:
            if step.reason == "moved":
                yield phrase("Put in: {card} (already printed)", card=named(step))
            else:
                yield phrase("Put in: {card}", card=named(step))
