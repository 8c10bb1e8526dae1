"""The debrief as one HTML page that runs nothing and fetches nothing."""

from collections import Counter
from collections.abc import Iterator, Sequence
from heapq import merge
from itertools import groupby
from pathlib import Path
from xml.etree.ElementTree import Element

from terminal.printing.debrief.chart import condition, health_chart
from terminal.printing.debrief.summary import (
    MARKS,
    GameSummary,
    HealthLine,
    Outcome,
    Row,
    Story,
    is_correction,
)
from terminal.printing.debrief.table import STORY, TERMINAL, TIME
from terminal.printing.markup import Markup
from terminal.printing.web_page import FOR_MASTERS, masthead, web_page
from terminal.rules.events import Dose, Overrule, Round, Shot
from terminal.rules.game import Language
from terminal.wording import Words, joined, phrase, phrase_in
from terminal.wording.cards import day
from terminal.wording.events import describe, describe_conflict, describe_doubt

_OUTCOMES: dict[Outcome, Words] = {
    "won": phrase_in("report", "Won"),
    "even": phrase_in("report", "Tied"),
    "lost": phrase_in("report", "Lost"),
    "illegal": phrase_in("report", "Illegal"),
}
_CONDITIONS = {
    "whole": phrase_in("report", "unhurt"),
    "hurt": phrase_in("report", "wounded"),
    "down": phrase_in("report", "incapacitated"),
}
_DEAD = phrase_in("trait", "dead")
_TITLE = phrase_in("report", "Debrief")
_NOTHING = phrase_in("report", "Nothing is recorded.")


def html_report(summary: GameSummary, language: Language) -> bytes:
    tag = Markup(language)
    sections = {
        "health": (phrase_in("report", "Health over the night"), _health),
        "skills": (phrase_in("report", "How the skills fared"), _skills),
        "overrules": (phrase_in("report", "Overrules and corrections"), _corrections),
        "conflicts": (phrase_in("report", "Conflicts"), _conflicts),
        "stories": (phrase_in("report", "Each character's story"), _stories),
        "timeline": (phrase_in("report", "Timeline"), _timeline),
    }
    return web_page(
        tag,
        joined(filter(None, [summary.game.title, _TITLE]), " · "),
        Path(__file__).with_name("page.css"),
        (_header(tag, summary), *_gaps(tag, summary)),
        {key: (title, fill(tag, summary)) for key, (title, fill) in sections.items()},
        _NOTHING,
    )


def _header(tag: Markup, summary: GameSummary) -> Element:
    about: list[Words] = [FOR_MASTERS]
    if times := [entry.at for entry in summary.entries]:
        span = (joined([day(it), f"{it:%H:%M}"], " ") for it in (min(times), max(times)))
        terminals = joined(sorted({event.terminal for event in summary.events}))
        about[:0] = joined(span, " – "), phrase_in("report", "Terminals: {names}", names=terminals)
    about[:0] = [phrase("Run {n}", n=summary.run)] if summary.run else []
    dead = sum(story.dead for story in summary.stories)
    figures = (
        (summary.count(Round), phrase_in("report", "Rounds")),
        (summary.count(Shot), phrase_in("report", "Shots")),
        (summary.count(Dose), phrase_in("report", "Doses")),
        (
            sum(it.health == 0 for it in summary.stories) - dead,
            phrase_in("report", "Left incapacitated"),
        ),
        *([(dead, phrase_in("report", "Dead"))] if dead else []),
        (summary.count(Overrule), phrase_in("report", "Overrules")),
        (
            len(summary.conflicts) + len(summary.doubts) + len(summary.disputes),
            phrase_in("report", "Conflicts"),
        ),
    )
    header = masthead(tag, summary.game.title, _TITLE, about)
    header.append(tag("dl", *(tag("div", tag("dt", what), tag("dd", n)) for n, what in figures)))
    return header


def _gaps(tag: Markup, summary: GameSummary) -> Iterator[Element]:
    if summary.gaps:
        heading = phrase("This debrief may be incomplete.")
        yield tag("aside", tag("b", heading), tag("ul", *(tag("li", it) for it in summary.gaps)))


def _health(tag: Markup, summary: GameSummary) -> Iterator[Element]:
    if summary.events and summary.stories:
        keys = (tag("span", tag("i", class_=key), name) for key, name in _CONDITIONS.items())
        note = phrase("A bar's height is health. Silences of over two hours are cut short.")
        yield tag("p", *keys, note, class_="legend quiet")
        chart = health_chart(tag, summary.stories, (entry.at for entry in summary.entries))
        yield tag("div", chart, class_="wide")


def _skills(tag: Markup, summary: GameSummary) -> Iterator[Element]:
    played = [(name, tally) for name, tally in summary.skills if tally]
    if not played:
        return
    note = phrase("A win is the side's. Undone rounds are left out; overruled ones count as ruled.")
    yield tag("p", note, class_="quiet")
    headings = (
        phrase_in("report", "Skill"),
        phrase_in("report", "Played"),
        *_OUTCOMES.values(),
        phrase_in("report", "Share won"),
    )
    rows = (
        tag.row(name, tally.total(), *(tally[it] for it in _OUTCOMES), _share_won(tag, tally))
        for name, tally in played
    )
    yield tag("div", tag("table", tag.headings(*headings), *rows, class_="figures"), class_="wide")
    if unplayed := [name for name, tally in summary.skills if not tally]:
        yield tag("p", phrase("Never played: {skills}", skills=joined(unplayed)))


def _share_won(tag: Markup, tally: Counter[Outcome]) -> Element:
    share = f"{tally['won'] / tally.total():.0%}"
    return tag("div", tag("span", tag("i", style=f"width:{share}")), share, class_="share")


def _corrections(tag: Markup, summary: GameSummary) -> Iterator[Element]:
    if entries := [entry for entry in summary.entries if is_correction(entry.event)]:
        yield _log(tag, summary, entries)


def _conflicts(tag: Markup, summary: GameSummary) -> Iterator[Element]:
    found = [describe_conflict(summary.game, it) for it in summary.conflicts]
    found += summary.disputes
    for doubt in summary.doubts:
        when = f"{summary.date_of(doubt.event):%H:%M}"
        found.append(joined((when, describe_doubt(summary.game, doubt)), " "))
    if found:
        yield tag("ul", *(tag("li", it) for it in found))


def _stories(tag: Markup, summary: GameSummary) -> Iterator[Element]:
    for number, story in enumerate(summary.stories):
        lines: list[Sequence[Row | HealthLine]] = [story.entries, story.changes]
        told = list(merge(*lines, key=lambda it: it.at))
        content = _log(tag, summary, told) if told else tag("p", _NOTHING, class_="quiet")
        content.set("id", f"story-{number}")  # following a link to this id opens the <details>
        yield tag("details", _summary(tag, story), content)


def _summary(tag: Markup, story: Story) -> Element:
    state = condition(story.health, story.full)
    facts: list[Words] = [
        joined([_DEAD if story.dead else _CONDITIONS[state], f"{story.health}/{story.full}"], " "),
        phrase("rounds won: {won} of {all}", won=story.rounds["won"], all=story.rounds.total()),
    ]
    if story.departed:
        facts.append(phrase("no longer in the tables"))
    about = tag("span", tag("i", class_=state), joined(facts, " · "), class_="legend quiet")
    return tag("summary", tag("b", story.name), about)


def _timeline(tag: Markup, summary: GameSummary) -> Iterator[Element]:
    if summary.entries:
        yield _log(tag, summary, summary.entries)


def _log(tag: Markup, summary: GameSummary, lines: Sequence[Row | HealthLine]) -> Element:
    table = tag("table", tag.headings(TIME, TERMINAL, STORY), class_="log")
    for _, same_day in groupby(lines, key=lambda it: it.at.date()):
        today = list(same_day)
        table.append(tag("tr", tag("th", day(today[0].at), colspan=3), class_="day"))
        table.extend([_line(tag, summary, line) for line in today])
    return table


def _line(tag: Markup, summary: GameSummary, line: Row | HealthLine) -> Element:
    time = f"{line.at:%H:%M}"
    if isinstance(line, HealthLine):
        told = tag("div", tag("b", joined(filter(None, (line.words, line.how)), ": ")))
        if cause := summary.index.event(line.event):
            when = f"{summary.date_of(cause):%H:%M}"
            story = describe(summary.game, cause, summary.index.round_of(cause))
            told.append(tag("small", phrase("Cause, at {time}: {story}", time=when, story=story)))
        return tag.row(time, "", told)
    event, _, story, detail, mark, _ = line
    if isinstance(event, Overrule) and (round_ := summary.index.round_of(event)):
        was = describe(summary.game, round_)
        detail = phrase(
            "The round at {time}: {story}", time=f"{summary.date_of(round_):%H:%M}", story=was
        )
    told = tag("div", tag("s" if mark == "undone" else "span", story))
    if mark:
        told.append(tag("mark", MARKS[mark], class_=mark))
    if detail:
        told.append(tag("small", detail))
    return tag.row(time, event.terminal, told)
