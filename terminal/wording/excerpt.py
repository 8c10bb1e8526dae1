"""Shortens text for messages, captions and lists. Never use it for the text of a card."""


def excerpt(text: str, most: int = 60) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"
