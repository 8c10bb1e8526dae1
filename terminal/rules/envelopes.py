"""The weapons and drugs that each character starts with. No ruling depends on them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property


@dataclass(frozen=True)
class Envelopes:
    items: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # character -> references

    def of(self, character: str) -> tuple[str, ...]:
        return self.items.get(character, ())

    def holder(self, ref: str) -> str:
        """The id of the character who starts with this copy, or "" for nobody."""
        return self._holders.get(ref, "")

    @cached_property
    def _holders(self) -> dict[str, str]:
        return {ref: character for character, refs in self.items.items() for ref in refs}
