"""The overview as one page, and its table of the cast."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path
from xml.etree.ElementTree import Element

from terminal.printing.markup import Markup
from terminal.printing.overview.courses import courses, poisons
from terminal.printing.overview.cures import Cures
from terminal.printing.overview.duels import Duels
from terminal.printing.overview.grid import NUMBER, weak_cards, who_beats_whom
from terminal.printing.overview.supply import Supply
from terminal.printing.web_page import FOR_MASTERS, masthead, web_page
from terminal.rules.game import Character, Game, Language
from terminal.wording import Words, joined, phrase, phrase_in
from terminal.wording.cards import arms, day

_TITLE = phrase("Master's overview")


def html_overview(game: Game, language: Language, fingerprint: str, now: datetime) -> bytes:
    """A label that has expired by `now` is no cure."""
    tag, duels, supply = Markup(language), Duels(game), Supply(game, now)
    cures = Cures(supply)
    about = (day(game.zone.local(now)), fingerprint, FOR_MASTERS)
    sections = {
        "duels": (phrase("Who beats whom"), who_beats_whom(tag, game, duels)),
        "cards": (phrase("Cards to look at again"), weak_cards(tag, duels, supply)),
        "poisons": (phrase("Poisons and their cures"), poisons(tag, supply, cures)),
        "effects": (phrase("Drugs and effects over time"), courses(tag, supply, cures)),
        "cast": (phrase("The cast"), _cast(tag, game, duels)),
    }
    return web_page(
        tag,
        joined(filter(None, [game.title, _TITLE]), " · "),
        Path(__file__).with_name("page.css"),
        [masthead(tag, game.title, _TITLE, about)],
        sections,
        phrase("This game has none."),
    )


def _cast(tag: Markup, game: Game, duels: Duels) -> Iterator[Element]:
    numbers = {who.id: n for n, group in enumerate(duels.groups, 1) for who in group.people}
    headings = tag.headings(
        phrase_in("overview", "Character"),
        phrase_in("sheet", "Health"),
        phrase_in("overview", "Traits"),
        phrase_in("overview", "Skills"),
        phrase_in("overview", "Items"),
        phrase_in("overview", "Starting effects"),
        NUMBER,
    )
    table = tag("table", headings, class_="cast")
    for who in game.characters.values():
        number = numbers.get(who.id) if duels.are_fought else None
        link = tag("a", number, href=f"#group-{number}") if number else ""
        table.append(tag.row(tag("b", who.name), *_facts(tag, game, who), link))
    if game.characters and (minutes := game.settings.bleed_out) is not None:
        note = phrase("Whoever is down bleeds out in {n} min, unless noted.", n=f"{minutes:g}")
        yield tag("p", note, class_="quiet")
    if game.characters:
        yield tag("div", table, class_="wide")


def _facts(tag: Markup, game: Game, who: Character) -> Iterator[Element | Words]:
    sheet = game.tables.sheets[who.id]
    health, traits = tag("div", sheet.full), tag("div", joined(who.traits))
    if who.bleed_out is not None:
        health.append(tag("small", phrase("{n} min to bleed out", n=f"{who.bleed_out:g}")))
    if who.firearms:
        firearms = arms(game, who.firearms)
        traits.append(tag("small", phrase_in("card", "Can shoot: {firearms}", firearms=firearms)))
    if who.knows:
        fakes = joined(game.drugs[it].name for it in who.knows)
        traits.append(tag("small", phrase("Can tell the fakes: {drugs}", drugs=fakes)))
    yield from (health, traits, joined(game.skills[it].name for it in who.skills))
    yield _tally((game.weapons.get(it) or game.drugs[it]).name for it in who.items)
    yield _tally(it.name for it in sheet.effects)


def _tally(names: Iterable[str]) -> Words:
    return joined(name if n == 1 else f"{name} ×{n}" for name, n in Counter(names).items())
