"""What a group has come to do."""

from abc import ABC, abstractmethod


class Errand(ABC):
    """A subclass takes its people from `cast` when it is made."""

    needs_proof = False  # makes sense only where a badge is not proof
    has_habits = True

    @abstractmethod
    def attempt(self, group):
        """Sets `group.meant`, and goes from the first card to the result. May raise `Lost`."""

    def left_unfinished(self, group):
        """The rulings that are still due once they have walked off."""
        return []
