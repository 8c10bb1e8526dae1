"""What is printed with no code: the checklists, the rules for players and the master's register."""

from typing import NamedTuple

from terminal.codes import Deck, grouped
from terminal.rules.cards import Card
from terminal.rules.game import Character, Game, Language
from terminal.wording.cards import KINDS, arms, card_name
from terminal.wording.guide import strips, tips
from terminal.wording.phrases import Words, joined, phrase, phrase_in, say
from terminal.wording.rules_text import chapters, reactions

# Names of sheets in printed.json: RULES, REGISTER, or CHECKLIST followed by a character's id.
RULES, REGISTER, CHECKLIST = "rules", "register", "checklist/"


class Checklist(NamedTuple):
    name: str
    facts: list[Words]
    items: list[Words]


def sheets_of(game: Game) -> list[str]:
    return [*(CHECKLIST + id for id in game.characters), RULES, REGISTER]


def name_on_paper(deck: Deck, card: Card) -> Words:
    """Enough to pick the card from a pile, and nothing that is not printed on it.

    Every label goes by its code, since a fake would stand out if only fakes did.
    """
    game = deck.game
    if card.kind in ("drug", "blank"):
        name = game.seems(game.drugs[card.subject]).name if card.kind == "drug" else KINDS["blank"]
        return joined((name, code_ending(deck, card.ref)), " ")
    if "#" in card.ref:
        number = phrase("No. {number}", number=card.ref.rpartition("#")[2])
        return joined((card_name(game, card), number))
    return KINDS[card.kind] if card.subject == card.owner else card_name(game, card)


def code_ending(deck: Deck, ref: str) -> str:
    """Eight digits: among a hundred like labels, two would often share the last four."""
    return f"…{grouped(deck.code(ref)[-8:])}"


def checklist(deck: Deck, character: Character) -> Checklist:
    game = deck.game
    items: list[Words] = [KINDS["badge"]]
    if game.settings.proof == "private":
        items.append(KINDS["private"])
    items += (game.skills[it].name for it in character.skills)
    items += (name_on_paper(deck, deck.find(it)) for it in game.envelopes.of(character.id))
    facts: list[Words] = [phrase_in("card", "Health: {n}", n=game.sheet(character).full)]
    if character.bleed_out is not None:
        facts.append(phrase_in("card", "You bleed out in {n} min", n=f"{character.bleed_out:g}"))
    if character.traits:
        facts.append(phrase_in("card", "Traits: {traits}", traits=joined(character.traits)))
    if character.firearms:
        firearms = joined(arms(game, (it,)) for it in character.firearms)
        facts.append(phrase_in("card", "Can shoot: {firearms}", firearms=firearms))
    for fake in (game.drugs[it] for it in character.knows):
        labels = (code_ending(deck, f"{fake.id}#{n + 1}") for n in range(fake.copies))
        known = {"name": fake.name, "seems": game.seems(fake).name, "codes": joined(labels)}
        facts.append(phrase("You can tell {name} from {seems}. Its codes end in: {codes}", **known))
    return Checklist(character.name, facts, items)


def in_register(game: Game, card: Card) -> Words:
    """What the card really is, and whose envelope it starts in."""
    truth = name = card_name(game, card)
    if card.kind == "drug" and (drug := game.drugs[card.subject]).looks_like:
        truth = phrase("{name}, labelled as “{seems}”", name=name, seems=game.seems(drug).name)
    elif card.kind not in ("blank", "master"):
        truth = joined([KINDS[card.kind], name], ": ")
    if holder := game.envelopes.holder(card.ref):
        return joined(
            (truth, phrase("in the envelope: {name}", name=game.characters[holder].name)), "; "
        )
    return truth


def sheet_text(deck: Deck, sheet: str, language: Language) -> str:
    game = deck.game
    parts: list[Words]
    if sheet == RULES:
        parts = [game.title, *(tip.text for tip in tips(game))]
        for title, note, steps in strips(game):
            parts += title, note, *(step.caption for step in steps)
        parts += (rule for it in chapters(game) + reactions(game) for rule in it.rules)
        parts += game.rules_text
    elif sheet == REGISTER:
        parts = [deck.code("master"), game.master_pin or ""]  # one code shows a change of key
        for card in sorted(deck.cards, key=lambda it: it.ref):
            parts += card.ref, in_register(game, card)
    else:
        name, facts, items = checklist(deck, game.characters[sheet.removeprefix(CHECKLIST)])
        parts = [name, *facts, *items]
    return "\n".join(say(part, language) for part in parts)
