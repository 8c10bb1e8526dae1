"""A round and a mass battle in words."""

from terminal.rules.cards import NAME_CARDS, Card
from terminal.rules.events import RecordedFighter
from terminal.rules.fight.battles import Battle, Split
from terminal.rules.fight.fighters import Fighter, Side
from terminal.rules.fight.scores import Fault, Part
from terminal.rules.game import UNARMED, Game
from terminal.rules.secrets.seen import SeenScore, SeenSide, SeenVerdict
from terminal.wording import cards
from terminal.wording.conditions import in_words
from terminal.wording.effects import modifier, span
from terminal.wording.phrases import Words, counted, joined, phrase

VEILED = "?"


def name(fighter: Fighter) -> Words:
    return fighter.character.name if fighter.character else phrase("Fighter {n}", n=fighter.number)


def names(side: Side) -> Words:
    return joined(map(name, side))


def holding(fighter: Fighter) -> Words:
    return fighter.weapon.name if fighter.weapon else phrase("no weapon")


def receipt(fighter: Fighter, card: Card) -> Words:
    """What the screen says of a scanned card before the verdict. A skill's name stays secret."""
    if card.kind in NAME_CARDS:
        return name(fighter)
    what = phrase("card accepted") if card.kind == "skill" else holding(fighter)
    return joined((name(fighter), what), ": ")


def headline(verdict: SeenVerdict) -> Words:
    if verdict.decider:
        return phrase("{name} wins", name=name(verdict.decider))
    return {
        "draw": phrase("Draw"),
        "both_hit": phrase("Both hit"),
        "both_forfeit": phrase("Both forfeit"),
    }[verdict.result]


def arithmetic(game: Game, verdict: SeenVerdict) -> Words:
    """Both sides' totals, the winner's first: "5 + 2 allies = 7 against 3+"."""
    if verdict.result == "both_forfeit":
        return phrase("neither side can fight")
    first, second = (_sum(game, side) for side in verdict.sides)
    if verdict.winner == 1:
        first, second = second, first
    if forfeiting := next((side for side in verdict.sides if side.forfeits), None):
        if any(fighter.passive for fighter in forfeiting.fighters):
            return phrase("no resistance")
        return phrase("the other side's card does not work")
    sums = phrase("{first} against {second}", first=first, second=second)
    if verdict.won_a_tie:
        attacker = game.settings.tie == "attacker"
        why = (
            phrase("a tie goes to the attacker")
            if attacker
            else phrase("a tie goes to the defender")
        )
        return joined((sums, why), ": ")
    return sums


def score_line(game: Game, score: SeenScore) -> Words:
    """How the power adds up, or every condition that failed."""
    fighter = score.fighter
    if score.faults and not fighter.skill:
        return phrase("{name} does not resist.", name=name(fighter))
    if score.faults and fighter.skill:
        return phrase(
            "{name}: {card} does not work. {why}",
            name=name(fighter),
            card=fighter.skill.name,
            why=joined((_fault(game, fighter, fault) for fault in score.faults), " "),
        )
    parts = [_part(part) for part in score.parts]
    line = joined((name(fighter), joined(parts)), ": ")
    if score.power is None:
        return phrase("{line}, and a part that stays secret", line=line)
    return joined((line, str(score.power)), " = ") if parts[1:] else line


def secret_faults(game: Game, fought_as: RecordedFighter) -> list[Words]:
    """Why a card failed, where the verdict did not say. For its owner and the masters."""
    skill = game.skills.get(fought_as.skill or "")
    if not skill:
        return []
    reasons = {
        "trait": phrase(
            "Its player must meet this condition: {traits}.", traits=in_words(skill.trait)
        ),
        "opponent_trait": phrase(
            "Every opponent must meet this condition: {traits}.",
            traits=in_words(skill.opponent_trait),
        ),
    }
    return [
        phrase("{card} did not work. {why}", card=skill.name, why=why)
        for reason, why in reasons.items()
        if reason in fought_as.illegal
    ]


def specials(verdict: SeenVerdict) -> list[Words]:
    """The cards' special texts, which the players apply themselves (rule 6)."""
    return [
        phrase("Special ({name}): {text}", name=name(fighter), text=text)
        for fighter, text in verdict.specials
    ]


def chooser(battle: Battle) -> Words:
    if battle.chooser is None:
        return phrase("In a dispute, the master chooses.")
    return phrase(
        "In a dispute, this side chooses: {names}.", names=names(battle.sides[battle.chooser])
    )


def split_line(split: Split) -> Words:
    groups = (phrase("{first} vs {second}", first=names(a), second=names(b)) for a, b in split)
    return joined(groups, "; ")


def _sum(game: Game, side: SeenSide) -> Words:
    own, total = (VEILED if it is None else str(it) for it in (side.leader_power, side.power))
    if not side.allies:
        return own
    own = f"({own})" if own.endswith("+") else own
    if game.settings.ally_bonus == "power":
        support = VEILED if side.support is None else side.support
        return phrase("{own} + {n} from allies = {total}", own=own, n=support, total=total)
    return counted(
        "{own} + {n} ally = {total}",
        "{own} + {n} allies = {total}",
        side.allies,
        own=own,
        total=total,
    )


def _part(part: Part) -> Words:
    if part.source == "unskilled":
        return phrase("no card {power}", power=str(part.power))
    if part.source == "card":
        return f"{part.name} {part.power}"
    unnamed = phrase("bonus") if part.source == "bonus" else phrase("an effect")
    return joined((part.name or unnamed, modifier(part.power)), " ")


def _fault(game: Game, fighter: Fighter, fault: Fault) -> Words:
    skill = fighter.skill
    assert skill
    match fault.reason:
        case "noncombat":
            return phrase("It is not a combat skill.")
        case "weapon":
            needs = cards.arms(game, skill.weapon)
            if skill.weapon == (UNARMED,):
                return phrase("It cannot be used with a weapon.")
            return phrase("It needs: {needs}.", needs=needs)
        case "opponent_weapon":
            weapons = dict.fromkeys(them.weapon.name for them in fault.culprits if them.weapon)
            if not weapons:
                return phrase("It is no use against the unarmed.")
            return phrase("It is no use against: {weapons}.", weapons=joined(weapons))
        case "trait":
            return phrase(
                "Its player must meet this condition: {traits}.", traits=in_words(skill.trait)
            )
        case "opponent_trait":
            return phrase(
                "Every opponent must meet this condition: {needs}. Not met by: {names}.",
                needs=in_words(skill.opponent_trait),
                names=names(fault.culprits),
            )
        case "question":
            return phrase("“{question}” No.", question=skill.question)
        case "used_up":
            return phrase("No uses are left.")
        case "resting":
            return phrase("It is ready again in {span}.", span=span(fighter.allowance.rest))
        case "secret" | "passive":
            return phrase("One of its conditions is not met.")
