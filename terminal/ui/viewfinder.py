"""The camera's picture: clear enough to aim by, too coarse for anyone to read a card in it."""

from operator import sub

from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip
from textual.widget import Widget

LEVELS = 8
_STEADY = 128 // LEVELS  # half a level: noise must not keep a still scene redrawing
_QUANTISE = bytes(grey * LEVELS // 256 for grey in range(256))
_GREYS = [f"#{12 + 24 * n:02x}{18 + 25 * n:02x}{24 + 24 * n:02x}" for n in range(LEVELS)]
_HALVES = [[Segment("▀", Style(color=up, bgcolor=down)) for down in _GREYS] for up in _GREYS]
_SHADES = "  ░░▒▒▓█"


class Viewfinder(Widget):
    """With `shades`, for a console with too few colours, brightness is drawn as texture."""

    def __init__(self, *, shades: bool) -> None:
        super().__init__()
        self._shades = shades
        self._greys = self._pixels = b""

    @property
    def pixel_size(self) -> tuple[int, int]:
        return self.size.width, 2 * self.size.height

    def show(self, picture: bytes | None) -> None:
        greys, before = picture or b"", self._greys
        if len(greys) != len(before) or max(map(abs, map(sub, greys, before)), default=0) > _STEADY:
            self._greys, self._pixels = greys, greys.translate(_QUANTISE)
            self.refresh()

    def render_line(self, y: int) -> Strip:
        width, height = self.pixel_size
        if len(self._pixels) != width * height:
            mark = "·" if y == self.size.height // 2 else ""
            return Strip([Segment(mark.center(width), self.rich_style)], width)
        # Mirrored, so that a card moved left moves left.
        upper, lower = (
            self._pixels[row * width : (row + 1) * width][::-1] for row in (2 * y, 2 * y + 1)
        )
        pairs = zip(upper, lower, strict=True)
        if self._shades:
            row = "".join(_SHADES[(up + down) // 2] for up, down in pairs)
            return Strip([Segment(row, self.rich_style)], width)
        return Strip([_HALVES[up][down] for up, down in pairs], width).simplify()
