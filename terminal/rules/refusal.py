"""Input that the rules do not take. A refusal changes nothing."""

from typing import Any

from terminal.rules.body.conditions import Compare, Doses, Under, is_secret, names_a


class Refusal(Exception):
    """`code` is stable and appears in JSON; `facts` fill in the sentence that explains it."""

    def __init__(self, code: str, **facts: Any) -> None:
        super().__init__(code)
        self.code = code
        self.facts = facts

    def in_public(self) -> "Refusal":
        """Without naming what a character has or lacks in secret."""
        tells_a_trait = self.code in ("trait", "target") and is_secret(self.facts["traits"])
        if self.code == "giver_trait":  # its traits are on the label
            tells_a_trait = names_a((Compare, Doses, Under), self.facts["traits"])
        if tells_a_trait or self.code == "untrained":
            return Refusal("secret_condition")
        if self.code == "row_gone":  # its id may be a poison's
            return Refusal("needs_tables")
        if self.code == "blocked":
            return Refusal(self.code, **self.facts | {"effect": self.facts["seems"]})
        return self
