"""For captions and lists only: the text of a card is never shortened."""


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"
