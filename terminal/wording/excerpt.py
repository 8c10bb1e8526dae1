"""For messages, captions and lists: the text of a card is never shortened."""


def excerpt(text: str, most: int = 60) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"
