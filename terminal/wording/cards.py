"""How cards and their conditions read, on paper and on screen alike."""

from collections.abc import Iterable
from datetime import datetime, time, timedelta

from terminal.rules.cards import Card, Control
from terminal.rules.game import (
    ARMED,
    SURROUNDED,
    SURROUNDING,
    UNARMED,
    Arms,
    Drug,
    EffectRow,
    Game,
    Skill,
)
from terminal.wording.conditions import describes_people, in_words, is_traits
from terminal.wording.effects import limits
from terminal.wording.phrases import Words, counted, joined, phrase, phrase_in

CONTROLS = {
    Control.CONFIRM: phrase("Confirm"),
    Control.BACK: phrase("Back"),
    Control.NEXT: phrase("Next choice"),
    Control.PREVIOUS: phrase("Previous choice"),
    Control.UNDO: phrase("Undo scan"),
    Control.SIDE: phrase("Other side"),
    Control.AGAIN: phrase("Same cards again"),
    Control.EXPLAIN: phrase("Explain"),
    Control.LANGUAGE: phrase("Language"),
}
KINDS = {
    "badge": phrase("Badge"),
    "private": phrase("Private card"),
    "skill": phrase("Skill card"),
    "weapon": phrase("Weapon"),
    "drug": phrase("Drug"),
    "blank": phrase("Blank label"),
    "control": phrase("Control card"),
    "master": phrase("Master's card"),
}
FORMS = {
    "syringe": phrase("syringe"),
    "pill": phrase("pill"),
    "liquid": phrase("liquid"),
    "other": phrase("drug"),
}


def card_name(game: Game, card: Card) -> Words:
    """The true name, for masters. Players know a drug by `game.seems`."""
    match card.kind:
        case "badge" | "private":
            return game.characters[card.subject].name
        case "skill":
            return game.skills[card.subject].name
        case "weapon":
            return game.weapons[card.subject].name
        case "drug":
            return game.drugs[card.subject].name
        case "control":
            return CONTROLS[Control(card.subject)]
    return KINDS[card.kind]


def skill_type(skill: Skill) -> Words:
    return phrase_in("skill", "combat") if skill.combat else phrase_in("skill", "non-combat")


def arms(game: Game, condition: Arms) -> Words:
    """A weapon condition: "unarmed", "any weapon", "Knife or blade"."""
    return any_of_arms(game.weapons[it].name if it in game.weapons else it for it in condition)


def any_of_arms(names: Iterable[str]) -> Words:
    keywords: dict[str, Words] = {UNARMED: phrase("unarmed"), ARMED: phrase("any weapon")}
    return joined((keywords.get(it, it) for it in names), phrase(" or "))


def conditions(game: Game, skill: Skill) -> list[Words]:
    is_asked = skill.question and skill.bonus_situation != "question"
    own, theirs = in_words(skill.trait), in_words(skill.opponent_trait)
    lines = (
        (skill.weapon, phrase("You: {what}", what=arms(game, skill.weapon))),
        (
            skill.trait,
            phrase("Your trait: {what}", what=own)
            if is_traits(skill.trait)
            else phrase("You: {what}", what=own),
        ),
        (
            skill.opponent_weapon,
            phrase("Every opponent: {what}", what=arms(game, skill.opponent_weapon)),
        ),
        (
            skill.opponent_trait,
            phrase("Every opponent's trait: {what}", what=theirs)
            if is_traits(skill.opponent_trait)
            else phrase("Every opponent: {what}", what=theirs),
        ),
        (is_asked, phrase("Only on a yes: {question}", question=skill.question)),
    )
    return [line for wanted, line in lines if wanted] + limits(skill)


def bonus(game: Game, skill: Skill) -> Words:
    """A skill's bonus in words: "+1 when surrounded". The skill must have a bonus."""
    power = skill.bonus.signed()
    if skill.bonus_situation:
        return {
            "attacking": phrase("{power} when attacking", power=power),
            "defending": phrase("{power} when defending", power=power),
            "question": phrase(
                "{power} on a yes: {question}", power=power, question=skill.question
            ),
            "wounded": phrase("{power} when you are wounded", power=power),
            "not wounded": phrase("{power} when you are unhurt", power=power),
        }[skill.bonus_situation]
    if skill.bonus_against:
        return phrase("{power} against: {what}", power=power, what=in_words(skill.bonus_against))
    if not skill.bonus_when:
        return phrase("{power} always", power=power)
    if skill.bonus_when == (SURROUNDED,):
        return phrase("{power} when surrounded", power=power)
    if skill.bonus_when == (SURROUNDING,):
        return phrase("{power} when surrounding", power=power)
    return phrase("{power} against: {what}", power=power, what=arms(game, skill.bonus_when))


def drug_limits(drug: Drug) -> list[Words]:
    """When, where and by whom a drug may be used. Pass `game.seems(drug)`, not the true drug."""
    lines: list[Words] = []
    if drug.expires:
        lines.append(use_by(drug.expires))
    if drug.terminal:
        lines.append(phrase("Only at: {terminal}", terminal=drug.terminal))
    if drug.giver_trait and is_traits(drug.giver_trait):
        lines.append(phrase("Given by: {traits}", traits=in_words(drug.giver_trait)))
    elif drug.giver_trait:
        lines.append(phrase("Its giver: {what}", what=in_words(drug.giver_trait)))
    if drug.target:
        lines.append(only_for(drug))
    if drug.until:
        lines.append(phrase("Ended by: {what}", what=in_words(drug.until)))
    if drug.in_combat:
        lines.append(phrase("Usable in a fight"))
    return lines


def only_for(row: EffectRow) -> Words:
    what, is_branch = in_words(row.target), row.otherwise is not None
    return {
        (True, True): phrase("Works only for: {traits}", traits=what),
        (True, False): phrase("Works only if: {traits}", traits=what),
        (False, True): phrase("Only for: {traits}", traits=what),
        (False, False): phrase("Only if: {traits}", traits=what),
    }[is_branch, describes_people(row.target)]


def use_by(expires: datetime | time) -> Words:
    if isinstance(expires, time):
        return phrase("Use before {time}", time=f"{expires:%H:%M}")
    if expires.time() == time():
        return phrase("Use through {day}", day=day(expires - timedelta(days=1)))
    return phrase("Use before {day} {time}", day=day(expires), time=f"{expires:%H:%M}")


def day(moment: datetime) -> Words:
    return phrase("{y}-{m}-{d}", y=moment.year, m=f"{moment:%m}", d=f"{moment:%d}")


def doses(n: int) -> Words:
    return counted("{n} dose", "{n} doses", n)
