"""Each drug and effect over time: a lane for every stage and branch. And the poisons' cures."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple
from xml.etree.ElementTree import Element

from msgspec import structs

from terminal.printing.markup import Markup
from terminal.printing.overview.cures import Cures, kind_of, leads_to_harm, wounds
from terminal.printing.overview.supply import START, Supply, runs_out
from terminal.rules.body.effects import Effect
from terminal.rules.game import Drug, EffectRow
from terminal.rules.game_time import NEVER, GameTime, later
from terminal.wording import Words, joined, phrase, phrase_in
from terminal.wording.cards import drug_limits, only_for
from terminal.wording.conditions import in_words
from terminal.wording.effects import deeds

_LEFT, _LAST, _RIGHT = 3, 85, 97  # per cent: the dose, the last change, and "for ever"
_DEEPEST = 4  # branches are indented no further


class Stage(NamedTuple):
    effect: Effect
    given: GameTime
    depth: int  # of branches
    is_fallback: bool

    @property
    def onset(self) -> GameTime:
        return later(self.given, self.effect.delay)

    @property
    def end(self) -> GameTime:
        return self.onset if self.effect.state == "dead" else self.effect.end(self.onset)


def stages(
    effect: Effect, given: GameTime = START, depth: int = 0, is_fallback: bool = False
) -> Iterator[Stage]:
    yield (stage := Stage(effect, given, depth, is_fallback))
    for follower in effect.then if runs_out(effect) else ():
        yield from stages(follower, stage.end, depth + bool(effect.target))
    if effect.otherwise:
        yield from stages(effect.otherwise, given, depth, is_fallback=True)


def courses(tag: Markup, supply: Supply, cures: Cures) -> Iterator[Element]:
    game = supply.game
    if game.effect_rows:
        note = phrase(
            "Time runs from the dose, and each picture has its own scale. A dotted line is a wait, "
            "and a bar lasts. ▼ takes health, ▲ gives it, ✕ kills."
        )
        yield tag("p", note, class_="quiet")
    for anchor, effect in _firsts(supply):
        lanes = list(stages(effect))
        span = max(time for it in lanes for time in (it.onset, it.end, START) if time < NEVER)
        yield tag(
            "article",
            tag("h3", effect.name),
            tag("p", joined(_about(game.effect_rows[effect.id], supply), " · "), class_="quiet"),
            *(_lane(tag, it, span, supply, cures, named=len(lanes) > 1) for it in lanes),
            id=anchor,
        )


def poisons(tag: Markup, supply: Supply, cures: Cures) -> Iterator[Element]:
    rows = []
    for anchor, effect in _firsts(supply):
        if not (harms := list(cures.harms(effect))):
            continue
        found = dict.fromkeys(tag.say(cure) for it in harms for cure in it.cures)
        certain = dict.fromkeys(it.stage.name for it in harms if not it.cures)
        cell = tag(
            "div", joined(found, "; ") if found else tag("mark", phrase("No cure"), class_="bad")
        )
        if is_instant := not found and _kills_at_once(effect):
            cell = tag("div", phrase("It kills at once."))
        elif found and certain:
            cell.append(tag("small", phrase("Nothing prevents: {stages}", stages=joined(certain))))
        elif not found and cures.of(effect):
            cell.append(tag("small", phrase("It does its harm at once, before any cure.")))
        elif not found and (missing := cures.out_of_reach(effect)):
            cell.append(tag("small", _out_of_reach(missing)))
        row = tag.row(tag("a", effect.name, href=f"#{anchor}"), cell, _sources(effect.id, supply))
        rows.append(((is_instant, bool(found), not certain), row))
    if rows:
        note = phrase(
            "Whatever takes health, kills, or does harm that never passes. A cure counts if "
            "players can come by it with no master's help, and there is time to use it. "
            "Health given back afterwards is no cure."
        )
        yield tag("p", note, class_="quiet")
        headings = tag.headings(
            phrase("Drug or effect"), phrase("Cure"), phrase("The harm comes from")
        )
        rows.sort(key=lambda it: it[0])
        yield tag("table", headings, *(row for _, row in rows), class_="thirds")


def _kills_at_once(effect: Effect) -> bool:
    """With no time for a cure, none is missing."""
    harmful = (it for it in stages(effect) if kind_of(it.effect) == "harm")
    return all(it.effect.state == "dead" and it.onset == START for it in harmful)


def _firsts(supply: Supply) -> Iterator[tuple[str, Effect]]:
    """Each with its anchor. A row that only ever follows another is shown with that one."""
    inner = {it.effect.id for first in supply.effects.values() for it in [*stages(first)][1:]}
    for number, effect in enumerate(supply.effects.values()):
        if effect.id in supply.sources or effect.id not in inner:
            yield f"row-{number}", effect


def _sources(row: str, supply: Supply) -> Words:
    return joined(supply.sources.get(row) or [phrase("only a master")], "; ")


def _out_of_reach(cures: list[str]) -> Words:
    return phrase("Cures that players cannot come by: {cures}", cures=joined(cures))


def _about(row: EffectRow, supply: Supply) -> Iterator[Words]:
    yield phrase("Comes from: {sources}", sources=_sources(row.id, supply))
    if isinstance(row, Drug):
        if row.looks_like:
            yield phrase("Disguised as: {drug}", drug=supply.game.seems(row).name)
        # The lanes have the true row's branch and `until`.
        seems = supply.game.seems(row)
        yield from drug_limits(replace(seems, target=seems.requirement, until=()))
    elif row.requirement:
        yield only_for(row)


def _lane(
    tag: Markup, stage: Stage, span: timedelta, supply: Supply, cures: Cures, *, named: bool
) -> Element:
    effect, text = stage.effect, tag("div", style=f"--depth:{min(stage.depth, _DEEPEST)}")
    branch: list[Words] = [phrase("otherwise")] if stage.is_fallback else []
    branch += [phrase("if: {what}", what=in_words(effect.target))] if effect.target else []
    if branch:
        text.append(tag("small", joined(branch), class_="branch"))
    does = joined(deeds(supply.game, structs.replace(effect, until=()), for_masters=True))
    text.append(tag("div", tag("b", effect.name if named else ""), ": " if named else "", does))
    missing = cures.out_of_reach(effect)
    notes = (
        (effect.feels, phrase("Feels: {text}", text=effect.feels)),
        (effect.target and not effect.otherwise, phrase("On anyone else it does nothing.")),
        (cures.is_standing(effect), phrase("It comes again for as long as its condition holds.")),
        (effect.overdose, phrase("An overdose takes {n} health.", n=effect.overdose_damage)),
        (missing, _out_of_reach(missing)),
    )
    text.extend([tag("small", words) for applies, words in notes if applies])
    text.extend([*_ways_out(tag, effect, cures)] if stage.end > stage.given else [])
    return tag("div", text, _picture(tag, stage, span), class_="lane")


def _ways_out(tag: Markup, effect: Effect, cures: Cures) -> Iterator[Element]:
    drugs, endings = cures.drugs(effect), cures.endings(effect)
    if kind_of(effect) == "help" and not leads_to_harm(effect):  # nobody is cured of armour
        endings = [*drugs, *endings]
    elif drugs:
        yield tag("small", phrase("Cured by: {cures}", cures=joined(drugs, "; ")), class_="cure")
    if endings:
        yield tag("small", phrase_in("overview", "Ended by: {what}", what=joined(endings, "; ")))


def _picture(tag: Markup, stage: Stage, span: timedelta) -> Element:
    def x(time: GameTime) -> float:
        return _RIGHT if time >= NEVER else _LEFT + (_LAST - _LEFT) * (time / span if span else 0)

    effect, onset, end, when = stage.effect, x(stage.onset), x(stage.end), _when(stage)
    picture = tag("svg", role="img", aria_label=tag.say(when), class_=kind_of(effect))
    for start, stop, name in ((_LEFT, _RIGHT, "axis"), (x(stage.given), onset, "wait")):
        picture.append(
            tag("line", x1=f"{start:.1f}%", x2=f"{stop:.1f}%", y1=11, y2=11, class_=name)
        )
    if stage.end > stage.onset:
        width = f"{max(end - onset, 0.5):.1f}%"
        picture.append(tag("rect", x=f"{onset:.1f}%", y=5, width=width, height=12))
    if stage.end >= NEVER:
        picture.append(tag("text", "→", x=f"{_RIGHT}%", y=16, class_="sign"))
    sign = (
        "✕" if effect.state == "dead" else "▼" if wounds(effect) else "▲" if effect.health else ""
    )
    if sign or stage.end == stage.onset:
        picture.append(tag("text", sign or "●", x=f"{onset:.1f}%", y=17, class_="sign"))
    at, anchor = (onset - 1, "start") if onset < 60 else (end + 1, "end")
    picture.append(tag("text", when, x=f"{at:.1f}%", y=33, text_anchor=anchor))
    return picture


def _when(stage: Stage) -> Words:
    onset, end = (f"{round(it / timedelta(minutes=1), 2):.10g}" for it in (stage.onset, stage.end))
    if stage.end >= NEVER:
        return phrase("from {n} min on", n=onset)
    if stage.end > stage.onset:
        return phrase("{n} min", n=f"{onset}–{end}")
    return phrase("at {n} min", n=onset) if stage.onset else phrase("at once")
