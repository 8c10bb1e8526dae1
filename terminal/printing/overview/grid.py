"""Who beats whom: the grid, the standings, and the cards that are of no use."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from terminal.printing.markup import Markup
from terminal.printing.overview.duels import Duels, Group, Outcome, outcome
from terminal.printing.overview.supply import Supply
from terminal.rules.fight.fighters import Fighter
from terminal.rules.fight.rounds import Tally
from terminal.rules.game import Game, Skill
from terminal.wording import Words, cards, joined, phrase, phrase_in
from terminal.wording.excerpt import excerpt
from terminal.wording.verdicts import name

MOST_ROWS = 60  # as many as fit across a sheet of paper
ROOMY = 14  # up to so many, a cell has room for the powers
_SIGNS: dict[Outcome, str] = {"won": "▲", "even": "=", "lost": "·"}
NUMBER = phrase_in("overview", "No.")


def who_beats_whom(tag: Markup, game: Game, duels: Duels) -> Iterator[Element]:
    if duels.are_fought:
        terms = phrase(
            "One on one, as the game begins, with starting effects. The attacker takes a weapon "
            "from their envelope, or none, and the defender answers with theirs. Each then plays "
            "their best legal card. A card's question is answered with yes."
        )
        yield tag("p", terms, class_="quiet")
        yield from _grid(tag, game, duels)
        yield tag("h3", phrase("Standings"))
        note = phrase(
            "Everyone meets everyone twice: in attack and in defence. "
            "Those who fight alike share a number."
        )
        yield tag("p", note, class_="quiet")
        yield _standings(tag, duels.groups)
    if duels.unable:
        names = joined(it.name for it in duels.unable)
        yield tag("p", phrase("Cannot fight as the game begins: {names}", names=names))


def weak_cards(tag: Markup, duels: Duels, supply: Supply) -> Iterator[Element]:
    game, rows = supply.game, []
    for skill in game.skills.values():
        if (weakness := _weakness(tag, skill, duels, supply)) is not None:
            facts = [phrase("power {power}", power=skill.power)] if skill.combat else []
            bonus = [cards.bonus(game, skill)] if skill.bonus else []
            text = joined((*facts, *bonus, *cards.conditions(game, skill)), " · ")
            rows.append(tag.row(tag("b", skill.name), weakness, text))
    if rows:
        headings = (phrase_in("report", "Skill"), phrase("What is wrong"), phrase("On the card"))
        yield tag("table", tag.headings(*headings), *rows, class_="thirds")


def _weakness(tag: Markup, skill: Skill, duels: Duels, supply: Supply) -> Element | None:
    if obstacle := supply.obstacle(skill):
        return tag(
            "div", tag("mark", phrase("Can never be played"), class_="bad"), tag("small", obstacle)
        )
    if not skill.combat or not duels.are_fought:
        return None
    if not duels.can_play(skill, supply.holders(skill)):
        why = phrase("It needs a weapon or a state that its players do not start with.")
        return tag("div", tag("mark", phrase("Not playable at the start")), tag("small", why))
    if not duels.can_win(skill, supply.holders(skill)):
        why = phrase("One on one, with what is in the envelopes, it beats nobody's best card.")
        return tag(
            "div", tag("mark", phrase("Never wins a duel"), class_="warn"), tag("small", why)
        )
    return None


def _grid(tag: Markup, game: Game, duels: Duels) -> Iterator[Element]:
    count = len(duels.groups)
    shown = list(enumerate(duels.groups, 1))
    if count > MOST_ROWS:
        shown = [shown[n * (count - 1) // (MOST_ROWS - 1)] for n in range(MOST_ROWS)]
        note = phrase(
            "The grid shows {shown} of the {all} numbers in the standings, "
            "evenly from the strongest to the weakest.",
            shown=MOST_ROWS,
            all=count,
        )
        yield tag("p", note)
    keys: dict[Outcome, Words] = {
        "won": phrase("the row attacks and wins"),
        "even": phrase("a tie: both hit") if game.settings.tie == "both_hit" else phrase("a tie"),
        "lost": phrase("the row attacks and loses"),
    }
    if game.settings.tie in ("attacker", "defender"):
        del keys["even"]
    legend = (tag("span", tag("b", _SIGNS[it], class_=it), words) for it, words in keys.items())
    roomy = count <= ROOMY
    columns = (
        tag("th", tag("span", _label(n, it) if roomy else n), scope="col") for n, it in shown
    )
    table = tag("table", tag("thead", tag("tr", tag("td"), *columns)))
    table.set("class", "grid roomy" if roomy else "grid dense")
    for number, group in shown:
        label = tag("th", tag("a", _label(number, group), href=f"#group-{number}"), scope="row")
        table.append(tag("tr", label, *(_cell(tag, duels, group, it, roomy) for _, it in shown)))
    yield tag("figure", tag("p", *legend, class_="legend"), tag("div", table, class_="wide"))


def _label(number: int, group: Group) -> Words:
    first, others = f"{number}. {excerpt(group.people[0].name, 18)}", len(group.members) - 1
    return phrase_in("overview", "{name} and {n} more", name=first, n=others) if others else first


def _cell(tag: Markup, duels: Duels, attackers: Group, defenders: Group, roomy: bool) -> Element:
    if attackers is defenders and len(attackers.members) == 1:
        return tag("td", class_="self")
    verdict = duels.verdict(attackers, defenders)
    result, (first, second) = outcome(verdict), verdict.sides
    title = tag.say(phrase("{first} against {second}", first=_side(first), second=_side(second)))
    powers = [tag("small", f"{first.power} : {second.power}")] if roomy else []
    return tag("td", _SIGNS[result], *powers, class_=result, title=title)


def _side(side: Tally) -> Words:
    [fighter] = side.fighters
    return joined((name(fighter), " (", _play(fighter), f" = {side.power})"), "")


def _play(fighter: Fighter) -> Words:
    skill = fighter.skill
    card: Words = skill.name if skill else phrase("no card")
    if skill and skill.question:
        card = phrase("{card} (on a yes)", card=card)
    return joined((card, fighter.weapon.name), " + ") if fighter.weapon else card


def _standings(tag: Markup, groups: Sequence[Group]) -> Element:
    headings = (
        NUMBER,
        phrase("Characters and their best cards"),
        *(phrase_in("report", "Won"), phrase_in("report", "Tied"), phrase_in("report", "Lost")),
    )
    table = tag("table", tag.headings(*headings), class_="standings")
    for number, group in enumerate(groups, 1):
        names: dict[str, list[str]] = {}
        for hands in group.members:
            plays = tag.say(joined(map(_play, group.plays(hands)), "; "))
            names.setdefault(plays, []).append(hands[0].who.name)
        lines = (tag("div", tag("b", joined(who)), ": ", plays) for plays, who in names.items())
        table.append(tag.row(number, tag("div", *lines), *(group.record[it] for it in _SIGNS)))
        table[-1].set("id", f"group-{number}")
    return table
