"""Characters' true state, and wounds and doses that the kiosk did not see."""

from collections.abc import Callable, Sequence
from functools import partial

from terminal.rules.cards import Card
from terminal.rules.events import Cause
from terminal.rules.game import Character
from terminal.rules.names import fold
from terminal.rules.seen import Viewer
from terminal.station.desk import cards
from terminal.station.desk.desk import Desk
from terminal.station.flow import Flow, Option
from terminal.station.pages import Menu
from terminal.station.views import Line
from terminal.wording import Words, joined, phrase
from terminal.wording.drugs import dose_lines, health


def everyone(desk: Desk) -> Flow:
    return _who(desk, phrase("Characters"), partial(sheet, desk))


def sheet(desk: Desk, who: Character, selected: int = 0) -> Flow:
    referee = desk.referee
    seen = referee.people.see(Viewer.MASTER, who)

    def change(amount: int, option: int) -> Flow:
        desk.done(referee.people.change_health(who, amount))
        return sheet(desk, who, option)  # stays, so that Enter again does it again

    options = [
        Option(phrase("Done"), desk.afresh),
        Option(phrase("Wound: 1 damage"), partial(change, -1, 1)),
        Option(phrase("Heal 1"), partial(change, 1, 2)),
        Option(phrase("Heal fully"), partial(change, seen.full or 0, 3)),
        Option(phrase("A lost card"), partial(cards.cards_of, desk, who.id)),
    ]
    lines = [Line(words) for words in dose_lines(seen)]
    lines += [Line(joined(who.traits), "quiet")] if who.traits else []
    page = Menu(desk, joined((who.name, health(seen)), ": "), options, lines)
    page.selected = selected
    return page


def elsewhere(desk: Desk) -> Flow:
    referee, settings = desk.referee, desk.services.game.settings

    def wound(cause: Cause, damage: int) -> Flow:
        def record(victim: Character, by: Character | None) -> Flow:
            return desk.done(referee.people.change_health(victim, -damage, cause, by))

        def by_whom(victim: Character) -> Flow:
            unknown = Option(phrase("It does not matter"), partial(record, victim, None))
            return _who(desk, phrase("By whom?"), partial(record, victim), [unknown])

        return _who(desk, phrase("Who was wounded?"), by_whom)

    def dose(label: Card) -> Flow:
        def record(to: Character | None) -> Flow:
            return desk.done(referee.drugs.use_elsewhere(label, to))

        nobody = Option(phrase("Nobody: only mark it used"), partial(record, None))
        return _who(desk, phrase("Who got the dose?"), record, [nobody])

    melee, shot = settings.melee_damage, settings.shot_damage
    options = [
        Option(phrase("A fight: {damage} damage", damage=melee), partial(wound, "fight", melee)),
        Option(phrase("A shot: {damage} damage", damage=shot), partial(wound, "shot", shot)),
        Option(phrase("A dose"), lambda: cards.pick(desk, phrase("Which label?"), dose, ["drug"])),
    ]
    return Menu(desk, phrase("What happened?"), options)


def _who(
    desk: Desk, title: Words, then: Callable[[Character], Flow], first: Sequence[Option] = ()
) -> Flow:
    """Pick from the list, or show the badge."""
    referee = desk.referee

    def state(who: Character) -> Words:
        seen = referee.people.see(Viewer.MASTER, who)
        doses = dose_lines(seen)
        return joined((who.name, joined((health(seen), *doses), "; ")), ": ")

    people = sorted(referee.game.characters.values(), key=lambda who: fold(who.name))
    options = [*first, *(Option(state(who), partial(then, who)) for who in people)]
    return Menu(desk, title, options, on_scan=lambda scan: then(referee.cards.character(scan.card)))
