"""A game with private cards in which people bleed out, for the tests of rule 62."""

from dataclasses import replace

from terminal.rules.body.conditions import DOWN
from terminal.rules.body.effects import Alteration
from terminal.rules.game import Drug, EffectRow, Skill
from tests.ward import P, by_id, with_rules

BASE = with_rules(proof="private", bleed_out=10)
TOUGH = (Alteration("bleed_out", 20),)
STREET = replace(
    BASE,
    effects=by_id(
        EffectRow("cuffs", "Handcuffs", blocks=("fight",)),
        EffectRow("stun", "Stunned", duration=5, blocks=("all",)),
        EffectRow("bandage", "Bandaged", duration=30, state="stable"),
    ),
    skills=BASE.skills
    | by_id(
        Skill("sambo", "Sambo", power=P("5"), actions=("cuffs", "stun")),
        Skill("aid", "First aid", combat=False, effect="bandage"),
        Skill("lull", "Lull", combat=False, effect="stun"),
        Skill("rite", "Rite", combat=False, effect="stun", copies=1, uses=1),
    ),
    characters=BASE.characters
    | {"artem": replace(BASE.characters["artem"], skills=("sambo", "aid", "lull"))},
    drugs=BASE.drugs
    | by_id(
        Drug("salts", "Salts", health=1, target=(DOWN,)),
        Drug("gauze", "Gauze", duration=30, state="stable"),
        Drug("rag", "Rag", duration=5, state="stable", looks_like="gauze"),
        Drug("clamp", "Clamp", state="stable"),
        Drug("iron", "Iron", duration=60, changes=TOUGH),
        Drug("rust", "Rust", duration=60, looks_like="iron"),
        Drug("brew", "Brew", doses=5, duration=30, overdose=2),
        Drug("water", "Water", doses=5, looks_like="brew"),
        Drug("tea", "Tea"),
        Drug("nettle", "Nettle", delay=5, duration=30, feels="You itch.", looks_like="tea"),
        Drug("hemlock", "Hemlock", delay=5, health=-3, looks_like="tea"),
    ),
)
