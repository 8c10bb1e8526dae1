"""Colours for a dim room. Nothing is ever shown by colour alone."""

from dataclasses import dataclass

from textual.theme import Theme


@dataclass(frozen=True)
class Palette:
    """The first five are named after the views' moods."""

    plain: str
    quiet: str
    good: str
    warning: str
    bad: str
    accent: str
    master: str
    frame: str
    bar: str
    button: str
    ground: str

    def theme(self) -> Theme:
        return Theme(
            "field",
            primary=self.accent,
            foreground=self.plain,
            background=self.ground,
            panel=self.bar,
            variables={
                name: getattr(self, name) for name in ("frame", "quiet", "master", "button")
            },
        )


NIGHT = Palette(
    plain="#e8e4d8",
    quiet="#93a1ad",
    good="#7fdc9a",
    warning="#ffcf6b",
    bad="#ff7b72",
    accent="#f5a742",
    master="#c9a0ff",
    frame="#3a4654",
    bar="#1a222c",
    button="#2a3644",
    ground="#0d1218",
)
CONSOLE = Palette(
    plain="#ffffff",
    quiet="#aaaaaa",
    good="#55ff55",
    warning="#ffff55",
    bad="#ff5555",
    accent="#55ffff",
    master="#ff55ff",
    frame="#00aaaa",
    bar="#0000aa",
    button="#0000aa",
    ground="#000000",
)
"""Exactly the bare console's own colours, so that none is rounded to its background."""
