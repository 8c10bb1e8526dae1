"""The crowd's game. Its names are such that a secret can be found in a screen's text."""

from terminal.rules.body.conditions import WOUNDED
from terminal.rules.game import Character, Drug, EffectRow, Game, Settings, Skill, Weapon
from tests.ward import BARE, P, by_id

PLAYERS = """Ada Boris Clara Denis Elena Fedor Galya Hugo Inna Jakob Katya Leon Maria Nestor Olga
Pavel Quinn Raisa Semyon Tanya Ulyana Vadim Wanda Xenia Yakov Zoya Anton Bella Cyril Daria Egor
Faina Gleb Hanna Igor Julia Kirill Lidia Matvey Nina""".lower().split()
PASSERS_BY = ["oleg", "polina", "roman", "sonya", "timur", "vera"]
SECRET_TRAIT = "turncoat"

SKILLS = by_id(
    Skill("savate", "Savate", power=P("3+"), weapon=BARE, opponent_weapon=BARE),
    Skill("judo", "Judo", power=P("4"), actions=("trip", "bind")),
    Skill("kendo", "Kendo", power=P("4"), weapon=("blade",), actions=("corner", "disarm")),
    Skill("pounce", "Pounce", power=P("6"), question="From behind?", damage=2),
    Skill("backstab", "Backstab", power=P("5"), trait=(SECRET_TRAIT,)),
    Skill("grapple", "Grapple", power=P("3"), actions=("bind",), uses=2),
    Skill("haymaker", "Haymaker", power=P("2+"), copies=2),
    Skill("headbutt", "Headbutt", power=P("3"), copies=2),
)
WEAPONS = by_id(
    Weapon("knife", "Knife", ("blade",), P("+1"), copies=2),
    Weapon("sabre", "Sabre", ("blade",), P("+1"), damage=2),
    Weapon("crowbar", "Crowbar", ("club",), P("+")),
    Weapon("pistol", "Pistol", ("gun",), firearm=True),
    Weapon("rifle", "Rifle", ("gun",), firearm=True),
)
DRUGS = by_id(
    Drug("tonic", "Tonic", copies=60, duration=90, power=P("+1"), overdose=2),
    Drug("salve", "Salve", copies=60, health=2, extra_health=1, duration=20),
    Drug("hemlock", "Hemlock", copies=60, health=-1, then=("ague",), looks_like="tonic"),
)
EFFECTS = by_id(
    EffectRow("trip", "Tripped", duration=1, blocks=("fight",), then=("limp",)),
    EffectRow("bind", "Bound", duration=2, blocks=("all",), feels="You feel rope."),
    EffectRow("limp", "Limping", duration=10, power=P("-1"), feels="You feel a sprain."),
    EffectRow("ague", "Ague", duration=10, power=P("-1"), feels="You feel cold."),
    EffectRow("splint", "Splinted", duration=10, extra_health=1),
    EffectRow("sore", "Sore", power=P("-1"), when=(WOUNDED,), feels="You feel sore."),
)
CRAFTS = by_id(
    Skill("splint", "Splint", combat=False, effect="splint"),  # everyone has one
    Skill("exam", "Exam", combat=False, reveals="diagnose"),  # one card, with no owner
)


def _character(number, who):
    personal = [skill.id for skill in SKILLS.values() if skill.copies == 1]
    first = number % len(personal)
    second = (first + 1 + number // len(personal) % (len(personal) - 1)) % len(personal)
    return Character(
        who,
        who.title(),
        traits=(SECRET_TRAIT,) if number % 4 == 0 else (),
        firearms=("gun",) if number % 5 else (),
        skills=(personal[first], personal[second], "splint"),
    )


CHARACTERS = by_id(*(_character(*each) for each in enumerate(PLAYERS + PASSERS_BY)))


def game(proof):
    settings = Settings(proof=proof, tie="attacker", health=5, bleed_out=600)
    return Game(
        "Crowd",
        settings=settings,
        skills=SKILLS | CRAFTS,
        effects=EFFECTS,
        weapons=WEAPONS,
        characters=CHARACTERS,
        drugs=DRUGS,
    )


def copies(rows):
    return [f"{row.id}#{n}" for row in rows for n in range(1, row.copies + 1)]


def subject(ref):
    """`judo` for `ada/judo`, and `knife` for `knife#1`."""
    return ref.rpartition("/")[2].partition("#")[0]


def printed_name(label):
    drug = DRUGS[subject(label)]
    return DRUGS[drug.looks_like or drug.id].name


def skill_cards(who):
    return [f"{who}/{skill}" for skill in CHARACTERS[who].skills if skill in SKILLS]


WEAPON_CARDS = copies(WEAPONS.values())
FIREARM_CARDS = copies(it for it in WEAPONS.values() if it.firearm)
UNNAMED_CARDS = copies(it for it in SKILLS.values() if it.copies > 1)
LABELS = copies(DRUGS.values())
