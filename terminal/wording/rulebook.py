"""The rules as the kiosk explains them. A house rule is never presented as the book's."""

from collections.abc import Iterable
from dataclasses import asdict, replace

from terminal.rules.cards import asks_for_proof
from terminal.rules.game import Game, Settings
from terminal.rules.in_use import OPTIONAL, rules_in_use
from terminal.rules.secrets.seen import SeenVerdict
from terminal.wording.phrases import Phrase, Words, joined, phrase

_BOOK = {
    2: phrase("Only combat skills work in a fight. An illegal card is an automatic defeat."),
    3: phrase("A card's conditions bind its player and every opponent, never allies."),
    7: phrase("Power is a whole number, perhaps with a “+”. Zero and below compare as usual."),
    10: phrase("The surrounding side has its strongest fighter's power, plus one for each ally."),
    11: phrase("A side has no more fighters than {max_side}."),
    14: phrase(
        "The winning leader deals damage or takes the card's action. Allies may only shoot."
    ),
    17: phrase("A mass battle is split into duels and surrounds."),
    18: phrase(
        "In a dispute the larger side chooses, then the higher base power, then the master."
    ),
    20: phrase(
        "A shooter knows the firearm. The target is in the room, in sight and not in a fight."
    ),
    21: phrase("Whoever is hit, even on the clothes, takes damage: {shot_damage}."),
    22: phrase("A capable target may close in at once and fight the shooter."),
    24: phrase("People join or leave between rounds, never during one."),
    25: phrase("Non-combat skills work neither in a fight nor on someone in one."),
    26: phrase("A fight may interrupt an action. Nobody interrupts that, but others may join."),
    27: phrase("A defender replaces an ally who accepts, or else fights where there is room."),
    31: phrase("A drug is any prop that bears a drug label."),
}
_HOUSE = {
    4: phrase("Conditions are judged on the line-up as scanned. What no scan shows is asked."),
    5: phrase("A bad code is refused. A genuine but illegal card is accepted, and loses."),
    6: phrase("Players apply whatever a card's special text adds to its numbers."),
    8: phrase("“+” only breaks a tie, and does not stack: 3 < 3+ < 4."),
    9: phrase("Power is the card's, plus the weapon's, active drugs' and the card's bonus."),
    12: phrase("The first scanned of equals leads. An illegal card neither leads nor helps."),
    13: phrase("The higher power wins. On an exact tie {tie}."),
    15: phrase("The leader acts on one opponent, or spares them."),
    16: phrase("At zero health a character cannot fight, shoot or give a drug."),
    19: phrase("A side's base power is its highest printed card. Everyone is in one group."),
    23: phrase("The players say who was hit. The target may close in after a miss too."),
    30: phrase("A fight left unattended ends by itself."),
    32: phrase("Each label is unique. Checking it uses nothing up; a copy is spent with it."),
    33: phrase("A valid label gives one dose at a time. Some need a trained giver."),
    34: phrase("A dose may act after a delay, and lasts for its duration."),
    35: phrase("Different drugs add up; doses of one drug do not, and too many do harm."),
    36: phrase("The strength of some drugs is known only to the masters."),
    37: phrase(
        "A badge only names someone. To act, show your private card or your own skill card. "
        "Whoever acts on a badge alone confirms that its owner is here and does not resist."
    ),
    38: phrase("Drugs, actions and skills give effects. The terminal keeps their time."),
    39: phrase(
        "A winner's action gives its effect in place of damage. A disarmed fighter has no weapon "
        "until they show its card again."
    ),
    40: phrase(
        "An effect may stop you fighting, shooting, or using drugs or skills. "
        "You can still be shot, dosed and treated."
    ),
    41: phrase("Blows and shots come off armour first. Healing does not restore it."),
    42: phrase("An effect that runs out may lead to another. One that is cured does not."),
    43: phrase("Your own screen tells you what you feel. Play it."),
    44: phrase("The dead can do nothing, and ordinary healing does not bring them back."),
    45: phrase("Some drugs and effects are only for certain people. If refused, nothing is spent."),
    46: phrase(
        "Wounded is below full health, and down is at zero. Helpless is down, or unable to act."
    ),
    47: phrase(
        "A round uses a limited card, win or lose. Past its limit the card is illegal. "
        "Your own screen shows what is left."
    ),
    48: phrase("To use a non-combat skill, show its card first, then whom or what it is for."),
    49: phrase("Each ally adds their own power, if it is above zero, in place of one."),
    50: phrase("Some effects come by themselves, and go when their cause does."),
    52: phrase("While the game is paused, no timer runs, and nobody fights, shoots or treats."),
    55: phrase(
        "This terminal may not have heard what happened at another. It takes your word for a "
        "wound, and a master's for a cure. Masters learn of a word that was untrue."
    ),
    56: phrase(
        "Every part of a card's condition must hold. Where it says “or”, one of those will do."
    ),
    57: phrase(
        "A hit, a round or a fall can start or end an effect. A hit counts even if it does no harm."
    ),
    58: phrase(
        "Some drugs and effects work differently on different people, or by chance. You are not "
        "told which way it went."
    ),
    59: phrase(
        "An effect may change your full health, the damage that you deal or take, or how long "
        "something lasts."
    ),
    61: phrase("You may begin the game under an effect. Look at your own screen."),
    62: phrase(
        "Nobody is hurt without their own card, or someone's recorded word, which their own "
        "screen shows. After ten silent seconds, or a changed card, everyone shows a card again."
    ),
}
_GIVES = phrase("A weapon or a card may give an effect with its damage.")
_PIERCES = phrase("Some weapons pass armour.")
_RUNS_OUT = phrase("A firearm's shots can run out; a miss uses one.")
_OWN_DAMAGE = phrase("A firearm's card says what its hit deals.")
_BLEEDING = phrase("Whoever stays down too long dies. Your own screen shows how long you have.")
_HEAD_START = phrase("The side that wants to stop gets a head start of {head_start} s.")
_WHOLE_SIDE = phrase("The first scanned of equals leads. One illegal card forfeits the side.")
_TIES = {
    "draw": phrase("nothing happens"),
    "both_hit": phrase("both leaders deal damage"),
    "attacker": phrase("the attacker wins"),
    "defender": phrase("the defender wins"),
}


def explained(game: Game, numbers: Iterable[int]) -> list[Words]:
    """Those of the rules that this game uses."""
    used = rules_in_use(game)
    replaced = {10} if 49 in used else set()
    replaced |= set() if asks_for_proof(game) else {37}
    kept = (it for it in numbers if (it in used or it not in OPTIONAL) and it not in replaced)
    return [rule(number, game) for number in dict.fromkeys(kept)]


def shot_damage(game: Game) -> Words:
    """What this game's firearms deal: "1", or "1 or 3"."""
    return joined(map(str, _shot_damages(game)), phrase(" or "))


def _shot_damages(game: Game) -> list[int]:
    own = {game.shot_damage(it) for it in game.weapons.values() if it.firearm}
    return sorted(own) or [game.settings.shot_damage]


def _weapons_text(game: Game) -> Words:
    weapons = game.weapons.values()
    cards = any(it.combat and it.effect for it in game.skills.values())
    sentences = (
        (cards or any(it.effect for it in weapons), _GIVES),
        (any(it.pierces for it in weapons), _PIERCES),
        (any(it.uses for it in weapons), _RUNS_OUT),
        (any(it.shot_damage is not None for it in weapons), _OWN_DAMAGE),
    )
    return joined((text for applies, text in sentences if applies), " ")


def house_text(number: int, game: Game) -> Words:
    if number == 60:
        return _weapons_text(game)
    bleeds = any(game.sheet(who).bleed_out is not None for who in game.characters.values())
    return joined((_BLEEDING, _HOUSE[44]), " ") if number == 44 and bleeds else _HOUSE[number]


def rule(number: int, game: Game) -> Words:
    settings = game.settings
    if number in OPTIONAL:
        return _numbered(number, game, house_text(number, game))
    text = _HEAD_START if number == 28 else (_BOOK | _HOUSE)[number]
    if number == 12 and settings.illegal_card == "side":
        text = _WHOLE_SIDE
    values = asdict(settings) | {
        "tie": _TIES[settings.tie],
        "head_start": f"{settings.head_start:g}",
        "shot_damage": shot_damage(game),
    }
    return _numbered(number, game, replace(text, values=values))


def _numbered(number: int, game: Game, text: Words) -> Words:
    source = _source(number, game)
    return phrase("Rule {number} ({source}). {text}", number=number, source=source, text=text)


def rules_behind(verdict: SeenVerdict) -> list[int]:
    if not verdict.sides:
        return [2, 9, 13, 14]  # the exact list would reveal what this game keeps secret
    scores = [score for side in verdict.sides for score in side.scores]
    skills = [score.fighter.skill for score in scores if score.fighter.skill]
    faults = {fault.reason for score in scores for fault in score.faults}
    compared = not any(side.forfeits for side in verdict.sides)
    veiled = any(score.power is None for score in scores)
    surround = len(scores) > 2
    applies = {
        2: bool(faults - {"passive"}),
        3: any(s.weapon or s.opponent_weapon or s.trait or s.opponent_trait for s in skills),
        4: any(skill.question for skill in skills),
        5: bool(faults - {"passive"}),
        6: any(skill.special or skill.bonus for skill in skills),
        7: compared,
        8: compared and any(score.power is None or score.power.plus for score in scores),
        9: compared,
        10: surround,
        12: surround or bool(faults),
        13: compared,
        14: bool(verdict.decider),
        15: bool(verdict.decider),
        34: veiled or any(part.source == "drug" for score in scores for part in score.parts),
        36: veiled,
        37: "passive" in faults,
        39: any(skill.actions for skill in skills),
        41: bool(verdict.decider),
        46: any(skill.bonus_situation or skill.trait or skill.opponent_trait for skill in skills),
        47: any(skill.is_limited for skill in skills),
        49: surround,
        56: any(skill.trait or skill.opponent_trait or skill.bonus_against for skill in skills),
        57: bool(verdict.decider),
        58: veiled,
        59: bool(verdict.decider),
        60: bool(verdict.decider),
    }
    return [number for number, applied in applies.items() if applied]


def _source(number: int, game: Game) -> Phrase:
    own, book = game.settings, Settings()
    is_changed = {
        11: own.max_side != book.max_side,
        21: _shot_damages(game) != [book.shot_damage],
        28: own.head_start != book.head_start,
    }
    if number in _HOUSE or number in OPTIONAL or is_changed.get(number):
        return phrase("house rule")
    return phrase("book, corrected") if number == 28 else phrase("book")
