"""A game of 40 characters, played at random through the real referee."""

import contextlib
import shutil
from pathlib import Path

from terminal.gamefiles import load_game
from terminal.journal import Clock, Journal
from terminal.referee import corrections
from terminal.referee.referee import Referee
from terminal.rules.fight.fighters import Fighter
from terminal.rules.fight.shots import Scene
from terminal.rules.refusal import Refusal

FIRST_FORMAT = Path(__file__).parent / "format-1"


def big_game(path, morphine=30):
    shutil.copytree(FIRST_FORMAT / "game", path)
    skills = ("sambo", "boxing", "brawl")
    rows = (f"player{n},Игрок {n},{skills[n % 3]},pistol\n" for n in range(40))
    (path / "characters.csv").write_text("id,name,skills,firearms\n" + "".join(rows))
    drugs = path / "drugs.csv"
    drugs.write_text(drugs.read_text().replace("Morphine,30", f"Morphine,{morphine}"))
    return load_game(path)


def referee_at(data, folder, now):
    """A terminal whose system clock reads `now()`."""
    clock = Clock(data, now, lambda: now().timestamp(), lambda: "boot", lambda: True)
    return Referee(folder.deck, Journal(data, folder.key, data.name), clock)


def fighter(referee, character):
    [skill] = character.skills
    return Fighter(character, referee.game.skills[skill], skill_ref=f"{character.id}/{skill}")


def play(referee, random):
    """One visit to a terminal. Some are refused, as at a real game."""
    people = random.sample(list(referee.game.characters.values()), 4)
    [visit] = random.choices((_fight, _shoot, _dose, _heal, _undo), (40, 8, 20, 30, 2))
    with contextlib.suppress(Refusal):
        visit(referee, random, people)


def _fight(referee, random, people):
    lone, *others = (fighter(referee, it) for it in people[: random.choice((2, 2, 3, 4))])
    verdict = referee.rule_on([tuple(others), (lone,)])
    round_ = referee.record_round(verdict, settled=False)
    if verdict.losers:
        referee.record_choice(round_, "damage", verdict.losers[0])


def _shoot(referee, random, people):
    shooter = Fighter(people[0], weapon=referee.game.weapons["pistol"])
    referee.shoot(shooter, people[1], people[1], Scene())


def _dose(referee, random, people):
    label = random.choice([card for card in referee.deck.cards if card.kind == "drug"])
    referee.use(label, people[0], people[1])


def _heal(referee, random, people):
    weakest = min(people, key=lambda character: referee.body(character).health)
    corrections.change_health(referee, weakest, 2)


def _undo(referee, random, people):
    if rounds := referee.ledger.of_kind("round"):
        corrections.undo(referee, rounds[-1].id)
