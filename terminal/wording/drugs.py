"""A label's status, and a character's state, in words."""

from dataclasses import replace

from terminal.rules.drugs import Label, Status
from terminal.rules.secrets.seen import SeenCharacter, SeenDose
from terminal.wording import cards
from terminal.wording.effects import cannot, left_of, span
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
ON_WORD = phrase("Taken on your word. It acts if that was true, and shows here after a sync.")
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


def health(seen: SeenCharacter) -> Words:
    if seen.state == "dead":
        return phrase_in("trait", "dead")
    parts = [phrase("health {health} of {full}", health=seen.health, full=seen.full)]
    if seen.armour:
        parts.append(phrase("armour {n}", n=seen.armour))
    if not seen.capable:
        parts.append(phrase("incapacitated"))
    if seen.dies_in is not None:
        parts.append(phrase("bleeds out in {span}", span=span(seen.dies_in)))
    return joined(parts)


def dose_lines(seen: SeenCharacter) -> list[Words]:
    """Doses that would read alike share a line, which counts them."""
    lines = [_dose_line(dose) for dose in seen.doses]
    return [
        line if lines.count(line) == 1 else joined((line, f"(×{lines.count(line)})"), " ")
        for n, line in enumerate(lines)
        if lines.index(line) == n
    ]


def feeling_lines(seen: SeenCharacter) -> list[Words]:
    return [phrase("Feels: {text}", text=text) for text in seen.feels]


def limit_lines(seen: SeenCharacter) -> list[Words]:
    return [joined((skill, left_of(allowance)), ": ") for skill, allowance in seen.allowances]


def whole_state(seen: SeenCharacter) -> list[Words]:
    """All but health, as a master reads it."""
    return [*dose_lines(seen), *feeling_lines(seen), *limit_lines(seen)]


def board_line(seen: SeenCharacter) -> Words:
    return joined((seen.character.name, joined((health(seen), *dose_lines(seen)), "; ")), ": ")


def _dose_line(dose: SeenDose) -> Words:
    drug: Words = dose.name
    if dose.acted and dose.blocks:
        drug = phrase("{effect} ({does})", effect=drug, does=cannot(dose.blocks))
    if dose.left is None:
        return phrase("{drug}: until it is ended", drug=drug)
    if not dose.acted:
        return phrase("{drug}: acts in {span}", drug=drug, span=span(dose.left))
    return phrase("{drug}: {span} more", drug=drug, span=span(dose.left))
