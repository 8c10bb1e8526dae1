"""Input that the rules do not take. A refusal changes nothing."""


class Refusal(Exception):
    """`code` is stable and appears in JSON; `facts` fill in the sentence that explains it."""

    def __init__(self, code: str, **facts: str | int) -> None:
        super().__init__(code)
        self.code = code
        self.facts = facts

    def in_public(self) -> "Refusal":
        """Without naming what a character has or lacks in secret."""
        return Refusal("secret_condition") if self.code in ("untrained", "lacks_trait") else self
