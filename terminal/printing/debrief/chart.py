"""Health over the night: one lane a character, since forty lines on one plot cannot be read."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from itertools import accumulate, pairwise
from xml.etree.ElementTree import Element

from terminal.printing.debrief.summary import Story
from terminal.printing.markup import Markup
from terminal.wording import phrase_in
from terminal.wording.cards import day
from terminal.wording.excerpt import excerpt

WIDTH, LEFT, RIGHT = 960, 170, 905
LANE, BAR, HEAD = 24, 19, 34
LULL = timedelta(hours=2)  # longer gaps are drawn short, or a rehearsal would squash the night
_STEPS = [timedelta(minutes=n) for n in (1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720, 1440)]
_TICK_ROOM = 64


class TimeAxis:
    def __init__(self, moments: Iterable[datetime]) -> None:
        self.moments = sorted(set(moments))
        gaps = (b - a if b - a <= LULL else LULL / 6 for a, b in pairwise(self.moments))
        self._elapsed = list(accumulate(gaps, initial=timedelta()))
        self._span = max(self._elapsed[-1], timedelta(minutes=5))

    def x(self, moment: datetime) -> float:
        """The x of a moment. A margin at each end shows everyone's first and last health."""
        index = bisect_right(self.moments, moment) - 1
        elapsed = self._elapsed[index] + (moment - self.moments[index])
        return LEFT + 16 + (RIGHT - LEFT - 32) * (elapsed / self._span)

    def ticks(self) -> Iterator[datetime]:
        """Round times, and the first moment of each stretch of play, as far as there is room."""
        step = next((it for it in _STEPS if self._span / it <= 10), _STEPS[-1])
        wanted = self.moments[:1]
        for earlier, later in pairwise(self.moments):
            if later - earlier > LULL:
                wanted.append(later)
                continue
            midnight = earlier.replace(hour=0, minute=0, second=0, microsecond=0)
            first, last = ((it - midnight) // step for it in (earlier, later))
            wanted += (midnight + step * n for n in range(first + 1, last + 1))
        taken = -float(_TICK_ROOM)
        for moment in wanted:
            if self.x(moment) - taken >= _TICK_ROOM:
                taken = self.x(moment)
                yield moment


def health_chart(tag: Markup, stories: Sequence[Story], moments: Iterable[datetime]) -> Element:
    axis = TimeAxis([*moments, *(change.at for story in stories for change in story.changes)])
    bottom = HEAD + LANE * len(stories)
    return tag(
        "svg",
        *_grid(tag, axis, bottom),
        *(_lane(tag, axis, story, number) for number, story in enumerate(stories)),
        viewBox=f"0 0 {WIDTH} {bottom + 22}",
        role="group",
        aria_label=tag.say(phrase_in("report", "Health over the night")),
    )


def condition(health: int, full: int) -> str:
    return "down" if health == 0 else "whole" if health == full else "hurt"


def _grid(tag: Markup, axis: TimeAxis, bottom: int) -> Iterator[Element]:
    today = None
    for moment in axis.ticks():
        x = axis.x(moment)
        yield tag("line", x1=x, x2=x, y1=HEAD - 4, y2=bottom + 4)
        for y in (HEAD - 8, bottom + 17):
            yield tag("text", f"{moment:%H:%M}", x=x, y=y, class_="tick")
        if moment.date() != today:
            today = moment.date()
            yield tag("text", day(moment), x=x, y=HEAD - 22, class_="tick")


def _lane(tag: Markup, axis: TimeAxis, story: Story, number: int) -> Element:
    base = HEAD + LANE * (number + 1) - 2
    name = tag.say(story.name)
    label = tag("text", tag("title", name), excerpt(name, 20), x=LEFT - 8, y=base - 5)
    lane = tag("g", tag("a", label, href=f"#story-{number}", class_="name"))
    edges = [LEFT, *(axis.x(change.at) for change in story.changes), RIGHT]
    healths = [(story.first_full, story.first_full), *((it.after, it.full) for it in story.changes)]
    times = ["", *(f"{change.at:%H:%M}  " for change in story.changes)]
    for (start, end), (health, full), since in zip(pairwise(edges), healths, times, strict=True):
        state = condition(health, full)
        height = max(2, BAR * health / full) if health else BAR
        box = {"x": start, "y": base - height, "width": max(end - start, 1), "height": height}
        lane.append(tag("rect", tag("title", f"{since}{health}/{full}"), **box, class_=state))
        if since and end - start >= 7 * len(str(health)) + 4:
            lane.append(tag("text", health, x=start + 3, y=base - 5, class_=f"level {state}"))
    lane.append(tag("text", f"{story.health}/{story.full}", x=RIGHT + 8, y=base - 5))
    return lane
