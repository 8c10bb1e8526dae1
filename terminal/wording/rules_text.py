"""The text of a game's rules sheet."""

from collections.abc import Sequence
from typing import NamedTuple

from terminal.rules.game import Game, Settings
from terminal.rules.in_use import rules_in_use
from terminal.wording.phrases import Words, phrase, phrase_in
from terminal.wording.reactions import public_reactions
from terminal.wording.rulebook import house_text, shot_damage

_PAGEFUL = 25  # rules
_TIES = {
    "draw": phrase("The higher power wins. On an exact tie nothing happens."),
    "both_hit": phrase("The higher power wins. On an exact tie both leaders deal damage."),
    "attacker": phrase("The higher power wins. An exact tie goes to the attacker."),
    "defender": phrase("The higher power wins. An exact tie goes to the defender."),
}
_ILLEGAL_CARDS = {
    "fighter": phrase("A fighter with an illegal card neither leads nor counts as an ally."),
    "side": phrase("One illegal card loses the round for the whole side."),
}
_REVEALS = {
    "arithmetic": phrase("Cards stay secret until the verdict, which shows the arithmetic."),
    "outcome": phrase("Cards stay secret, and the verdict shows only the outcome."),
}


class Chapter(NamedTuple):
    heading: Words
    rules: Sequence[Words]


def chapters(game: Game) -> list[Chapter]:
    """The sheet's chapters, leaving out those that the game has no cards for."""
    fights = bool(game.skills or game.weapons)
    firearms = any(weapon.firearm for weapon in game.weapons.values())
    used = rules_in_use(game)
    aftermath = _aftermath(game, sorted(used - {49}))
    wanted = (
        (fights, _round(game.settings)),
        (fights, _crowds(game.settings)),
        (fights, _between_rounds(game.settings)),
        (firearms, _shooting(game)),
        (True, _health(game.settings)),
        (bool(game.drugs), _drugs()),
        (bool(aftermath.rules), aftermath),
    )
    return [chapter for applies, chapter in wanted if applies]


def _round(settings: Settings) -> Chapter:
    cards = phrase(
        "Only combat skills work in a fight. A card's conditions bind you and every opponent, "
        "but not your allies. An illegal card is an automatic defeat."
    )
    power = phrase(
        "Your power is your card's ({unskilled} with no card), plus your one weapon's, "
        "your drugs' and the card's bonus.",
        unskilled=settings.unskilled_power,
    )
    damage = phrase(
        "Damage goes to one opponent. It is the card's, else the weapon's, else {n}. "
        "The winner may also spare them.",
        n=settings.melee_damage,
    )
    rules = [
        cards,
        power,
        phrase("Zero and negative powers compare as usual."),
        phrase("“+” only breaks a tie, and does not stack: 3 < 3+ < 4."),
        _TIES[settings.tie],
        phrase("The winner deals damage, or takes another action that their card allows."),
        damage,
        _REVEALS[settings.reveal],
    ]
    return Chapter(phrase_in("sheet", "A round"), rules)


def _crowds(settings: Settings) -> Chapter:
    surround = phrase(
        "Several against one: the strongest leads and adds 1 for each ally. Only the leader's "
        "“+” counts. If they win, the leader decides; allies cannot strike, but may shoot."
    )
    by_power = phrase(
        "Several against one: the strongest leads and adds each ally's power, if above zero. Only "
        "the leader's “+” counts. If they win, the leader decides; allies may only shoot."
    )
    battle = phrase(
        "Several against several, or three sides: split into duels and surrounds. In a dispute "
        "the larger side chooses, then the higher base power, then a master."
    )
    limit = phrase("Fighters on one side: at most {n}.", n=settings.max_side)
    rules = [
        surround if settings.ally_bonus == "one" else by_power,
        limit,
        _ILLEGAL_CARDS[settings.illegal_card],
        battle,
    ]
    return Chapter(phrase_in("sheet", "Surrounds and mass battles"), rules)


def _between_rounds(settings: Settings) -> Chapter:
    defending = phrase(
        "Defend an ally who accepts, and you take their place. If they refuse, fight beside them "
        "if there is room, replace another ally who leaves, or stay out."
    )
    running = phrase(
        "If only one side wants to go on, the other has {seconds} s to run. "
        "Whoever runs from a surround will most likely be caught.",
        seconds=f"{settings.head_start:g}",
    )
    rules = [
        phrase("Nobody joins a round in progress. Join or leave when it has ended."),
        phrase("No non-combat skills, such as a search, in a fight or on anyone in one."),
        phrase("A fight may interrupt an action. Such a fight cannot itself be interrupted."),
        defending,
        running,
    ]
    return Chapter(phrase_in("sheet", "Between rounds"), rules)


def _shooting(game: Game) -> Chapter:
    aim = phrase(
        "You must know how to use the firearm. The target must be in the same room, "
        "not in a fight, and not wholly hidden."
    )
    hit = phrase(
        "A hit deals {n} damage to whoever was hit. Clothes and things in hand count.",
        n=shot_damage(game),
    )
    rules = [
        aim,
        hit,
        phrase("A target who is able to may close in at once and fight the shooter."),
        phrase("They may close in after a miss too."),
    ]
    return Chapter(phrase_in("sheet", "Shooting"), rules)


def _health(settings: Settings) -> Chapter:
    health = phrase(
        "You start with {n} health unless your envelope says otherwise. At 0 you cannot fight, "
        "shoot or give a drug, but you can be given one.",
        n=settings.health,
    )
    return Chapter(phrase_in("sheet", "Health"), [health])


def _drugs() -> Chapter:
    use = phrase(
        "Use a valid label one dose at a time, on yourself or another, and not in a fight "
        "unless it says so. A copy is spent with its original."
    )
    effects = phrase(
        "Different drugs add up; doses of one drug do not, and too many may harm you. "
        "A fake or a poison checks as the real thing."
    )
    rules = [
        phrase("A drug is a syringe, pill, liquid or other prop that bears its label."),
        use,
        effects,
    ]
    return Chapter(phrase_in("sheet", "Drugs"), rules)


def _aftermath(game: Game, numbers: list[int]) -> Chapter:
    rules = [house_text(number, game) for number in numbers]
    if (minutes := game.settings.bleed_out) is not None:
        usual = phrase("Without help, whoever is down usually dies in {n} min.", n=f"{minutes:g}")
        rules.insert(numbers.index(44) + 1, usual)
    return Chapter(phrase_in("sheet", "Effects"), rules)


def reactions(game: Game) -> list[Chapter]:
    """The game's own `when` rows, in chapters that a page can hold."""
    rules = list(public_reactions(game))
    heading = phrase_in("sheet", "What comes by itself")
    return [Chapter(heading, rules[n : n + _PAGEFUL]) for n in range(0, len(rules), _PAGEFUL)]
