"""Everything that is written on a card, apart from its code.

`printed.json` keeps a digest of each face, so a change of wording here makes `check` report
printed cards as out of date.
"""

from dataclasses import dataclass

from terminal.rules.cards import Card, Control
from terminal.rules.game import UNARMED, Drug, Game, Language, Skill, Weapon
from terminal.wording.cards import CONTROLS, FORMS, KINDS, bonus, conditions, doses, drug_limits
from terminal.wording.effects import INSIGHTS, on_card, weapon_extras, with_the_damage
from terminal.wording.phrases import Words, joined, phrase, phrase_in, say

_CONTROL_HINTS = {
    Control.CONFIRM: phrase("Settles the round, uses the dose or takes the marked choice."),
    Control.BACK: phrase("Goes back one step."),
    Control.NEXT: phrase("Marks the next choice on the screen."),
    Control.PREVIOUS: phrase("Marks the previous choice on the screen."),
    Control.UNDO: phrase("Takes back the card that was scanned last."),
    Control.SIDE: phrase("Moves the last fighter to the other side."),
    Control.AGAIN: phrase("Starts the next round with the same fighters and cards."),
    Control.EXPLAIN: phrase("Shows which rules applied, and why."),
    Control.LANGUAGE: phrase("Switches the screen between English and Russian."),
}


@dataclass(frozen=True)
class Section:
    heading: Words
    lines: tuple[Words, ...]


@dataclass(frozen=True)
class Face:
    name: Words
    kind: Words
    power: str = ""
    hint: Words = ""
    sections: tuple[Section, ...] = ()
    notes: tuple[Words, ...] = ()  # a label's small print
    footer: Words = ""  # whose card it is, or which copy


def face(game: Game, card: Card) -> Face:
    match card.kind:
        case "skill":
            return _skill(game, game.skills[card.subject], _holder(game, card))
        case "weapon":
            return _weapon(game, game.weapons[card.subject], _holder(game, card))
        case "drug":
            return _drug(game.seems(game.drugs[card.subject]))
        case "badge":
            # A badge is worn in plain view, so health and traits stay in the envelope.
            return Face(game.characters[card.subject].name, KINDS["badge"], footer=game.title)
        case "private":
            # It is held up in front of the queue, so it says nothing about its owner.
            return Face(game.characters[card.subject].name, KINDS["private"])
        case "control":
            control = Control(card.subject)
            return Face(CONTROLS[control], KINDS["control"], hint=_CONTROL_HINTS[control])
        case "master":
            hint = phrase("Opens the master's desk. Keep it out of the players' sight.")
            return Face(KINDS["master"], "", hint=hint, footer=game.title)
        case "blank":
            return Face("", "")  # a blank may become any card; the master writes which on it


def face_text(game: Game, card: Card, language: Language) -> str:
    it = face(game, card)
    parts = [it.name, it.kind, it.power, it.hint, *it.notes, it.footer]
    for section in it.sections:
        parts += [section.heading, *section.lines]
    return "\n".join(say(part, language) for part in parts)


def _holder(game: Game, card: Card) -> Words:
    if card.owner:
        return game.characters[card.owner].name
    _, numbered, number = card.ref.rpartition("#")
    return phrase("No. {number}", number=number) if numbered else ""


def _skill(game: Game, skill: Skill, footer: Words) -> Face:
    special: list[Words] = [skill.special] if skill.special else []
    if skill.bonus:
        special.append(phrase_in("card", "Power {bonus}", bonus=bonus(game, skill)))
    needs = conditions(game, skill)
    if not skill.combat:
        return Face(
            skill.name,
            phrase_in("card", "Non-combat skill"),
            hint=skill.hint or phrase("Not in a fight, nor on anyone who is in one."),
            sections=_sections(
                (phrase_in("card", "Special"), special),
                (phrase_in("card", "Effect"), _effect(game, skill)),
                (phrase_in("card", "Actions"), [joined(skill.actions)] if skill.actions else []),
                (phrase_in("card", "Conditions"), needs),
            ),
            footer=footer,
        )
    return Face(
        skill.name,
        phrase_in("card", "Combat skill"),
        power=str(skill.power),
        hint=skill.hint or _sum(skill),
        sections=_sections(
            (phrase_in("card", "Special"), special),
            (phrase_in("card", "Effect"), _effect(game, skill)),
            (phrase_in("card", "Conditions"), needs or [phrase("Armed or not, against anyone")]),
            (phrase_in("card", "If you win"), _winnings(game, skill)),
        ),
        footer=footer,
    )


def _bare_handed(skill: Skill) -> bool:
    return skill.weapon == (UNARMED,)


def _sum(skill: Skill) -> Words:
    if _bare_handed(skill) and skill.bonus:
        return phrase("Your power: {base}, plus drugs and bonus.", base=skill.power)
    if _bare_handed(skill):
        return phrase("Your power: {base}, plus drugs.", base=skill.power)
    if skill.bonus:
        return phrase("Your power: {base}, plus weapon, drugs and bonus.", base=skill.power)
    return phrase("Your power: {base}, plus weapon and drugs.", base=skill.power)


def _winnings(game: Game, skill: Skill) -> list[Words]:
    n = game.settings.melee_damage if skill.damage is None else skill.damage
    if skill.damage is None and not _bare_handed(skill):
        damage = phrase("Damage {n}, or the weapon's own", n=n)
    else:
        damage = phrase_in("card", "Damage {n}", n=n)
    if not skill.actions:
        return [damage]
    return [damage, phrase("Or instead: {actions}", actions=joined(skill.actions))]


def _effect(game: Game, skill: Skill) -> list[Words]:
    if skill.combat:
        instead = [on_card(game, row) for row in map(game.effect_of, skill.actions) if row]
        return [*with_the_damage(game, skill.effect), *instead]
    if skill.reveals:
        return [INSIGHTS[skill.reveals]]
    return [on_card(game, game.effects[skill.effect])] if skill.effect else []


def _weapon(game: Game, weapon: Weapon, footer: Words) -> Face:
    damage = game.settings.melee_damage if weapon.damage is None else weapon.damage
    shot: list[Words] = [
        phrase("A hit deals {n} damage", n=game.shot_damage(weapon)),
        *(weapon_extras(game, weapon) if weapon.firearm else ()),
        phrase("Only for those trained to shoot it"),
    ]
    return Face(
        weapon.name,
        phrase_in("card", "Firearm") if weapon.firearm else KINDS["weapon"],
        power=weapon.power.signed(),
        hint=phrase("Adds to your power. One weapon to a fighter."),
        sections=_sections(
            (phrase_in("card", "Counts as"), [joined(weapon.tags)] if weapon.tags else []),
            (
                phrase_in("card", "If you win"),
                [
                    phrase("Damage {n}, or the skill's own", n=damage),
                    *(() if weapon.firearm else weapon_extras(game, weapon)),
                ],
            ),
            (phrase_in("card", "Shooting"), shot if weapon.firearm else []),
        ),
        footer=footer,
    )


def _drug(seeming: Drug) -> Face:
    kind = joined([FORMS[seeming.form], doses(seeming.doses)], " · ")
    return Face(seeming.name, kind, hint=seeming.text, notes=tuple(drug_limits(seeming)))


def _sections(*sections: tuple[Words, list[Words]]) -> tuple[Section, ...]:
    return tuple(Section(heading, tuple(lines)) for heading, lines in sections if lines)
