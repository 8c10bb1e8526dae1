"""The board of characters' true state, and wounds and doses that the kiosk did not see."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain

from terminal.rules.body.conditions import DOWN, WOUNDED, Condition
from terminal.rules.cards import Card
from terminal.rules.events import Cause
from terminal.rules.game import Character, EffectRow
from terminal.rules.names import fold
from terminal.rules.secrets.seen import SeenCharacter, Viewer
from terminal.station.desk import cards
from terminal.station.desk.desk import Desk
from terminal.station.flow import Flow, Option
from terminal.station.pages import Menu
from terminal.station.views import Line
from terminal.wording import Words, joined, phrase
from terminal.wording.conditions import in_words
from terminal.wording.drugs import board_line, health, whole_state
from terminal.wording.effects import deeds


def board(desk: Desk) -> Flow:
    title = phrase("Characters, the most urgent first")
    several = [Option(phrase("Give or end an effect for many…"), partial(_for_many, desk))]
    return _who(
        desk,
        title,
        partial(sheet, desk),
        last=several if desk.referee.game.effect_rows else (),
        by_name=False,
    )


def sheet(desk: Desk, who: Character, selected: int = 0) -> Flow:
    referee = desk.referee
    seen = referee.people.see(Viewer.MASTER, who)

    is_dead = seen.state == "dead"

    def change(amount: int, option: int) -> Flow:
        desk.done(referee.people.change_health(who, amount))
        return sheet(desk, who, option)  # stays, so that Enter again does it again

    options = [
        Option(phrase("Done"), desk.afresh),
        Option(phrase("Wound: 1 damage"), partial(change, -1, 1)),
        Option(phrase("Bring back") if is_dead else phrase("Heal 1"), partial(change, 1, 2)),
        Option(phrase("Heal fully"), partial(change, seen.full or 0, 3)),
        Option(phrase("A lost card"), partial(cards.cards_of, desk, who.id)),
    ]
    if referee.game.effect_rows:
        options.append(Option(phrase("Give an effect…"), partial(_give, desk, who)))
    if seen.doses:
        options.append(Option(phrase("End an effect…"), partial(_end, desk, seen)))
    if (seen.is_blocked or not seen.capable) and referee.other_terminals():
        vouch = phrase("Helped at another terminal: let them act here")
        options.append(Option(vouch, lambda: desk.done(referee.people.vouch_for(who))))
    lines = [Line(words) for words in whole_state(seen)]
    lines += [Line(joined(seen.character.traits), "quiet")] if seen.character.traits else []
    page = Menu(desk, joined((who.name, health(seen)), ": "), options, lines)
    page.selected = selected
    return page


def _give(desk: Desk, who: Character) -> Flow:
    def give(row: EffectRow) -> Flow:
        desk.done(desk.referee.people.give_effect(who, row))
        return sheet(desk, who)

    return _which_row(sheet(desk, who), phrase("Give what to {name}?", name=who.name), give)


def _for_many(desk: Desk) -> Flow:
    """Rule 61, for the conditions that need no keyboard."""
    game, people = desk.referee.game, desk.referee.people

    def give_or_end(whom: Words, where: Condition) -> Flow:
        give = partial(
            _which_row,
            desk,
            phrase("Give what to {name}?", name=whom),
            lambda row: desk.done(people.give_to_all(row, where)),
        )
        end = partial(
            _which_row,
            desk,
            phrase("End what for {name}?", name=whom),
            lambda row: desk.done(people.end_for_all(where, row.id)),
        )
        return Menu(
            desk,
            whom,
            [Option(phrase("Give an effect…"), give), Option(phrase("End an effect…"), end)],
        )

    given = (trait for row in game.effect_rows.values() for trait in row.gives)
    traits = sorted(
        {*given, *(trait for who in game.characters.values() for trait in who.traits)}, key=fold
    )
    conditions: list[Condition] = [(WOUNDED,), (DOWN,), *((trait,) for trait in traits)]
    groups = [(phrase("Everyone alive"), ()), *((in_words(it), it) for it in conditions)]
    return Menu(
        desk, phrase("For whom?"), [Option(it[0], partial(give_or_end, *it)) for it in groups]
    )


def _which_row(parent: Flow, title: Words, then: Callable[[EffectRow], Flow]) -> Flow:
    game = parent.referee.game

    def option(row: EffectRow) -> Option:
        does = deeds(game, row, for_masters=True)
        return Option(
            joined((row.name, joined(does)), ": ") if does else row.name, partial(then, row)
        )

    tables = (
        sorted(it.values(), key=lambda row: fold(row.name)) for it in (game.effects, game.drugs)
    )
    return Menu(parent, title, [*map(option, chain(*tables))]).with_no_default()


def _end(desk: Desk, seen: SeenCharacter) -> Flow:
    who = seen.character

    def end(effect: str) -> Flow:
        desk.done(desk.referee.people.end_effect(who, effect))
        return sheet(desk, who)

    names = {dose.id: dose.name for dose in seen.doses}
    options = [Option(name, partial(end, effect)) for effect, name in names.items()]
    title = phrase("End what for {name}?", name=who.name)
    return Menu(sheet(desk, who), title, options).with_no_default()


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
            return desk.done(referee.drugs.use_away(label, to))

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
    desk: Desk,
    title: Words,
    then: Callable[[Character], Flow],
    first: Sequence[Option] = (),
    *,
    last: Sequence[Option] = (),
    by_name: bool = True,
) -> Flow:
    """Pick from the list, or show the badge."""
    referee = desk.referee
    people = referee.people.board()
    if by_name:
        people.sort(key=lambda seen: fold(seen.character.name))
    options = [
        *first,
        *(Option(board_line(it), partial(then, it.character)) for it in people),
        *last,
    ]
    return Menu(desk, title, options, on_scan=lambda scan: then(referee.cards.character(scan.card)))
