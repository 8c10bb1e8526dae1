"""The game that is played: few characters and low health, so that the order of things matters."""

from dataclasses import replace

from tests.aftermath.tables import Character, Drug, Effect, Game, Skill, table
from tests.venue.hardware import DAY, HOUR, MINUTE, date
from tests.venue.terminal import deck_of

# Full health, power, and minutes to bleed out
PLAYERS = {"ann": (6, 3, 6), "bob": (8, 2, None), "cat": (5, 2, 12), "dan": (7, 1, 25)}
MEDIC = "medic"  # never hurt, so there is always someone to give a dose
BYSTANDER = "bystander"  # takes the events that only serve to find the present in the log

DRUGS = table(
    Drug("bandage", health=3),
    Drug("salve", delay=4, health=4),
    Drug("poison", delay=12, duration=20, health=-4, then=("fever",), feels="Cramps."),
    Drug("antidote", delay=1, cures=("poison", "serum", "fever")),
    Drug("morphine", duration=25, health=2, overdose=2, overdose_damage=3),
    Drug("stimulant", delay=2, duration=45, power=1, overdose=3, overdose_damage=2),
    Drug("serum", delay=7, power=1),
    Drug("vest", extra_health=2),
    Drug("tonic", duration=15, extra_health=2, then=("groggy",)),
)

ACTIONS = ("knock out", "slash")
EFFECTS = table(
    Effect("knock out", duration=9, blocks=("all",), then=("groggy",), feels="All is dark."),
    Effect("groggy", duration=10, power=-1),
    Effect("slash", duration=14, gives=("cut",)),
    Effect("bleeding", when=("cut", "not dressed"), delay=4, health=-1, feels="Blood."),
    Effect("limp", when=("wounded",), power=-1),
    Effect("fever", delay=5, health=-2),
    Effect("first aid", duration=8, state="stable", target=("down",)),
    Effect("dressing", duration=9, gives=("dressed",)),
    Effect("finish", state="dead", target=("helpless",)),
    Effect("revival", delay=1, health=3, state="alive", target=("dead",)),
)

# A non-combat skill gives the effect of its name. These are the medic's.
CRAFTS = table(
    Skill("first aid", "noncombat", effect="first aid"),
    Skill("finish", "noncombat", effect="finish"),
    Skill("revival", "noncombat", effect="revival"),
)
# Every player has these two.
DRESSING = Skill("dressing", "noncombat", effect="dressing", uses=2, cooldown=6)
HAYMAKER = Skill("haymaker", power="9", damage=4, uses=2, cooldown=10)

# Never used. Whatever a clock shows, one of these has lately expired and another soon will.
EXPIRIES = {
    f"milk {number}": time
    for number, time in enumerate([-DAY // 2, *range(-HOUR, 4 * HOUR, 10 * MINUTE), DAY // 2])
}

GAME = Game(
    characters=table(
        *(
            Character(id, health, skills=(f"{id} style", DRESSING.id, HAYMAKER.id), bleed_out=time)
            for id, (health, _, time) in PLAYERS.items()
        ),
        Character(MEDIC, 5, skills=tuple(CRAFTS)),
        Character(BYSTANDER, 5),
    ),
    skills=table(
        *(Skill(f"{id} style", power=str(it[1]), actions=ACTIONS) for id, it in PLAYERS.items()),
        *CRAFTS.values(),
        DRESSING,
        HAYMAKER,
    ),
    drugs=table(
        *(replace(it, copies=99) for it in DRUGS.values()),
        *(Drug(id, expires=str(date(time))) for id, time in EXPIRIES.items()),
    ),
    effects=EFFECTS,
)

DECK = deck_of(GAME)
