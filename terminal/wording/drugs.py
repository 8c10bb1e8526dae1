"""A label's status, and a character's doses, in words."""

from dataclasses import replace
from datetime import timedelta

from terminal.rules.drugs import Label, Status
from terminal.rules.game import Drug, Game
from terminal.rules.seen import SeenCharacter, SeenDose
from terminal.wording import cards
from terminal.wording.phrases import Words, counted, joined, phrase, phrase_in

STATUSES: dict[Status, Words] = {
    "unknown": phrase_in("status", "Unknown"),
    "foreign": phrase_in("status", "Foreign"),
    "forged": phrase_in("status", "Forged"),
    "not_a_drug": phrase_in("status", "Not a drug"),
    "revoked": phrase_in("status", "Revoked"),
    "spent": phrase_in("status", "Spent"),
    "expired": phrase_in("status", "Expired"),
    "elsewhere": phrase_in("status", "Elsewhere"),
    "valid": phrase_in("status", "Valid"),
}
_TITLES = {
    "spent": phrase("{drug}: Spent"),
    "expired": phrase("{drug}: Expired"),
    "elsewhere": phrase("{drug}: Elsewhere"),
    "valid": phrase("{drug}: Valid"),
}
UNCONFIRMED = phrase("This depends on the time, and the clock is unconfirmed.")


def label_title(label: Label) -> Words:
    if not label.drug:
        return STATUSES[label.status]
    return replace(_TITLES[label.status], values={"drug": label.drug.name})


def label_lines(label: Label) -> list[Words]:
    drug = label.drug
    if not drug:
        return []
    left = counted("{n} dose left", "{n} doses left", label.doses_left or 0)
    text = [drug.text] if drug.text else []
    return [joined((cards.FORMS[drug.form], left)), *text, *cards.drug_limits(drug)]


def effect_words(game: Game, drug: Drug) -> list[Words]:
    """What a drug really does, for masters."""
    cured = joined(game.drugs[cure].name for cure in drug.cures)
    facts = (
        (drug.delay, phrase("after {n} min", n=f"{drug.delay:g}")),
        (drug.health, phrase("health {change}", change=f"{drug.health:+d}")),
        (drug.power, phrase("power {power}", power=cards.modifier(drug.power))),
        (drug.gives, phrase("gives: {traits}", traits=joined(drug.gives))),
        (drug.duration, phrase("for {n} min", n=f"{drug.duration or 0:g}")),
        (drug.cures, phrase("cures: {drugs}", drugs=cured)),
        (drug.overdose, phrase("overdose at {n}", n=drug.overdose)),
    )
    return [words for applies, words in facts if applies]


def health(seen: SeenCharacter) -> Words:
    line = phrase("health {health} of {full}", health=seen.health, full=seen.full)
    return line if seen.capable else joined((line, phrase("incapacitated")))


def dose_lines(seen: SeenCharacter) -> list[Words]:
    return [_dose_line(dose) for dose in seen.doses]


def _dose_line(dose: SeenDose) -> Words:
    if dose.left is None:
        return phrase("{drug}: for the rest of the game", drug=dose.name)
    minutes = -(-dose.left // timedelta(minutes=1))  # rounded up
    if not dose.acted:
        return phrase("{drug}: acts in {n} min", drug=dose.name, n=minutes)
    return phrase("{drug}: {n} min more", drug=dose.name, n=minutes)
