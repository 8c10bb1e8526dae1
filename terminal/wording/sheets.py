"""What is printed with no code: each envelope's checklist, and the rules for players."""

from typing import NamedTuple

from terminal.rules.game import Character, Game, Language
from terminal.wording.cards import KINDS, arms
from terminal.wording.phrases import Words, joined, phrase_in, say
from terminal.wording.rules_text import chapters

# Names of sheets in printed.json: RULES, or CHECKLIST followed by a character's id.
RULES, CHECKLIST = "rules", "checklist/"


class Checklist(NamedTuple):
    name: str
    facts: list[Words]
    items: list[Words]


def checklist(game: Game, character: Character) -> Checklist:
    items: list[Words] = [KINDS["badge"]]
    if game.settings.proof == "private":
        items.append(KINDS["private"])
    items += (game.skills[it].name for it in character.skills)
    facts: list[Words] = [phrase_in("card", "Health: {n}", n=game.full_health(character))]
    if character.traits:
        facts.append(phrase_in("card", "Traits: {traits}", traits=joined(character.traits)))
    if character.firearms:
        firearms = joined(arms(game, (it,)) for it in character.firearms)
        facts.append(phrase_in("card", "Can shoot: {firearms}", firearms=firearms))
    return Checklist(character.name, facts, items)


def sheet_text(game: Game, sheet: str, language: Language) -> str:
    parts: list[Words]
    if sheet == RULES:
        parts = [game.title, *(rule.text for it in chapters(game) for rule in it.rules)]
    else:
        name, facts, items = checklist(game, game.characters[sheet.removeprefix(CHECKLIST)])
        parts = [name, *facts, *items]
    return "\n".join(say(part, language) for part in parts)
