"""A frame as the words that a player reads. Groups know nothing else of the kiosk."""

import re
from dataclasses import fields, is_dataclass
from functools import cached_property
from typing import NamedTuple

from terminal.rules.cards import Control
from terminal.station.views import HomeView, Line, LineupView, VerdictView
from terminal.wording import say
from terminal.wording.phrases import Phrase
from tests.crowd.game import CHARACTERS

SPELT_OUT = ("Is this right?", "Cards again, please", "Who is alone?")


class Seat(NamedTuple):
    """A fighter, as far as a line-up tells."""

    who: str
    weapon: str | None
    card: str  # "own", "unnamed", "none" or "passive"; a drawn line-up says only "some" or "none"


class Screen:
    def __init__(self, frame, notice, is_new_notice):
        self.view = view = frame.view
        self.title = _said(view.headline if isinstance(view, VerdictView) else view.title)
        self.lines = [_said(line.words) for line in getattr(view, "lines", ())]
        self.options = [_said(label) for label, _ in frame.options]
        self.marked = frame.selected
        self.has_help = Control.EXPLAIN in frame.keys
        self.is_home = isinstance(view, HomeView)
        self.notice = _said(notice.words) if notice else ""
        self.flash = self.notice if is_new_notice else ""
        self.refuses = bool(notice and not notice.accepted)
        self.text = "\n".join((*_texts(view), *self.options, self.notice))

    def __str__(self):
        return " | ".join(filter(None, self.text.split("\n")))

    def option(self, start):
        return next((label for label in self.options if label.startswith(start)), None)

    @cached_property
    def people(self):
        return people_in(self.text)

    @cached_property
    def sides(self):
        """The line-up that is drawn or spelt out, if any."""
        if isinstance(self.view, LineupView):
            return [[*map(_drawn_seat, side)] for side in self.view.sides if side]
        if self.title in SPELT_OUT or "hose is " in self.title:
            sides = re.split(" against |; against them: ", self.lines[0])
            seats = (re.findall(r"(\w+(?: \d+)?)(?: \((.*?)\))?(?:, |$)", side) for side in sides)
            return [[_spelt_seat(*seat) for seat in side] for side in seats]
        return []


def people_in(text):
    return {word.lower() for word in re.findall(r"[A-Z]\w+", text)} & CHARACTERS.keys()


def arrows(marked, index, count):
    """The fewest keys that move the mark to an option. The list wraps round."""
    if marked is None:
        return min(["down"] * (index + 1), ["up"] * (count - index), key=len)
    return min(["down"] * ((index - marked) % count), ["up"] * ((marked - index) % count), key=len)


def _said(words):
    return say(words, "en")


def _texts(part):
    """Every string in a view, so that a new field is searched for secrets too."""
    if isinstance(part, Phrase | str):
        yield _said(part)
    elif isinstance(part, Line):
        yield _said(part.words)
    elif is_dataclass(part):
        for field in fields(part):
            yield from _texts(getattr(part, field.name)) if field.name != "mood" else ()
    elif isinstance(part, tuple):
        for each in part:
            yield from _texts(each)


def _drawn_seat(fighter):
    holds = _said(fighter.holds).lower()
    weapon = None if holds == "no weapon" else holds
    return Seat(_said(fighter.name).lower(), weapon, "some" if fighter.has_card else "none")


def _spelt_seat(name, facts):
    weapon = re.search(r"with (\w+)", facts)
    cards = {"does not resist": "passive", "no card": "none", "unnamed card": "unnamed"}
    card = next((card for words, card in cards.items() if words in facts), "own")
    return Seat(name.lower(), weapon[1].lower() if weapon else None, card)
