"""The game that is played: few characters and low health, so that the order of things matters."""

from dataclasses import asdict, dataclass

from tests.venue.hardware import DAY, HOUR, MINUTE, date
from tests.venue.terminal import deck_of


@dataclass(frozen=True)
class Drug:
    delay: int = 0  # minutes
    duration: int | None = None
    health: int = 0
    power: int = 0
    cures: tuple = ()
    overdose: int | None = None
    overdose_damage: int = 0


PLAYERS = {"ann": (6, 3), "bob": (8, 2), "cat": (5, 2), "dan": (7, 1)}  # full health, power
MEDIC = "medic"  # never hurt, so there is always someone to give a dose
BYSTANDER = "bystander"  # takes the events that only serve to find the present in the log

DRUGS = {
    "bandage": Drug(health=3),
    "salve": Drug(delay=4, health=4),
    "poison": Drug(delay=12, duration=20, health=-4),
    "antidote": Drug(delay=1, cures=("poison", "serum")),
    "morphine": Drug(duration=25, health=2, overdose=2, overdose_damage=3),
    "stimulant": Drug(delay=2, duration=45, power=1, overdose=3, overdose_damage=2),
    "serum": Drug(delay=7, power=1),
}

# Never used. Whatever a clock shows, one of these has lately expired and another soon will.
EXPIRIES = {
    f"milk {number}": time
    for number, time in enumerate([-DAY // 2, *range(-HOUR, 4 * HOUR, 10 * MINUTE), DAY // 2])
}

DECK = deck_of(
    PLAYERS | {MEDIC: (5, 1), BYSTANDER: (5, 1)},
    {id: asdict(drug) | {"copies": 99} for id, drug in DRUGS.items()}
    | {id: {"expires": date(time)} for id, time in EXPIRIES.items()},
)
