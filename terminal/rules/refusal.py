"""Input that the rules do not take. A refusal changes nothing."""


class Refusal(Exception):
    """`code` is stable and appears in JSON; `facts` fill in the sentence that explains it."""

    def __init__(self, code: str, **facts: str | int) -> None:
        super().__init__(code)
        self.code = code
        self.facts = facts
